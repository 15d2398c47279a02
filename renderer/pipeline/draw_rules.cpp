#include "renderer/pipeline/draw_rules.h"

#include <algorithm>

#include <epoxy/gl.h>

namespace shaderpack {
namespace {

using enum Geometry;
using enum DrawRule::Flag;

constexpr Blend opaque;
constexpr Blend over{{GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA}};
constexpr Blend plain_over{{GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ZERO}};
constexpr Blend shine{{GL_SRC_ALPHA, GL_ONE, GL_ONE, GL_ZERO}};
constexpr Blend glow{{GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE}};
constexpr Blend flash{{GL_SRC_ALPHA, GL_ONE, GL_SRC_ALPHA, GL_ONE}};
constexpr Blend glint{{GL_SRC_COLOR, GL_ONE, GL_ZERO, GL_ONE}};
constexpr Blend multiply{{GL_DST_COLOR, GL_SRC_COLOR, GL_ONE, GL_ZERO}};

constexpr int sky = Culls | IsSky;
constexpr int two_sided = WritesDepth | Fogged;
constexpr int solid = two_sided | Culls;

// The numbers are Iris's MC_RENDER_STAGE_ values. Cutout terrain reports the solid stage, and
// cracks none.
constexpr DrawRule rules[] = {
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
    {DistantLand, "distant_terrain", "distant_shadow", 0, solid, opaque, "", "dhShadow.enabled"},
    {DistantWater, "distant_water", "distant_shadow", 0, two_sided, over, "", "dhShadow.enabled"},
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
    {Clouds, "clouds_sodium", "", 20, solid, over},
    {Weather, "weather", "", 21, Fogged, over, "weather"},
    {Hand, "hand_cutout", "", 16, solid, opaque},
    {HandTranslucent, "hand_translucent", "", 23, solid, over},
};

}  // namespace

const DrawRule& rule_for(Geometry geometry) {
    return *std::ranges::find(rules, geometry, &DrawRule::geometry);
}

}  // namespace shaderpack
