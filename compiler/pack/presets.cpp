#include "compiler/pack/presets.h"

#include <algorithm>
#include <map>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "compiler/source/toml.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

struct PresetFile {
    const SourceFile* source;
    toml::table table;
};

std::string text_of(const toml::node& node) {
    if (node.is_boolean()) return fmt::format("{}", node.as_boolean()->get());
    if (node.is_integer()) return fmt::format("{}", node.as_integer()->get());
    if (node.is_floating_point()) return fmt::format("{}", node.as_floating_point()->get());
    return node.value_or<std::string>("[not a value]");
}

class PresetReader {
public:
    PresetReader(const std::map<std::string, PresetFile>& presets, const PackFiles& files,
                 const Options& options, Diagnostics& diagnostics)
        : presets_(presets), files_(files), options_(options), diagnostics_(diagnostics) {}

    const Profile& read(const std::string& name) {
        if (const auto done = profiles_.find(name); done != profiles_.end()) return done->second;
        const PresetFile& file = presets_.at(name);
        Profile profile{.name = name, .is_preset = true};
        open_.push_back(name);
        inherit(file, profile);
        open_.pop_back();
        for (const auto& [key, node] : read_table(file.table, "options"))
            assign(file, key, node, profile);
        for (const std::string& program : read_strings(file.table, "disable"))
            disable(file, program, profile);
        return profiles_[name] = profile;
    }

private:
    void report(const PresetFile& file, const toml::source_region& region, Message message,
                std::string help) {
        const std::string_view line = file.source->lines()[region.begin.line - 1];
        const std::size_t column = std::min<std::size_t>(region.begin.column - 1, line.size());
        const Place place =
            file.source->place_of(line.substr(column, region.end.column - region.begin.column));
        diagnostics_.push_back(
            error(Rule::InvalidPreset, place, std::move(message), std::move(help)));
    }

    void inherit(const PresetFile& file, Profile& profile) {
        const auto parent = read_value<std::string>(file.table, "inherits");
        if (!parent) return;
        const toml::source_region& region = file.table.get("inherits")->source();
        if (!presets_.contains(*parent)) {
            Suggestion suggestion(*parent);
            for (const auto& [name, other] : presets_) suggestion.consider(name);
            report(file, region, Message("there is no preset `{}`", *parent),
                   suggestion.question());
        } else if (contains(open_, *parent)) {
            report(file, region,
                   Message("presets inherit in a cycle: {} -> {}", join(open_, " -> "), *parent),
                   "");
        } else {
            profile.inherit(read(*parent));
        }
    }

    void assign(const PresetFile& file, const toml::key& key, const toml::node& node,
                Profile& profile) {
        const Option* option = options_.find(key.str());
        if (option == nullptr) {
            report(file, key.source(), Message("`{}` is not an option of this pack", key.str()),
                   options_.suggest(key.str()));
        } else if (const auto value = find_value(*option, text_of(node))) {
            profile.assign(key.str(), *value);
        } else {
            report(file, node.source(), Message("`{}` does not offer this value", key.str()),
                   describe_values(*option));
        }
    }

    void disable(const PresetFile& file, const std::string& program, Profile& profile) {
        add_once(profile.disabled_programs, program);
        if (files_.has("shaders/" + program + ".fsh") || files_.has("shaders/" + program + ".csh"))
            return;
        report(file, file.table.get("disable")->source(),
               Message("there is no program `{}`", program),
               "name it with its dimension's folder and no extension, as in `world0/composite2`");
    }

    const std::map<std::string, PresetFile>& presets_;
    const PackFiles& files_;
    const Options& options_;
    Diagnostics& diagnostics_;
    std::map<std::string, Profile> profiles_;
    std::vector<std::string> open_;
};

/// In the game a profile sets only what it lists, and a player who switches keeps the rest.
void fill_gaps(std::span<Profile> presets, const Options& options) {
    Profile defaults;
    for (const Profile& preset : presets) {
        for (const auto& [name, value] : preset.values)
            defaults.assign(name, options.find(name)->default_value);
    }
    for (Profile& preset : presets) {
        const Profile own = preset;
        preset.values = defaults.values;
        preset.inherit(own);
    }
}

}  // namespace

std::string presets_folder(const Project& project) {
    std::string folder = project.presets.empty() ? "profiles" : project.presets;
    if (folder.ends_with('/')) folder.pop_back();
    return folder;
}

PackFiles with_preset_files(PackFiles files) {
    if (!files.is_folder || std::exchange(files.has_presets, true)) return files;
    const std::string folder = presets_folder(read_project(files));
    if (fs::is_directory(files.origin / folder) && exists_as_spelt(files.origin, folder))
        add_folder(files, folder, 0);
    return files;
}

void add_presets(std::vector<Profile>& profiles, const Properties& raw, const Project& project,
                 const PackFiles& files, const Options& options, SourceMap& sources,
                 Diagnostics& diagnostics) {
    const std::string folder = presets_folder(project);
    std::map<std::string, PresetFile> presets;
    std::vector<std::pair<std::int64_t, std::string>> menu;
    for (const std::string_view path : files.below(folder)) {
        const fs::path file_name = path.substr(folder.size() + 1);
        if (to_lower(file_name.extension().string()) != ".toml" || file_name.has_parent_path() ||
            file_name.string().starts_with('.'))
            continue;
        const std::string name = file_name.stem().string();
        const SourceFile& source =
            sources.add(std::string(path), files.read_text(path), Encoding::Utf8);
        if (!std::all_of(name.begin(), name.end(),
                         [](char c) { return is_word_character(c) || c == '-'; })) {
            throw Failure("{}: a preset's name may hold only letters, digits, `_` and `-`",
                          source.path());
        }
        const toml::table& table =
            (presets[name] = {&source, parse_toml(source.text(), source.path())}).table;
        allow_keys(table, {"order", "inherits", "options", "disable"});
        menu.emplace_back(read_value<std::int64_t>(table, "order").value_or(0), name);
    }
    if (presets.empty() && !project.presets.empty() && (files.is_folder || profiles.empty())) {
        // A zip of a pack's sources can leave out a folder that lies beside the pack.
        diagnostics.push_back((files.is_folder ? error : warning)(
            Rule::InvalidPreset, {project_file}, Message("there are no presets in `{}`", folder),
            ""));
    }

    std::sort(menu.begin(), menu.end());
    PresetReader reader(presets, files, options, diagnostics);
    std::vector<Profile> ordered;
    ordered.reserve(menu.size());
    for (const auto& [order, name] : menu) ordered.push_back(reader.read(name));
    fill_gaps(ordered, options);
    for (const Profile& preset : ordered) {
        const std::string& name = preset.name;
        std::erase_if(profiles, [&](const Profile& other) { return other.name == name; });
        // A zip can hold both a preset and the line that `build` made of it.
        const Property* line = raw.find("profile." + name);
        if (line != nullptr && line->value.text() != trim(profile_words(preset, options))) {
            diagnostics.push_back(error(Rule::InvalidPreset, {presets[name].source->path()},
                                        Message("shaders.properties has a `profile.{}` too", name),
                                        "keep one of the two"));
        }
        profiles.push_back(preset);
    }
}

std::string profile_words(const Profile& profile, const Options& options) {
    std::string line;
    for (const auto& [name, value] : profile.values) {
        const bool is_boolean = options.find(name)->is_boolean;
        line += is_boolean ? fmt::format(" {}{}", value == "true" ? "" : "!", name)
                           : fmt::format(" {}={}", name, value);
    }
    for (const std::string& program : profile.disabled_programs) line += " !program." + program;
    return line;
}

std::string profile_line(const Profile& profile, const Options& options) {
    return fmt::format("profile.{} ={}", profile.name, profile_words(profile, options));
}

}  // namespace shaderpack
