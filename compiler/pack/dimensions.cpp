#include "compiler/pack/dimensions.h"

#include <algorithm>
#include <map>

#include "compiler/pack/colorwheel.h"
#include "compiler/pack/program_table.h"
#include "compiler/pack/stage_file.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct VanillaDimension {
    std::string_view name;
    std::string_view id;
    std::string_view folder;
};

constexpr VanillaDimension vanilla_dimensions[] = {{"overworld", "minecraft:overworld", "world0"},
                                                   {"nether", "minecraft:the_nether", "world-1"},
                                                   {"end", "minecraft:the_end", "world1"}};

std::string name_for(std::string_view id) {
    std::string full = contains(id, ':') ? std::string(id) : "minecraft:" + std::string(id);
    for (const VanillaDimension& vanilla : vanilla_dimensions) {
        if (vanilla.id == full) return std::string(vanilla.name);
    }
    return id == "*" || id == "*:*" ? "*" : full;
}

/// Folders by dimension name, with "*" for the fallback.
std::map<std::string, std::string> read_mapping(const Properties& properties,
                                                const PackFiles& files,
                                                std::vector<std::string>& folders) {
    std::map<std::string, std::string> mapping;
    for (const Property& entry : properties.entries) {
        std::string_view folder = entry.key.text();
        if (!consume(folder, "dimension.")) continue;
        add_once(folders, folder);
        for (const std::string_view id : split_words(entry.value.text()))
            mapping[name_for(id)] = folder;
    }
    if (!properties.entries.empty()) return mapping;
    for (const VanillaDimension& vanilla : vanilla_dimensions) {
        if (files.below("shaders/" + std::string(vanilla.folder)).empty()) continue;
        mapping[std::string(vanilla.name)] = folders.emplace_back(vanilla.folder);
        if (vanilla.name == "overworld") mapping["*"] = vanilla.folder;
    }
    return mapping;
}

}  // namespace

Dimension DimensionMap::find(std::string_view name) const {
    const std::string from_id = name_for(name);
    std::vector<std::string> names;
    for (const Dimension& dimension : dimensions) {
        if (dimension.name == name || dimension.name == from_id) return dimension;
        names.push_back(dimension.name);
    }
    for (const Dimension& alias : aliases) {
        if (alias.name == from_id) return alias;
    }
    if (name == "other" || contains(name, ':')) return {std::string(name), fallback_folder};
    throw Failure("there is no dimension `{}`; use {}, other, or an ID such as `mod:name`", name,
                  join(names, ", "));
}

DimensionMap map_dimensions(const Properties& properties, const PackFiles& files) {
    DimensionMap result{.folders = {""}};
    std::map<std::string, std::string> mapping = read_mapping(properties, files, result.folders);
    result.fallback_folder = mapping["*"];
    mapping.erase("*");
    const auto resolve = [&](const std::string& name) -> Dimension {
        const auto mapped = mapping.find(name);
        const bool usable =
            mapped != mapping.end() && !program_files(files, mapped->second).empty();
        return {name, usable ? mapped->second : result.fallback_folder};
    };
    const auto is_covered = [&](const std::string& folder) {
        return std::any_of(result.dimensions.begin(), result.dimensions.end(),
                           [&](const Dimension& dimension) { return dimension.folder == folder; });
    };
    for (const VanillaDimension& vanilla : vanilla_dimensions)
        result.dimensions.push_back(resolve(std::string(vanilla.name)));
    for (const auto& [name, folder] : mapping) {
        if (!contains(name, ':')) continue;
        const Dimension dimension = resolve(name);
        (is_covered(dimension.folder) ? result.aliases : result.dimensions).push_back(dimension);
    }
    if (!is_covered(result.fallback_folder) &&
        !program_files(files, result.fallback_folder).empty())
        result.other = resolve("other");
    return result;
}

std::string folder_prefix(std::string_view folder) {
    return folder.empty() ? "shaders/" : fmt::format("shaders/{}/", folder);
}

std::vector<std::string> program_files(const PackFiles& files, std::string_view folder,
                                       bool with_colorwheel) {
    const std::string prefix = folder_prefix(folder);
    std::vector<std::string> paths;
    for (const std::string_view path :
         files.below(std::string_view(prefix).substr(0, prefix.size() - 1))) {
        const std::string_view name = path.substr(prefix.size());
        const std::optional<Stage> stage = stage_of_file(path);
        if (!stage) continue;
        const std::string_view stem = name.substr(0, name.rfind('.'));
        if (parse_program_name(stem, *stage) ||
            (with_colorwheel && parse_colorwheel_name(stem, *stage)))
            paths.emplace_back(path);
    }
    return paths;
}

}  // namespace shaderpack
