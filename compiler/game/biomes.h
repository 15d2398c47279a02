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
    std::string_view name;
    std::string_view category;  ///< As in Iris's CAT_ macros.
    float temperature;
    float rainfall;
    std::uint32_t sky, fog, grass, foliage, water;

    /// 0 none, 1 rain, 2 snow.
    int precipitation() const { return rainfall == 0 ? 0 : temperature < 0.15F ? 2 : 1; }

    bool operator==(const Biome&) const = default;
};

/// Those whose climate and colours are known, so that they can be drawn.
std::span<const Biome> biomes();

}  // namespace shaderpack
