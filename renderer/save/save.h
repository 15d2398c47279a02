#pragma once

#include "renderer/save/level_data.h"
#include "renderer/save/regions.h"

namespace shaderpack {

inline constexpr std::string_view advice_for_old_worlds =
    "only those of 1.18 or later can be drawn. A newer game converts the places that you visit; "
    "use a copy";

/// A saved world of Java Edition, from 1.18 on.
struct Save {
    std::filesystem::path path;  ///< As it was found, made absolute.
    std::string name;
    LevelData level;
    /// By ID. Each has a region file, and there is at least one.
    std::map<std::string, Regions, std::less<>> dimensions;

    /// The ID of a dimension that the save has, given as an ID or as "overworld", "nether" or
    /// "end". Throws `Failure`.
    std::string dimension_id(std::string_view text) const;
};

/// `name` is a path from `base`, or else the name of a save in one of the game's folders. The path
/// may be that of the save, a zip or folder with it inside, its level.dat, or region files. Throws
/// `Failure` unless that is a world that can be drawn.
std::shared_ptr<const Save> open_save(const std::string& name, const std::filesystem::path& base);

}  // namespace shaderpack
