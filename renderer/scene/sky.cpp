#include <algorithm>

#include "renderer/scene/batch.h"
#include "renderer/scene/landscape.h"
#include "renderer/scene/noise.h"
#include "renderer/scene/smooth_light.h"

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
    const auto radius = static_cast<float>(std::min(moment.scene.render_distance * 16, 256));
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
    const int phase = scene.time / 24000 % 8;
    const Quad moon = facing_square(vec2(0), 20, -100)
                          .mapped(vec2(ivec2(phase % 4, phase / 4)) / vec2(4, 2), {0.25F, 0.5F});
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

void add_clouds(Batches& batches, const Moment& moment, bool fancy) {
    if (moment.scene.world != WorldKind::Overworld) return;
    const Image& map = moment.textures.find("environment/clouds")->albedo;
    const auto is_cloud = [&](const ivec3& cell) {
        const auto wrap = [](int value, int size) { return (value % size + size) % size; };
        return cell.y == 0 && map.at(wrap(cell.x, map.width), wrap(cell.z, map.height)).a > 10;
    };
    constexpr float shades[] = {0.7F, 1, 0.8F, 0.8F, 0.9F, 0.9F};
    const vec3 size(12, fancy ? 4 : 0, 12);
    const dvec3 origin(-0.6 * moment.seconds, cloud_height + 0.33, 0);
    const ivec3 middle = cell_of((moment.camera.position - origin) / 12.0) * ivec3(1, 0, 1);
    Batch batch{.geometry = Geometry::Clouds, .color = vec4(moment.air.cloud_color, 1)};
    for_each_cell(middle - ivec3(32, 0, 32), middle + ivec3(32, 0, 32), [&](const ivec3& cell) {
        if (!is_cloud(cell)) return;
        const vec3 low = moment.from_camera(origin + dvec3(cell) * 12.0);
        for (const Face face : all_faces) {
            if (is_cloud(cell + face_steps[face]) || (!fancy && face > Up)) continue;
            batch.add(box_face(low, low + size, face), vec4(vec3(fancy ? shades[face] : 1), 0.8F));
        }
    });
    // Near faces first, so that the depth test keeps them from blending over far ones.
    std::ranges::stable_sort(batch.quads, {}, [](const BatchQuad& face) {
        return glm::length(face.quad.positions[0] + face.quad.positions[2]);
    });
    batches.push_back(std::move(batch));
}

void add_weather(Batches& batches, const Moment& moment) {
    const Scene& scene = moment.scene;
    if (scene.rain == 0 || scene.biome.precipitation() == 0) return;
    constexpr int reach = 10;
    const bool snows = scene.biome.precipitation() == 2;
    const ivec3 eye = cell_of(moment.camera.position);
    Batch batch{Geometry::Weather, snows ? "environment/snow" : "environment/rain"};
    for_each_cell(
        eye - ivec3(reach, 0, reach), eye + ivec3(reach, 0, reach), [&](const ivec3& cell) {
            const int bottom = std::max(eye.y - reach, moment.world.open_sky_level(cell.x, cell.z));
            const int top = eye.y + reach;
            if (bottom >= top || cell == eye) return;
            const vec3 away = cell - eye;
            const vec3 side = glm::normalize(vec3(-away.z, 0, away.x)) / 2.0F;
            const vec3 foot = moment.from_camera({cell.x + 0.5, bottom, cell.z + 0.5});
            const vec3 head = foot + vec3(0, top - bottom, 0);
            const float fallen =
                random_at(cell.x, 0, cell.z, 12) + moment.seconds * (snows ? 0.04F : 2.2F);
            const float alpha = (1 - 0.5F * glm::dot(away, away) / (reach * reach)) * scene.rain;
            batch.add(Quad{{head - side, foot - side, foot + side, head + side}}.mapped(
                          {0, -glm::fract(fallen)}, {1, static_cast<float>(top - bottom) / 4}),
                      vec4(1, 1, 1, alpha),
                      light_levels(moment.world, {cell.x, std::max(bottom, eye.y), cell.z}));
        });
    batches.push_back(std::move(batch));
}

}  // namespace shaderpack
