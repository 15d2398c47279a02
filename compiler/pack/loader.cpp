#include "compiler/pack/loader.h"

#include <mutex>
#include <set>

#include "compiler/source/embedded.h"
#include "compiler/source/text.h"
#include "compiler/source/toml.h"

namespace shaderpack {

std::span<const EmbeddedFile> loader_files();

namespace {

constexpr std::pair<Supply, std::string_view> supply_keys[] = {
    {Supply::Attribute, "attributes"}, {Supply::ExpressionValue, "expression_values"},
    {Supply::Feature, "features"},     {Supply::Program, "programs"},
    {Supply::Uniform, "uniforms"},
};

std::vector<const toml::table*> tables_of(const toml::table& file, std::string_view key) {
    std::vector<const toml::table*> tables;
    if (const toml::array* array = file[key].as_array()) {
        for (const toml::node& each : *array) tables.push_back(each.as_table());
    }
    return tables;
}

/// 0 if the key is absent.
Version read_version(const toml::table& table, std::string_view key) {
    return parse_version(read_value<std::string>(table, key).value_or("0.0"));
}

struct LoaderFiles {
    std::map<std::string_view, toml::table> by_name;
    std::map<Supply, std::set<std::string, std::less<>>> listed;
};

const LoaderFiles& parsed_loader_files() {
    static const LoaderFiles parsed = [] {
        LoaderFiles files;
        for (const EmbeddedFile& file : loader_files()) {
            const toml::table& table = files.by_name[file.name] = parse_toml(file.text, file.name);
            for (const auto& [kind, key] : supply_keys) {
                auto& listed = files.listed[kind];
                for (const toml::table* span : tables_of(table, "span")) {
                    for (std::string& name : read_strings(*span, key))
                        listed.insert(std::move(name));
                }
            }
        }
        return files;
    }();
    return parsed;
}

}  // namespace

class Loader::Reader {
public:
    static Loader read(std::string_view file, Version wanted) {
        const auto& files = parsed_loader_files().by_name;
        if (!files.contains(file)) throw Failure("there is no loader `{}`", file);
        const toml::table& table = files.at(file);
        allow_keys(table, {"name", "version", "minecraft", "span"});
        Loader loader;
        loader.file_ = file;
        loader.name = read_value<std::string>(table, "name").value_or("");
        loader.version = read_version(table, "version");
        if (loader.version != 0 && wanted != 0) loader.version = wanted;
        loader.minecraft = read_version(table, "minecraft");
        for (const toml::table* span : tables_of(table, "span")) read_span(*span, loader);
        return loader;
    }

private:
    static void read_span(const toml::table& span, Loader& loader) {
        allow_keys(span, {"since", "until", "capabilities", "limits", "macros", "attributes",
                          "expression_values", "features", "programs", "uniforms"});
        const Version until = read_version(span, "until");
        if (until != 0 && until <= loader.version) return;
        const Version since = read_version(span, "since");
        const bool has_begun = since <= loader.version;
        for (const auto& [kind, key] : supply_keys) {
            auto& supplies = loader.supplies_[kind];
            for (std::string& supplied : read_strings(span, key))
                supplies.emplace(std::move(supplied), has_begun ? 0 : since);
        }
        if (!has_begun) return;

        for (const std::string& capability : read_strings(span, "capabilities")) {
            const auto* found = std::ranges::find(capability_names, capability);
            if (found == std::end(capability_names))
                throw Failure("{}: there is no capability `{}`", position_of(span), capability);
            loader.capabilities_.set(found - std::begin(capability_names));
        }
        for (const auto& [macro, body] : read_table(span, "macros")) {
            loader.macros[std::string(macro.str())] = fmt::format(
                fmt::runtime(body.value_or(std::string())), fmt::arg("version", loader.version));
        }
        read_limits(read_table(span, "limits"), loader.limits);
    }

    static void read_limits(const toml::table& table, LoaderLimits& read) {
        allow_keys(table, {"color_buffers", "include_depth"});
        read.color_buffers = table["color_buffers"].value_or(read.color_buffers);
        read.include_depth = table["include_depth"].value_or(read.include_depth);
    }
};

const Loader& Loader::find(std::string_view file, Version wanted) {
    static std::mutex mutex;
    static std::map<std::pair<std::string, Version>, Loader> known;
    const std::lock_guard lock(mutex);
    const std::pair key(std::string(file), wanted);
    const auto found = known.find(key);
    return found != known.end() ? found->second
                                : known.emplace(key, Reader::read(file, wanted)).first->second;
}

std::vector<const Loader*> Loader::defaults() {
    std::vector<const Loader*> loaders;
    for (const EmbeddedFile& file : loader_files()) loaders.push_back(&find(file.name));
    return loaders;
}

bool Loader::adds(Supply kind, std::string_view supplied) const {
    return supplies_.at(kind).contains(supplied) && later_with(kind, supplied) == 0;
}

bool Loader::lacks(Supply kind, std::string_view supplied) const {
    return parsed_loader_files().listed.at(kind).contains(supplied) && !adds(kind, supplied);
}

Version Loader::later_with(Supply kind, std::string_view supplied) const {
    const auto& supplies = supplies_.at(kind);
    const auto found = supplies.find(supplied);
    return found != supplies.end() ? found->second : 0;
}

std::vector<std::string> Loader::listed(Supply kind) {
    const auto& names = parsed_loader_files().listed.at(kind);
    return {names.begin(), names.end()};
}

}  // namespace shaderpack
