#include "compiler/pack/program_table.h"

#include <algorithm>
#include <limits>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr GeometryProgram geometry_program_table[] = {
    {"shadow", ""},
    {"shadow_solid", "shadow"},
    {"shadow_cutout", "shadow"},
    {"shadow_water", "shadow"},
    {"shadow_entities", "shadow"},
    {"shadow_lightning", "shadow_entities"},
    {"shadow_block", "shadow"},
    {"gbuffers_basic", ""},
    {"gbuffers_line", "gbuffers_basic"},
    {"gbuffers_textured", "gbuffers_basic"},
    {"gbuffers_textured_lit", "gbuffers_textured"},
    {"gbuffers_skybasic", "gbuffers_basic"},
    {"gbuffers_skytextured", "gbuffers_textured"},
    {"gbuffers_clouds", "gbuffers_textured"},
    {"gbuffers_terrain", "gbuffers_textured_lit"},
    {"gbuffers_terrain_solid", "gbuffers_terrain"},
    {"gbuffers_terrain_cutout", "gbuffers_terrain"},
    {"gbuffers_damagedblock", "gbuffers_terrain"},
    {"gbuffers_block", "gbuffers_terrain"},
    {"gbuffers_block_translucent", "gbuffers_block"},
    {"gbuffers_beaconbeam", "gbuffers_textured"},
    {"gbuffers_item", "gbuffers_textured_lit"},
    {"gbuffers_entities", "gbuffers_textured_lit"},
    {"gbuffers_entities_translucent", "gbuffers_entities"},
    {"gbuffers_lightning", "gbuffers_entities"},
    {"gbuffers_particles", "gbuffers_textured_lit"},
    {"gbuffers_particles_translucent", "gbuffers_particles"},
    {"gbuffers_entities_glowing", "gbuffers_entities"},
    {"gbuffers_armor_glint", "gbuffers_textured"},
    {"gbuffers_spidereyes", "gbuffers_textured"},
    {"gbuffers_hand", "gbuffers_textured_lit"},
    {"gbuffers_weather", "gbuffers_textured_lit"},
    {"gbuffers_water", "gbuffers_terrain"},
    {"gbuffers_hand_water", "gbuffers_hand"},
    {"dh_terrain", ""},
    {"dh_water", "dh_terrain"},
    {"dh_generic", "dh_terrain"},
    {"dh_shadow", ""},
};

constexpr std::pair<std::string_view, Pass> numbered_passes[] = {
    {"setup", Pass::Setup},     {"begin", Pass::Begin},       {"shadowcomp", Pass::ShadowComposite},
    {"prepare", Pass::Prepare}, {"deferred", Pass::Deferred}, {"composite", Pass::Composite}};

using enum Patch::Trait;
constexpr auto sodium = Patch::Family::Sodium;
constexpr auto vanilla = Patch::Family::Vanilla;

constexpr AlphaTest untested;
constexpr AlphaTest cutout{AlphaTest::Function::Greater, 0.1F};
constexpr AlphaTest half{AlphaTest::Function::Greater, 0.5F};
constexpr AlphaTest dissolving{AlphaTest::Function::GreaterThanVertex,
                               std::numeric_limits<float>::max()};
constexpr AlphaTest nonzero{AlphaTest::Function::Greater, 0.0001F};

constexpr std::uint16_t unlit_block = Color | Texture | Normal;
constexpr std::uint16_t block = unlit_block | Light;
constexpr std::uint16_t unlit_entity = unlit_block | Overlay;
constexpr std::uint16_t entity = block | Overlay;
constexpr std::uint16_t glyph = block | EntityIds;
constexpr std::uint16_t particle = Color | Texture | Light;
constexpr std::uint16_t line = Color | Normal | WidenedLines;

// A program's commonest use comes first. Iris takes any draw with "TEXT" in its name for text,
// which is why the textured ones have entity IDs.
constexpr Draw draw_table[] = {
    {"terrain_cutout", "gbuffers_terrain_cutout", sodium, 0, cutout, half},
    {"terrain_solid", "gbuffers_terrain_solid", sodium, 0, untested},
    {"terrain_translucent", "gbuffers_water", sodium, 0, untested, nonzero},
    {"shadow_cutout", "shadow_cutout", sodium, 0, cutout, half},
    {"shadow_solid", "shadow_solid", sodium, 0, untested},
    {"shadow_translucent", "shadow_water", sodium, 0, untested},

    {"basic_color", "gbuffers_basic", vanilla, Color, nonzero},
    {"basic", "gbuffers_basic", vanilla, 0, untested},
    {"leash", "gbuffers_basic", vanilla, Color | Light, untested},
    {"lines", "gbuffers_line", vanilla, line, untested},
    {"textured_color", "gbuffers_textured", vanilla, Color | Texture | EntityIds, cutout},
    {"textured", "gbuffers_textured", vanilla, Texture | EntityIds, nonzero},
    {"sky_basic", "gbuffers_skybasic", vanilla, 0, untested},
    {"sky_basic_color", "gbuffers_skybasic", vanilla, Color, nonzero},
    {"sky_textured", "gbuffers_skytextured", vanilla, Texture | EntityIds, untested},
    {"sky_textured_color", "gbuffers_skytextured", vanilla, Color | Texture | EntityIds, untested},
    {"clouds", "gbuffers_clouds", vanilla, unlit_block | Clouds, cutout},
    {"clouds_sodium", "gbuffers_clouds", vanilla, Color | Normal, cutout},
    {"loose_terrain_cutout", "gbuffers_terrain_cutout", vanilla, block, cutout, half},
    {"loose_terrain_solid", "gbuffers_terrain_solid", vanilla, block, untested},
    {"loose_terrain_translucent", "gbuffers_water", vanilla, block, untested, nonzero},
    {"crumbling", "gbuffers_damagedblock", vanilla, unlit_block, cutout},
    {"block_entity", "gbuffers_block", vanilla, entity, cutout},
    {"block_entity_bright", "gbuffers_block", vanilla, unlit_entity, cutout},
    {"moving_block", "gbuffers_block", vanilla, block, cutout},
    {"machine", "gbuffers_block", vanilla, unlit_block | UniformLight, cutout},
    {"block_entity_translucent", "gbuffers_block_translucent", vanilla, entity, cutout},
    {"block_entity_text", "gbuffers_block_translucent", vanilla, glyph, cutout},
    {"beacon", "gbuffers_beaconbeam", vanilla, unlit_block, untested},
    {"entities_cutout", "gbuffers_entities", vanilla, entity, cutout},
    {"entities_solid", "gbuffers_entities", vanilla, entity, untested},
    {"entities_solid_bright", "gbuffers_entities", vanilla, unlit_entity, untested},
    {"entities_alpha", "gbuffers_entities", vanilla, entity, dissolving},
    {"entities_translucent", "gbuffers_entities_translucent", vanilla, entity, cutout},
    {"text", "gbuffers_entities_translucent", vanilla, glyph, cutout},
    {"text_background", "gbuffers_entities_translucent", vanilla, Color | Light | EntityIds,
     cutout},
    {"lightning", "gbuffers_lightning", vanilla, Color, untested},
    {"entities_eyes", "gbuffers_spidereyes", vanilla, unlit_entity, nonzero},
    {"flame", "gbuffers_spidereyes", vanilla, Color | Texture, cutout},
    {"glint", "gbuffers_armor_glint", vanilla, Texture | Glint, nonzero},
    {"hand_cutout", "gbuffers_hand", vanilla, entity, cutout},
    {"hand_cutout_bright", "gbuffers_hand", vanilla, unlit_entity, cutout},
    {"hand_text", "gbuffers_hand", vanilla, glyph, nonzero},
    {"hand_translucent", "gbuffers_hand_water", vanilla, entity, cutout},
    {"hand_translucent_bright", "gbuffers_hand_water", vanilla, unlit_entity, cutout},
    {"particles", "gbuffers_particles", vanilla, particle, cutout},
    {"particles_translucent", "gbuffers_particles_translucent", vanilla, particle, cutout},
    {"weather", "gbuffers_weather", vanilla, particle, cutout},

    {"shadow_entities", "shadow_entities", vanilla, entity, cutout},
    {"shadow_beacon", "shadow_entities", vanilla, unlit_block, untested},
    {"shadow_text", "shadow_entities", vanilla, glyph, nonzero},
    {"shadow_text_background", "shadow_entities", vanilla, Color | Light | EntityIds, nonzero},
    {"shadow_machine", "shadow_entities", vanilla, unlit_block | UniformLight, cutout},
    {"shadow_flame", "shadow_entities", vanilla, Color | Texture, cutout},
    {"shadow_block_entity", "shadow_block", vanilla, entity, cutout},
    {"shadow_loose_cutout", "shadow_cutout", vanilla, block, cutout},
    {"shadow_loose_translucent", "shadow_water", vanilla, block, cutout},
    {"shadow_lightning", "shadow_lightning", vanilla, Color, untested},
    {"shadow_basic", "shadow", vanilla, 0, untested},
    {"shadow_basic_color", "shadow", vanilla, Color, nonzero},
    {"shadow_textured", "shadow", vanilla, Texture, nonzero},
    {"shadow_textured_color", "shadow", vanilla, Color | Texture, cutout},
    {"shadow_clouds", "shadow", vanilla, unlit_block, cutout},
    {"shadow_lines", "shadow", vanilla, line, untested},
    {"shadow_leash", "shadow", vanilla, Color | Light, untested},
    {"shadow_particles", "shadow", vanilla, particle, cutout},

    {"distant_terrain", "dh_terrain", Patch::Family::DistantTerrain, 0, untested},
    {"distant_water", "dh_water", Patch::Family::DistantTerrain, 0, untested},
    {"distant_generic", "dh_generic", Patch::Family::DistantGeneric, 0, untested},
    {"distant_shadow", "dh_shadow", Patch::Family::DistantTerrain, 0, untested},
};

/// Nothing for 0, or 1 to 99 without a leading zero.
std::optional<int> parse_pass_number(std::string_view digits) {
    if (digits.empty()) return 0;
    if (digits.size() > 2 || digits[0] == '0' ||
        !std::all_of(digits.begin(), digits.end(), is_digit))
        return {};
    return static_cast<int>(*parse_integer(digits));
}

}  // namespace

std::string_view texture_stage(Pass pass) {
    if (pass == Pass::Final) return "composite";
    for (const auto& [name, numbered] : numbered_passes) {
        if (numbered == pass) return name;
    }
    return "gbuffers";
}

std::optional<ProgramName> parse_program_name(std::string_view name, Stage stage) {
    int letter = 0;
    if (stage == Stage::Compute) {
        if (name.size() > 2 && name[name.size() - 2] == '_' && name.back() >= 'a' &&
            name.back() <= 'z') {
            letter = name.back() - 'a' + 1;
            name.remove_suffix(2);
        }
        if (name == "shadow") return ProgramName{Pass::Shadow, false, 0, letter};
    } else if (find_named(geometry_programs(), name) != nullptr) {
        return ProgramName{has_text(name, "shadow") ? Pass::Shadow : Pass::Gbuffers, true};
    }
    if (name == "final") return ProgramName{Pass::Final, false, 0, letter};
    for (const auto& [prefix, pass] : numbered_passes) {
        if (!consume(name, prefix)) continue;
        if (const auto number = parse_pass_number(name))
            return ProgramName{pass, false, *number, letter};
        break;
    }
    return std::nullopt;
}

std::span<const GeometryProgram> geometry_programs() {
    return geometry_program_table;
}

std::span<const Draw> draws() {
    return draw_table;
}

}  // namespace shaderpack
