#include "compiler/pack/environment.h"

#include <functional>

#include "compiler/game/biomes.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// The OpenGL version that a feature needs.
constexpr std::pair<std::string_view, int> feature_needs[] = {
    {"PER_BUFFER_BLENDING", 400},
    {"TESSELLATION_SHADERS", 400},
    {"CUSTOM_IMAGES", 420},
    {"COMPUTE_SHADERS", 430},
    {"SSBO", 430},
};

constexpr std::string_view render_stages =
    "NONE SKY SUNSET CUSTOM_SKY SUN MOON STARS VOID TERRAIN_SOLID TERRAIN_CUTOUT_MIPPED "
    "TERRAIN_CUTOUT ENTITIES BLOCK_ENTITIES DESTROY OUTLINE DEBUG HAND_SOLID TERRAIN_TRANSLUCENT "
    "TRIPWIRE PARTICLES CLOUDS RAIN_SNOW WORLD_BORDER HAND_TRANSLUCENT";
constexpr std::string_view distant_blocks =
    "UNKNOWN LEAVES STONE WOOD METAL DIRT LAVA DEEPSLATE SNOW SAND TERRACOTTA NETHER_STONE WATER "
    "GRASS AIR ILLUMINATED";
constexpr std::string_view biome_categories =
    "NONE TAIGA EXTREME_HILLS JUNGLE MESA PLAINS SAVANNA ICY THE_END BEACH FOREST OCEAN DESERT "
    "RIVER SWAMP MUSHROOM NETHER MOUNTAIN UNDERGROUND";

/// Adds macros that are numbered from 0.
void enumerate(std::string_view prefix, const std::vector<std::string_view>& names,
               MacroList& macros) {
    for (std::size_t i = 0; i < names.size(); ++i)
        macros.emplace_back(std::string(prefix) + to_upper(names[i]), std::to_string(i));
}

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
    return target.can(Capability::Mods) && contains(mods, mod);
}

std::vector<std::string> Environment::features() const {
    std::vector<std::string> names = feature_names();
    std::erase_if(names,
                  [&](const std::string& name) { return loader().lacks(Supply::Feature, name); });
    for (const auto& [name, gl] : feature_needs) {
        if (target.gl < gl) std::erase(names, name);
    }
    return names;
}

std::vector<std::string> feature_names() {
    return Loader::listed(Supply::Feature);
}

MacroList standard_macros(const Environment& environment, bool is_for_glsl) {
    const Target& target = environment.target;
    MacroList macros = {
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
    macros.insert(macros.end(), target.loader->macros.begin(), target.loader->macros.end());

    for (const std::string& extension : target.extensions) {
        macros.emplace_back("MC_GL_" + extension, "");
        if (target.can(Capability::DriverPreprocesses)) macros.emplace_back("GL_" + extension, "1");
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
        if (environment.has(info.mod)) macros.emplace_back(info.macro, info.body);
    }
    for (const std::string& name : environment.other_macros) macros.emplace_back(name, "");
    if (target.can(Capability::RenderStages))
        enumerate("MC_RENDER_STAGE_", split_words(render_stages), macros);
    if (target.can(Capability::Mods)) enumerate("DH_BLOCK_", split_words(distant_blocks), macros);
    if (!is_for_glsl || target.can(Capability::BiomeMacros)) {
        enumerate("CAT_", split_words(biome_categories), macros);
        enumerate("PPT_", {"NONE", "RAIN", "SNOW"}, macros);
        enumerate("BIOME_", biome_names(target.minecraft), macros);
    }
    return macros;
}

}  // namespace shaderpack
