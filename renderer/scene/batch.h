#pragma once

#include <optional>

#include "compiler/frame/draw_rules.h"
#include "renderer/scene/atmosphere.h"
#include "renderer/scene/quad.h"
#include "renderer/scene/textures.h"

namespace shaderpack {

struct BatchQuad {
    Quad quad;
    std::array<vec4, 4> colors = {vec4(1), vec4(1), vec4(1), vec4(1)};
    vec2 light{240};
};

/// One draw of anything but terrain. Positions are from the camera; the hand's are in view space.
/// A quad of an Outline is a line: its start twice, then its end twice.
struct Batch {
    Geometry geometry;
    std::string texture;  ///< A name for GameTextures; empty if it has none.
    std::vector<BatchQuad> quads;
    vec4 color{1};  ///< Multiplies every vertex's colour.
    mat4 model{1};  ///< Part of the model-view matrix, as for the sun.
    std::string entity;
    std::string item;
    std::optional<BlockState> block;  ///< A block entity, or the block that `item` places.
    bool hurt = false;
    bool shadow_only = false;

    void add(const Quad& quad, const vec4& tint = vec4(1), const vec2& light = vec2(240)) {
        quads.push_back({quad, {tint, tint, tint, tint}, light});
    }
};

using Batches = std::vector<Batch>;

/// One moment of a scene.
struct Moment {
    const Scene& scene;
    const World& world;
    GameTextures& textures;
    CameraPose camera;
    Atmosphere air;
    float seconds = 0;

    vec3 from_camera(const dvec3& position) const { return position - camera.position; }
};

inline constexpr float cloud_height = 192;
inline constexpr float eye_height = 1.62F;

/// The block and sky light in one cell, from 0 to 240.
inline vec2 light_levels(const World& world, const ivec3& cell) {
    const Light light = world.light_at(cell);
    return vec2(light.block, light.sky) * 16.0F;
}

/// The horizon, sky, sun, moon and stars, or the End's box.
void add_sky(Batches& batches, const Moment& moment, float sun_path_rotation);
/// Fancy clouds are boxes; fast ones are flat.
void add_clouds(Batches& batches, const Moment& moment, bool fancy);
void add_weather(Batches& batches, const Moment& moment);
/// The scene's entities, and the player's body and hand.
void add_entities(Batches& batches, const Moment& moment);
/// The world's chests, beds, signs and the like, within the game's reach for them.
void add_block_entities(Batches& batches, const Moment& moment);
void add_block_entity(Batches& batches, const Moment& moment, const BlockState& state,
                      std::span<const dvec3> corners);
/// The outline and cracks of the block that the player aims at.
void add_target(Batches& batches, const Moment& moment);

/// Its walls, where they are within the render distance.
void add_world_border(Batches& batches, const Moment& moment);

/// The values of SceneEntity::type.
std::vector<std::string_view> entity_types();

}  // namespace shaderpack
