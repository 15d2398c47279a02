#include "compiler/frame/draw_rules.h"

#include <algorithm>

namespace shaderpack {
namespace {

using enum DrawRule::Flag;

// As GLenums.
enum Factor : std::uint32_t {
    Zero = 0,
    One = 1,
    SourceColor = 0x300,
    SourceAlpha = 0x302,
    OneMinusSourceAlpha = 0x303,
    TargetColor = 0x306
};

constexpr Blend opaque;
constexpr Blend over{{SourceAlpha, OneMinusSourceAlpha, One, OneMinusSourceAlpha}};
constexpr Blend plain_over{{SourceAlpha, OneMinusSourceAlpha, One, Zero}};
constexpr Blend shine{{SourceAlpha, One, One, Zero}};
constexpr Blend glow{{SourceAlpha, One, Zero, One}};
constexpr Blend additive{{One, One, One, One}};
constexpr Blend flash{{SourceAlpha, One, SourceAlpha, One}};
constexpr Blend glint{{SourceColor, One, Zero, One}};
constexpr Blend multiply{{TargetColor, SourceColor, One, Zero}};

constexpr int sky = Culls | IsSky;
constexpr int two_sided = WritesDepth | Fogged;
constexpr int solid = two_sided | Culls;

const DrawRule& usual_rule(Geometry geometry) {
    using enum Geometry;
    // The numbers are Iris's MC_RENDER_STAGE_ values. Cutout terrain reports the solid stage, and
    // cracks none.
    static constexpr DrawRule rules[] = {
        {Horizon, "sky_basic", "", 1, sky | Fogged, opaque, "sky"},
        {SkyDisc, "sky_basic", "", 1, sky | Fogged, opaque, "sky"},
        {Sunset, "sky_basic_color", "", 2, sky, plain_over, "sky"},
        {Sun, "sky_textured", "", 4, sky, shine, "sun"},
        {Moon, "sky_textured", "", 5, sky, shine, "moon"},
        {Stars, "sky_basic", "", 6, sky, shine, "stars"},
        {Void, "sky_basic", "", 7, sky | Fogged, opaque},
        {EndSky, "sky_textured_color", "", 3, sky, plain_over},
        {TerrainSolid, "terrain_solid", "shadow_solid", 8, solid, opaque, "", "shadowTerrain"},
        {TerrainCutout, "terrain_cutout", "shadow_cutout", 8, solid, opaque, "", "shadowTerrain"},
        {TerrainTranslucent, "terrain_translucent", "shadow_translucent", 17, solid, over, "",
         "shadowTranslucent"},
        {DistantLand, "distant_terrain", "distant_shadow", 0, solid, opaque, "",
         "dhShadow.enabled"},
        {DistantWater, "distant_water", "distant_shadow", 0, two_sided, over, "",
         "dhShadow.enabled"},
        {Entity, "entities_cutout", "shadow_entities", 11, two_sided, opaque, "", "shadowEntities"},
        {DistantBox, "distant_generic", "", 0, solid, opaque},
        {VoxyLand, "", "", 0, solid, opaque},
        {VoxyWater, "", "", 0, two_sided, over},
        {Dissolving, "entities_alpha", "shadow_entities", 11, two_sided, opaque, "",
         "shadowEntities"},
        {Decal, "entities_cutout", "", 11, two_sided | AtEqualDepth, opaque},
        {BlobShadow, "entities_translucent", "", 11, Culls | Fogged | Lifted, over},
        {EnergySwirl, "entities_cutout", "shadow_entities", 11, two_sided, additive, "",
         "shadowEntities"},
        {FallingBlock, "loose_terrain_solid", "shadow_loose_cutout", 11, solid, opaque, "",
         "shadowEntities"},
        {FallingCutout, "loose_terrain_cutout", "shadow_loose_cutout", 11, solid, opaque, "",
         "shadowEntities"},
        {Machine, "moving_block", "shadow_loose_cutout", 12, solid, opaque, "",
         "shadowBlockEntities"},
        {MachineTranslucent, "moving_block", "shadow_loose_translucent", 12, solid, over, "",
         "shadowBlockEntities"},
        {NameTag, "text", "", 11, solid, over},
        {NameTagBehind, "text", "", 11, Culls | Fogged | SeenThrough, over},
        {SignText, "block_entity_text", "", 12, solid | Lifted, over},
        {Leash, "leash", "shadow_leash", 11, two_sided, opaque, "", "shadowEntities"},
        {EndPortal, "block_entity", "shadow_block_entity", 12, solid, opaque, "",
         "shadowBlockEntities"},
        {WorldBorder, "textured", "", 22, Fogged | Lifted, shine},
        {EntityEyes, "entities_eyes", "", 11, Culls | Fogged, glow},
        {Glint, "glint", "", 11, Fogged | AtEqualDepth, glint},
        {BlockEntity, "block_entity", "shadow_entities", 12, solid, opaque, "",
         "shadowBlockEntities"},
        {BeaconBeam, "beacon", "", 12, solid, opaque},
        {EntityTranslucent, "entities_translucent", "shadow_entities", 11, two_sided, over, "",
         "shadowEntities"},
        {Lightning, "lightning", "shadow_lightning", 11, solid, flash, "", "shadowEntities"},
        {Cracks, "crumbling", "", 0, Culls | Lifted, multiply},
        {Outline, "lines", "", 14, two_sided, over},
        {Particles, "particles", "", 19, solid, opaque},
        {ParticlesTranslucent, "particles_translucent", "", 19, solid, over},
        {Clouds, "clouds_sodium", "", 20, solid, over},
        {Weather, "weather", "", 21, Fogged, over, "weather"},
        {Hand, "hand_cutout", "", 16, solid, opaque},
        {HandTranslucent, "hand_translucent", "", 23, solid, over},
    };
    return *std::ranges::find(rules, geometry, &DrawRule::geometry);
}

/// Before the game had render pipelines, Iris chose programs by its shaders.
void route_by_shader(DrawRule& rule) {
    switch (rule.geometry) {
        case Geometry::BlobShadow: rule.draw = "entities_cutout"; break;
        case Geometry::FallingBlock:
        case Geometry::FallingCutout: rule.draw = "moving_block"; break;
        case Geometry::BlockEntity: rule.shadow_draw = "shadow_block_entity"; break;
        case Geometry::Weather: rule.blend = plain_over; break;
        default: break;
    }
}

}  // namespace

DrawRule rule_for(Geometry geometry, const Target& target) {
    DrawRule rule = usual_rule(geometry);
    if (!target.can(Capability::RoutesByPipeline)) route_by_shader(rule);
    if (rule.draw == "sky_basic" && target.can(Capability::UnfoggedSky)) rule.flags &= ~Fogged;
    return rule;
}

}  // namespace shaderpack
