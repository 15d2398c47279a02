#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/game/version.h"

namespace shaderpack {

/// The game's biomes without their namespace. A biome's `BIOME_` macro is its position here.
std::vector<std::string_view> biome_names(Version minecraft);

/// The version after `minecraft` that adds this biome; 0 if none does.
Version later_version_with_biome(std::string_view name, Version minecraft);

struct Biome {
    enum class GrassModifier : std::uint8_t { None, Swamp, DarkForest };

    std::string_view name;      ///< Without "minecraft:", or with its mod's namespace.
    std::string_view category;  ///< As in Iris's CAT_ macros.
    float temperature;
    float rainfall;
    /// Those of plants are what the game's own colormaps give, after the modifier.
    std::uint32_t sky, fog, grass, foliage, water, water_fog, dry_foliage;
    /// Which colours are fixed, and so do not come from a colormap.
    bool fixes_grass = false, fixes_foliage = false, fixes_dry_foliage = false;
    GrassModifier grass_modifier = GrassModifier::None;
    Version since = 0;  ///< The version that added it, if that is after 1.18.

    /// At a height in blocks: 0 none, 1 rain, 2 snow.
    int precipitation(int level) const;

    bool operator==(const Biome&) const = default;
};

/// In the order that the game registers them.
std::span<const Biome> biomes();

/// Null unless the game has it. "minecraft:" may be left out.
const Biome* find_biome(std::string_view name);

}  // namespace shaderpack
