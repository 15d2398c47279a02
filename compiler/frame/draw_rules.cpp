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
constexpr Blend flash{{SourceAlpha, One, SourceAlpha, One}};
constexpr Blend glint{{SourceColor, One, Zero, One}};
constexpr Blend multiply{{TargetColor, SourceColor, One, Zero}};

constexpr int sky = Culls | IsSky;
constexpr int two_sided = WritesDepth | Fogged;
constexpr int solid = two_sided | Culls;

}  // namespace

const DrawRule& rule_for(Geometry geometry) {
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
        {EntityEyes, "entities_eyes", "", 11, Culls | Fogged, glow},
        {Glint, "glint", "", 11, Fogged, glint},
        {BlockEntity, "block_entity", "shadow_block_entity", 12, solid, opaque, "",
         "shadowBlockEntities"},
        {BeaconBeam, "beacon", "", 12, solid, opaque},
        {EntityTranslucent, "entities_translucent", "shadow_entities", 11, two_sided, over, "",
         "shadowEntities"},
        {Lightning, "lightning", "shadow_lightning", 11, solid, flash, "", "shadowEntities"},
        {Cracks, "crumbling", "", 0, Culls, multiply},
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

}  // namespace shaderpack
