#include "validator/budgets_file.h"

#include "compiler/source/text.h"
#include "compiler/source/toml.h"

namespace shaderpack {
namespace {

class BudgetReader {
public:
    explicit BudgetReader(const SourceFile& file) : file_(file) {}

    Budget read(const toml::table& table, Budget budget) const {
        allow_keys(table, {"resolution", "estimate_ms", "memory_mib", "shadow_texels", "samplers",
                           "fetches", "compiled_out", "compiled_in"});
        if (const auto text = read_value<std::string>(table, "resolution")) {
            const std::optional<Resolution> screen = parse_resolution(*text);
            if (!screen)
                throw Failure("{}: `resolution` needs the form \"2560x1440\"",
                              position_of(*table.get("resolution")));
            budget.screen = *screen;
        }
        read_limit(table, "estimate_ms", budget.estimate_ms);
        read_limit(table, "memory_mib", budget.memory_mib);
        read_limit(table, "shadow_texels", budget.shadow_texels);
        read_limit(table, "samplers", budget.samplers);
        read_limit(table, "fetches", budget.fetches);
        std::size_t index = 0;
        for (const std::string& name : read_strings(table, "compiled_out"))
            budget.compiled_out.push_back({name, place_of(*table["compiled_out"][index++].node())});
        const toml::table& present = read_table(table, "compiled_in");
        for (const auto& [name, node] : present) {
            const std::string settings = *read_value<std::string>(present, name.str());
            const std::vector<std::string_view> words = split_words(settings);
            budget.compiled_in.push_back(
                {std::string(name.str()), place_of(node), {words.begin(), words.end()}});
        }
        return budget;
    }

private:
    void read_limit(const toml::table& table, std::string_view key,
                    std::optional<Limit>& limit) const {
        const std::optional<double> most = read_value<double>(table, key);
        if (!most) return;
        if (!(*most >= 0))
            throw Failure("{}: `{}` must be 0 or more", position_of(*table.get(key)), key);
        limit = {*most, place_of(*table.get(key))};
    }

    Place place_of(const toml::node& node) const {
        const auto& [begin, end, path] = node.source();
        Place place = file_.place_of(
            file_.lines()[std::min<std::size_t>(begin.line, file_.lines().size()) - 1]);
        place.column = begin.column;
        place.length = end.line == begin.line ? end.column - begin.column : 1;
        return place;
    }

    const SourceFile& file_;
};

}  // namespace

std::map<std::string, Budget> read_budgets(const Pack& pack) {
    if (!pack.files.has(project_file)) return {};
    const SourceFile file(project_file, pack.files.read_text(project_file), Encoding::Utf8);
    toml::table project = parse_toml(file.text(), project_file);
    if (read_table(project, "budgets").empty()) return {};

    std::vector<std::string> names = {default_profile_name};
    for (const Profile& profile : pack.profiles) add_once(names, profile.name);
    // Moved and not copied, since a copy forgets its place in the file.
    toml::table& shared = *project["budgets"].as_table();
    std::map<std::string, toml::table> own;
    for (auto&& [key, node] : shared) {
        if (!node.is_table() || key == "compiled_in") continue;
        if (!contains(names, key.str())) {
            const bool lacks_presets =
                !pack.project.presets.empty() &&
                std::none_of(pack.profiles.begin(), pack.profiles.end(),
                             [](const Profile& each) { return each.is_preset; });
            throw Failure("{}: there is no profile `{}`; {}", position_of(node), key.str(),
                          lacks_presets
                              ? fmt::format("there are no presets in `{}`", pack.project.presets)
                              : "the pack has " + list_in_words(names, names.size()));
        }
        own[std::string(key.str())] = std::move(*node.as_table());
    }
    for (const auto& [name, table] : own) shared.erase(name);

    const BudgetReader reader(file);
    const Budget of_all = reader.read(shared, {});
    std::map<std::string, Budget> budgets;
    for (const std::string& name : names) budgets[name] = reader.read(own[name], of_all);
    return budgets;
}

}  // namespace shaderpack
