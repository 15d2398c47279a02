#include <algorithm>

#include "renderer/scene/batch.h"
#include "renderer/scene/landscape.h"
#include "renderer/scene/noise.h"

namespace shaderpack {
namespace {

/// A level square at `height` that faces the camera.
Quad facing_square(const vec2& center, float half_size, float height) {
    const vec3 middle(center.x, height, center.y);
    const vec3 extent(half_size, 0, half_size);
    return {box_face(middle - extent, middle + extent, height > 0 ? Down : Up).positions};
}

vec3 on_circle(float turns, float radius, float height) {
    return {radius * std::cos(turns * full_turn), height, radius * std::sin(turns * full_turn)};
}

/// Iris's own mesh, which closes the gap that the game leaves below its sky.
Batch horizon(const Moment& moment) {
    Batch batch{.geometry = Geometry::Horizon, .color = vec4(moment.air.fog_color, 1)};
    const float radius = std::min(moment.scene.view_reach(), 256.0F);
    for (int side = 0; side < 8; ++side) {
        const float from = (static_cast<float>(side) - 0.5F) / 8;
        const float to = from + 1.0F / 8;
        batch.add({{on_circle(from, radius, 16), on_circle(from, radius, -16),
                    on_circle(to, radius, -16), on_circle(to, radius, 16)}});
    }
    for_each_cell({-6, 0, -6}, {6, 1, 6}, [&](const ivec3& tile) {
        batch.add(facing_square(vec2(tile.x, tile.z) * 64.0F + 32.0F, 32, tile.y == 0 ? 16 : -16));
    });
    return batch;
}

Batch disc(Geometry geometry, float height, const vec3& color) {
    Batch batch{.geometry = geometry, .color = vec4(color, 1)};
    for (const float turns : {0.0F, 0.25F, 0.5F, 0.75F}) {
        const Quad quad{{vec3(0, height, 0), on_circle(turns, 512, height),
                         on_circle(turns + 0.125F, 512, height),
                         on_circle(turns + 0.25F, 512, height)}};
        // Reversed about the middle, so that both triangles still start there.
        const auto& p = quad.positions;
        batch.add(height > 0 ? quad : Quad{{p[0], p[3], p[2], p[1]}});
    }
    return batch;
}

Batch sunset(const Atmosphere& air) {
    const mat4 turn = rotate_x(90) * rotate_z(air.sky_angle > 0.5F ? 270 : 90);
    const auto rim = [&](int step) {
        const vec3 point = on_circle(static_cast<float>(step) / 16, 1, 0);
        return vec3(point.z * 120, point.x * 120, -point.x * 40 * air.sunset_color.a);
    };
    const vec4 clear(vec3(air.sunset_color), 0);
    Batch batch{Geometry::Sunset};
    for (int step = 0; step < 16; step += 2) {
        const Quad quad{{vec3(0, 100, 0), rim(step), rim(step + 1), rim(step + 2)}};
        batch.quads.push_back({quad.transformed(turn), {air.sunset_color, clear, clear, clear}});
    }
    return batch;
}

Batch stars(const Atmosphere& air, const mat4& frame) {
    Batch batch{.geometry = Geometry::Stars, .color = vec4(air.star_brightness), .model = frame};
    for (int star = 0; star < 780; ++star) {
        const auto roll = [&](int purpose) { return random_at(star, purpose, 0, 11); };
        const mat4 aim = rotate_y(360 * roll(0)) *
                         rotate_x(glm::degrees(std::acos(2 * roll(1) - 1))) *
                         rotate_y(360 * roll(2));
        batch.add(facing_square(vec2(0), 0.15F + 0.1F * roll(3), 100).transformed(aim));
    }
    return batch;
}

void add_sun_and_moon(Batches& batches, const Scene& scene, const mat4& frame) {
    const vec4 color(1, 1, 1, 1 - scene.rain);
    const int phase = scene.moon_phase();
    const Quad moon =
        facing_square(vec2(0), 20, -100)
            .mapped(vec2(ivec2(phase % 4 + 1, phase / 4)) / vec2(4, 2), {-0.25F, 0.5F});
    batches.push_back({Geometry::Sun,
                       "environment/sun",
                       {{facing_square(vec2(0), 30, 100).transformed(frame)}},
                       color});
    batches.push_back(
        {Geometry::Moon, "environment/moon_phases", {{moon.transformed(frame)}}, color});
}

Batch end_sky() {
    Batch batch{Geometry::EndSky, "environment/end_sky"};
    for (const Face face : all_faces) {
        batch.add(box_face(vec3(-100), vec3(100), face).reversed().showing(vec2(0), vec2(16)),
                  vec4(hex_color(0x282828), 1));
    }
    return batch;
}

}  // namespace

void add_sky(Batches& batches, const Moment& moment, float sun_path_rotation) {
    const Scene& scene = moment.scene;
    const Atmosphere& air = moment.air;
    if (scene.world == WorldKind::Overworld) batches.push_back(horizon(moment));
    if (air.medium > Medium::Water || scene.player.blindness > 0 || scene.player.darkness > 0)
        return;
    if (scene.world == WorldKind::End) batches.push_back(end_sky());
    if (scene.world != WorldKind::Overworld) return;

    const mat4 frame = celestial_frame(air.sky_angle, sun_path_rotation);
    batches.push_back(disc(Geometry::SkyDisc, 16, air.sky_color));
    if (air.sunset_color.a > 0) batches.push_back(sunset(air));
    add_sun_and_moon(batches, scene, frame);
    if (air.star_brightness > 0) batches.push_back(stars(air, frame));
    if (moment.camera.position.y < sea_level + 1)
        batches.push_back(disc(Geometry::Void, -4, vec3(0)));
}

}  // namespace shaderpack
