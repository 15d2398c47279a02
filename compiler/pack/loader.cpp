#include "compiler/pack/loader.h"

#include <mutex>
#include <set>
#include <tuple>

#include "compiler/source/embedded.h"
#include "compiler/source/text.h"
#include "compiler/source/toml.h"

namespace shaderpack {

std::span<const EmbeddedFile> loader_files();

namespace {

constexpr std::pair<Supply, std::string_view> supply_keys[] = {
    {Supply::Attribute, "attributes"}, {Supply::ExpressionValue, "expression_values"},
    {Supply::Feature, "features"},     {Supply::Format, "formats"},
    {Supply::Program, "programs"},     {Supply::Property, "properties"},
    {Supply::Uniform, "uniforms"},
};

/// In the order of `Injection`.
constexpr std::string_view injection_keys[] = {"terrain", "compatibility_terrain", "vanilla",
                                               "clouds"};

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
    static Loader read(std::string_view file, Version wanted, Version game) {
        const auto& files = parsed_loader_files().by_name;
        if (!files.contains(file)) throw Failure("there is no loader `{}`", file);
        const toml::table& table = files.at(file);
        allow_keys(table, {"name", "default", "releases", "span"});
        Loader loader;
        loader.file_ = file;
        loader.name = read_value<std::string>(table, "name").value_or("");
        choose_release(table, wanted == 0 && game == 0 ? read_version(table, "default") : wanted,
                       game, loader);
        for (const toml::table* span : tables_of(table, "span")) read_span(*span, loader);
        return loader;
    }

private:
    static void choose_release(const toml::table& file, Version wanted, Version game,
                               Loader& loader) {
        for (const toml::table* release : tables_of(file, "releases")) {
            allow_keys(*release, {"since", "minecraft_since", "version", "minecraft", "stand_in"});
            if (wanted != 0 ? wanted < read_version(*release, "since")
                            : game < read_version(*release, "minecraft_since"))
                return;
            const Version usual = read_version(*release, "version");
            loader.version = wanted != 0 && usual != 0 ? wanted : usual;
            loader.modelled =
                release->contains("stand_in") ? read_version(*release, "stand_in") : usual;
            loader.minecraft = game != 0 ? game : read_version(*release, "minecraft");
        }
    }

    static void read_span(const toml::table& span, Loader& loader) {
        allow_keys(span, {"since", "until", "minecraft_since", "minecraft_until", "capabilities",
                          "limits", "macros", "injects", "attributes", "expression_values",
                          "features", "formats", "programs", "properties", "uniforms"});
        const auto has_ended = [&](std::string_view key, Version now) {
            return span.contains(key) && read_version(span, key) <= now;
        };
        if (has_ended("until", loader.version) || has_ended("minecraft_until", loader.minecraft))
            return;
        std::optional<Arrival> arrival;
        if (const Version since = read_version(span, "minecraft_since"); since > loader.minecraft)
            arrival = {.minecraft = since};
        if (const Version since = read_version(span, "since"); since > loader.version)
            arrival = {.version = since};
        for (const auto& [kind, key] : supply_keys) {
            auto& supplies = loader.supplies_[kind];
            for (std::string& supplied : read_strings(span, key))
                supplies.emplace(std::move(supplied), arrival);
        }
        if (arrival) return;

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
        for (std::size_t place = 0; place < std::size(injection_keys); ++place)
            loader.injected_[place] += span["injects"][injection_keys[place]].value_or("");
        read_limits(read_table(span, "limits"), loader.limits);
    }

    static void read_limits(const toml::table& table, LoaderLimits& read) {
        allow_keys(table, {"color_buffers", "include_depth", "least_glsl", "storage_buffers"});
        read.color_buffers = table["color_buffers"].value_or(read.color_buffers);
        read.include_depth = table["include_depth"].value_or(read.include_depth);
        read.least_glsl = table["least_glsl"].value_or(read.least_glsl);
        read.storage_buffers = table["storage_buffers"].value_or(read.storage_buffers);
    }
};

std::string Arrival::advice(std::string_view loader) const {
    return version != 0
               ? fmt::format("{} has it from {}; use it under `#if IRIS_VERSION >= {}`", loader,
                             version_text(version), version)
               : fmt::format("{} has it from Minecraft {}; use it under `#if MC_VERSION >= {}`",
                             loader, version_text(minecraft), minecraft);
}

const Loader& Loader::find(std::string_view file, Version wanted, Version game) {
    static std::mutex mutex;
    static std::map<std::tuple<std::string, Version, Version>, Loader> known;
    const std::lock_guard lock(mutex);
    const std::tuple key(std::string(file), wanted, game);
    const auto found = known.find(key);
    return found != known.end()
               ? found->second
               : known.emplace(key, Reader::read(file, wanted, game)).first->second;
}

std::vector<const Loader*> Loader::defaults() {
    std::vector<const Loader*> loaders;
    for (const EmbeddedFile& file : loader_files()) loaders.push_back(&find(file.name));
    return loaders;
}

std::vector<const Loader*> Loader::releases() const {
    std::vector<const Loader*> loaders;
    for (const toml::table* release :
         tables_of(parsed_loader_files().by_name.at(file_), "releases"))
        loaders.push_back(
            &at(read_version(*release, "version"), read_version(*release, "minecraft")));
    return loaders;
}

bool Loader::adds(Supply kind, std::string_view supplied) const {
    return supplies_.at(kind).contains(supplied) && !later_with(kind, supplied);
}

bool Loader::lacks(Supply kind, std::string_view supplied) const {
    return parsed_loader_files().listed.at(kind).contains(supplied) && !adds(kind, supplied);
}

std::optional<Arrival> Loader::later_with(Supply kind, std::string_view supplied) const {
    const auto& supplies = supplies_.at(kind);
    const auto found = supplies.find(supplied);
    return found != supplies.end() ? found->second : std::nullopt;
}

std::vector<std::string> Loader::listed(Supply kind) {
    const auto& names = parsed_loader_files().listed.at(kind);
    return {names.begin(), names.end()};
}

}  // namespace shaderpack
