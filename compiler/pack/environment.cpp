#include "compiler/pack/environment.h"

#include <functional>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct Feature {
    std::string_view name;
    Version iris;  ///< The first that has it.
    int gl;        ///< The OpenGL version that it needs.
};

constexpr Feature feature_table[] = {
    {"SEPARATE_HARDWARE_SAMPLERS", 10500, 0},
    {"PER_BUFFER_BLENDING", 10500, 400},
    {"COMPUTE_SHADERS", 10500, 430},
    {"ENTITY_TRANSLUCENT", 10500, 0},
    {"HIGHER_SHADOWCOLOR", 10600, 0},
    {"CUSTOM_IMAGES", 10600, 420},
    {"SSBO", 10600, 430},
    {"REVERSED_CULLING", 10600, 0},
    {"TESSELLATION_SHADERS", 10600, 400},
    {"BLOCK_EMISSION_ATTRIBUTE", 10700, 0},
    {"CAN_DISABLE_WEATHER", 10801, 0},
    {"FADE_VARIABLE", 11000, 0},
    {"TEXTURE_FILTERING", 11000, 0},
};

// In the order that the game registers them. `@` gives the version that added one after 1.18.
constexpr std::string_view biomes =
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

/// Macros numbered from 0, by their common prefix.
constexpr std::pair<std::string_view, std::string_view> enumerations[] = {
    {"MC_RENDER_STAGE_",
     "NONE SKY SUNSET CUSTOM_SKY SUN MOON STARS VOID TERRAIN_SOLID TERRAIN_CUTOUT_MIPPED "
     "TERRAIN_CUTOUT ENTITIES BLOCK_ENTITIES DESTROY OUTLINE DEBUG HAND_SOLID TERRAIN_TRANSLUCENT "
     "TRIPWIRE PARTICLES CLOUDS RAIN_SNOW WORLD_BORDER HAND_TRANSLUCENT"},
    {"DH_BLOCK_",
     "UNKNOWN LEAVES STONE WOOD METAL DIRT LAVA DEEPSLATE SNOW SAND TERRACOTTA NETHER_STONE WATER "
     "GRASS AIR ILLUMINATED"},
    {"CAT_",
     "NONE TAIGA EXTREME_HILLS JUNGLE MESA PLAINS SAVANNA ICY THE_END BEACH FOREST OCEAN DESERT "
     "RIVER SWAMP MUSHROOM NETHER MOUNTAIN UNDERGROUND"},
    {"PPT_", "NONE RAIN SNOW"},
};

}  // namespace

Mod parse_mod(std::string_view name) {
    std::vector<std::string> names;
    for (const ModInfo& info : mod_table) {
        if (info.name == name) return info.mod;
        names.emplace_back(info.name);
    }
    throw Failure("there is no mod `{}`; the mods are {}", name, list_in_words(names));
}

bool Environment::has(Mod mod) const {
    // The mods work with Iris alone.
    return !target.is_optifine() && contains(mods, mod);
}

std::vector<std::string> Environment::features() const {
    std::vector<std::string> names;
    for (const Feature& feature : feature_table) {
        if (target.iris >= feature.iris && target.gl >= feature.gl)
            names.emplace_back(feature.name);
    }
    return names;
}

std::vector<std::string> feature_names() {
    std::vector<std::string> names;
    for (const Feature& feature : feature_table) names.emplace_back(feature.name);
    return names;
}

std::vector<std::string_view> biome_names(Version minecraft) {
    std::vector<std::string_view> names;
    for (const std::string_view entry : split_words(biomes)) {
        const auto parts = split(entry, '@');
        if (parts.size() == 1 || minecraft >= parse_version(parts[1])) names.push_back(parts[0]);
    }
    return names;
}

std::vector<std::pair<std::string, std::string>> standard_macros(const Environment& environment) {
    const Target& target = environment.target;
    std::vector<std::pair<std::string, std::string>> macros = {
        {"MC_VERSION", std::to_string(target.minecraft)},
        {"MC_GL_VERSION", std::to_string(target.gl)},
        {"MC_GLSL_VERSION", std::to_string(target.gl)},
        {"MC_OS_" + target.os, ""},
        {"MC_GL_VENDOR_" + target.vendor, ""},
        {"MC_GL_RENDERER_" + target.renderer, ""},
        {"MC_NORMAL_MAP", ""},
        {"MC_SPECULAR_MAP", ""},
        {"MC_RENDER_QUALITY", "1.0"},
        {"MC_SHADOW_QUALITY", "1.0"},
        {"MC_HAND_DEPTH", "0.125"},
        // Iris counts lines after pasting includes, so no pack can rely on the value.
        {"__LINE__", "1"},
        {"__COUNTER__", "0"},
    };
    const auto define_since = [&](Version iris, const char* name, const std::string& body) {
        if (target.iris >= iris) macros.emplace_back(name, body);
    };
    define_since(10600, "IS_IRIS", "");
    define_since(10704, "IRIS_TAG_SUPPORT", "2");
    define_since(10800, "IRIS_VERSION", std::to_string(target.iris));
    define_since(10800, "IRIS_HAS_TRANSLUCENCY_SORTING", "");
    define_since(10801, "MC_MIPMAP_LEVEL", "4");
    define_since(11005, "MAX_COLOR_BUFFERS", std::to_string(environment.color_buffers()));

    for (const std::string& extension : target.extensions) {
        macros.emplace_back("MC_GL_" + extension, "");
        // OptiFine leaves preprocessing to the driver, which has macros of its own.
        if (target.is_optifine()) macros.emplace_back("GL_" + extension, "1");
    }
    std::string format_macro = "MC_TEXTURE_FORMAT";
    for (const std::string_view part : split(environment.texture_format, '/')) {
        if (part.empty()) continue;
        format_macro += '_' + to_upper(part);
        std::replace_if(format_macro.begin(), format_macro.end(), std::not_fn(is_word_character),
                        '_');
        macros.emplace_back(format_macro, "");
    }
    for (const ModInfo& info : mod_table) {
        if (environment.has(info.mod)) macros.emplace_back(info.macro, "");
    }
    const auto enumerate = [&](std::string_view prefix,
                               const std::vector<std::string_view>& names) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            macros.emplace_back(std::string(prefix) + to_upper(names[i]), std::to_string(i));
        }
    };
    for (const auto& [prefix, names] : enumerations) {
        if (prefix != "DH_BLOCK_" || !target.is_optifine()) enumerate(prefix, split_words(names));
    }
    enumerate("BIOME_", biome_names(target.minecraft));
    return macros;
}

}  // namespace shaderpack
