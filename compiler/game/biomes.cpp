#include "compiler/game/biomes.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

// In the order that the game registers them. `@` gives the version that added one after 1.18.
constexpr std::string_view registered_biomes =
    "the_void plains sunflower_plains snowy_plains ice_spikes desert swamp mangrove_swamp@1.19 "
    "forest flower_forest birch_forest dark_forest pale_garden@1.21.2 old_growth_birch_forest "
    "old_growth_pine_taiga old_growth_spruce_taiga taiga snowy_taiga savanna savanna_plateau "
    "windswept_hills windswept_gravelly_hills windswept_forest windswept_savanna jungle "
    "sparse_jungle bamboo_jungle badlands eroded_badlands wooded_badlands meadow "
    "cherry_grove@1.19.4 grove snowy_slopes frozen_peaks jagged_peaks stony_peaks river "
    "frozen_river beach snowy_beach stony_shore warm_ocean lukewarm_ocean deep_lukewarm_ocean "
    "ocean deep_ocean cold_ocean deep_cold_ocean frozen_ocean deep_frozen_ocean mushroom_fields "
    "dripstone_caves lush_caves deep_dark@1.19 nether_wastes warped_forest crimson_forest "
    "soul_sand_valley basalt_deltas the_end end_highlands end_midlands small_end_islands "
    "end_barrens";

std::pair<std::string_view, Version> name_and_version(std::string_view entry) {
    const auto parts = split(entry, '@');
    return {parts[0], parts.size() > 1 ? parse_version(parts[1]) : 0};
}

}  // namespace

std::vector<std::string_view> biome_names(Version minecraft) {
    std::vector<std::string_view> names;
    for (const std::string_view entry : split_words(registered_biomes)) {
        const auto [name, since] = name_and_version(entry);
        if (since <= minecraft) names.push_back(name);
    }
    return names;
}

Version later_version_with_biome(std::string_view name, Version minecraft) {
    for (const std::string_view entry : split_words(registered_biomes)) {
        const auto [registered, since] = name_and_version(entry);
        if (registered == name && since > minecraft) return since;
    }
    return 0;
}

std::span<const Biome> biomes() {
    static constexpr Biome table[] = {
        {"plains", "PLAINS", 0.8F, 0.4F, 0x78A7FF, 0xC0D8FF, 0x91BD59, 0x77AB2F, 0x3F76E4},
        {"forest", "FOREST", 0.7F, 0.8F, 0x79A6FF, 0xC0D8FF, 0x79C05A, 0x59AE30, 0x3F76E4},
        {"taiga", "TAIGA", 0.25F, 0.8F, 0x7DA3FF, 0xC0D8FF, 0x86B783, 0x68A464, 0x3F76E4},
        {"snowy_plains", "ICY", 0, 0.5F, 0x7FA1FF, 0xC0D8FF, 0x80B497, 0x60A17B, 0x3F76E4},
        {"desert", "DESERT", 2, 0, 0x6EB1FF, 0xC0D8FF, 0xBFB755, 0xAEA42A, 0x3F76E4},
        {"jungle", "JUNGLE", 0.95F, 0.9F, 0x77A8FF, 0xC0D8FF, 0x59C93C, 0x30BB0B, 0x3F76E4},
        {"swamp", "SWAMP", 0.8F, 0.9F, 0x78A7FF, 0xC0D8FF, 0x6A7039, 0x6A7039, 0x617B64},
        {"ocean", "OCEAN", 0.5F, 0.5F, 0x7BA4FF, 0xC0D8FF, 0x8EB971, 0x71A74D, 0x3F76E4},
        {"warm_ocean", "OCEAN", 0.5F, 0.5F, 0x7BA4FF, 0xC0D8FF, 0x8EB971, 0x71A74D, 0x43D5EE},
        {"nether_wastes", "NETHER", 2, 0, 0x6EB1FF, 0x330808, 0xBFB755, 0xAEA42A, 0x3F76E4},
        {"crimson_forest", "NETHER", 2, 0, 0x6EB1FF, 0x330303, 0xBFB755, 0xAEA42A, 0x3F76E4},
        {"soul_sand_valley", "NETHER", 2, 0, 0x6EB1FF, 0x1B4745, 0xBFB755, 0xAEA42A, 0x3F76E4},
        {"the_end", "THE_END", 0.5F, 0, 0x000000, 0xA080A0, 0x8EB971, 0x71A74D, 0x3F76E4},
    };
    return table;
}

}  // namespace shaderpack
