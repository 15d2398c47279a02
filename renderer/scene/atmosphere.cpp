#include "renderer/scene/atmosphere.h"

#include "renderer/scene/block_model.h"

namespace shaderpack {
namespace {

/// How far the eyes have adapted to water; the game reaches this after five seconds.
constexpr float water_vision = 0.6F;

/// Moves a colour towards a dimmed grey of itself, as weather does.
vec3 overcast(const vec3& color, float dimming, float amount) {
    return glm::mix(color, vec3(glm::dot(color, vec3(0.3F, 0.59F, 0.11F)) * dimming), amount);
}

vec3 in_weather(const vec3& color, const Scene& scene, float strength) {
    return overcast(overcast(color, 0.6F, scene.rain * strength), 0.2F, scene.thunder * strength);
}

/// Scales a colour so that its largest component is 1, by `amount`.
vec3 brightened(const vec3& color, float amount) {
    const float largest = std::max(color.r, std::max(color.g, color.b));
    return largest > 0 && largest < 1 ? glm::mix(color, color / largest, amount) : color;
}

Medium medium_at(const World& world, const dvec3& eye) {
    const ivec3 cell = cell_of(eye);
    if (!world.contains(cell)) return Medium::Air;
    const BlockState& state = world.state_at(cell);
    if (state.type.name == "powder_snow") return Medium::PowderSnow;
    const Fluid fluid = state.facts.fluid;
    const bool is_covered = world.traits_at(cell + face_steps[Up]).fluid == fluid;
    if (fluid == Fluid::None || (!is_covered && eye.y - cell.y >= fluid_height(state.facts)))
        return Medium::Air;
    return fluid == Fluid::Water ? Medium::Water : Medium::Lava;
}

/// One of the biomes' colours, blended over the 6x6x6 cells of 4 blocks around the eye.
vec3 blended_color(const World& world, const dvec3& eye, std::uint32_t Biome::*color) {
    if (world.biomes().size() == 1) return hex_color(world.biomes().front().*color);
    constexpr float bell[] = {0, 1, 4, 6, 4, 1, 0};
    const dvec3 position = (eye - 2.0) / 4.0;
    const vec3 part = glm::fract(position);
    vec3 sum(0);
    for_each_cell(ivec3(0), ivec3(5), [&](const ivec3& step) {
        float weight = 1;
        for (int axis = 0; axis < 3; ++axis)
            weight *= glm::mix(bell[step[axis] + 1], bell[step[axis]], part[axis]) / 16;
        sum += weight * hex_color(world.biome_at((cell_of(position) + step - 2) * 4).*color);
    });
    return sum;
}

vec4 sunset_color_at(float sun_height) {
    if (std::abs(sun_height) > 0.4F) return vec4(0);
    const float progress = sun_height / 0.8F + 0.5F;
    const float strength = 0.01F + 0.99F * std::sin(progress * full_turn / 2);
    return {progress * 0.3F + 0.7F, progress * progress * 0.7F + 0.2F, 0.2F, strength * strength};
}

vec3 air_fog_color(vec3 color, const Scene& scene, const Atmosphere& air, float daylight,
                   const vec3& forward) {
    if (scene.world == WorldKind::End) color *= 0.15F;
    if (scene.world == WorldKind::Overworld) {
        color *= glm::mix(vec3(0.06F, 0.06F, 0.09F), vec3(1), daylight);
    }
    if (scene.render_distance >= 4) {
        const float towards_sun = air.sky_angle < 0.5F ? -forward.x : forward.x;
        color = glm::mix(color, vec3(air.sunset_color), saturate(towards_sun) * air.sunset_color.a);
    }
    const float clarity = 0.25F + 0.75F * static_cast<float>(scene.render_distance) / 32;
    color = glm::mix(color, air.sky_color, 1 - std::pow(clarity, 0.25F));
    return color * (1.0F - scene.rain * vec3(0.5F, 0.5F, 0.4F)) * (1 - scene.thunder * 0.5F);
}

vec3 fog_color_in(Medium medium, const vec3& in_air, const vec3& in_water, const Player& player) {
    const vec3 colors[] = {in_air, in_water, {0.6F, 0.1F, 0}, {0.623F, 0.734F, 0.785F}};
    const float sight = 1 - std::max(player.blindness, player.darkness);
    const bool is_dense = medium == Medium::Lava || medium == Medium::PowderSnow;
    return brightened(colors[static_cast<int>(medium)] * (is_dense ? 1 : sight * sight),
                      medium == Medium::Water ? water_vision : player.night_vision);
}

Fog fog_in(Medium medium, const Scene& scene, bool for_sky) {
    const float far = scene.view_reach();
    const Player& player = scene.player;
    if (medium == Medium::Lava) return {0.25F, 1};
    if (medium == Medium::PowderSnow) return {0, 2};
    if (player.blindness > 0 || player.darkness > 0) {
        const bool is_blind = player.blindness > 0;
        const float end = is_blind ? glm::mix(far, 5.0F, player.blindness)
                                   : glm::mix(far, 15.0F, player.darkness);
        return {for_sky ? 0 : end * (is_blind ? 0.25F : 0.75F), end};
    }
    if (medium == Medium::Water) {
        return {-8, std::min(96 * water_vision, far), 0.05F - 0.03F * water_vision * water_vision};
    }
    if (scene.world == WorldKind::Nether) return {far * 0.05F, std::min(far, 192.0F) / 2};
    return {for_sky ? 0 : far - glm::clamp(far / 10, 4.0F, 64.0F), far, 0, true};
}

/// From 1.21.6 the game has two fogs, and packs see the one that ignores the render distance.
Fog environmental_fog(Medium medium, const Scene& scene, const Target& target) {
    Fog fog = fog_in(medium, scene, false);
    fog.is_cylinder = true;
    if (medium > Medium::Water || scene.player.blindness > 0 || scene.player.darkness > 0)
        return fog;
    if (medium == Medium::Water) return {fog.start, 96 * water_vision, fog.density, true};
    if (scene.world != WorldKind::Nether)
        return {-160 * scene.rain, 1024 - 256 * scene.rain, 0, true};
    return target.can(Capability::EnvironmentAttributes) ? Fog{10, 96, 0, true} : fog;
}

vec3 lightmap_color(const Scene& scene, float sky_strength, int block_level, int sky_level) {
    const auto curve = [&](int level) {
        const float share = static_cast<float>(level) / 15;
        return glm::mix(share / (4 - 3 * share), 1.0F, scene.world == WorldKind::Nether ? 0.1F : 0);
    };
    const auto soften = [](const vec3& color) {
        return glm::clamp(glm::mix(color, vec3(0.75F), 0.04F), 0.0F, 1.0F);
    };
    const float block = curve(block_level) * 1.5F;
    vec3 color = block * vec3(1, 0.36F * block + 0.64F, 0.6F * block * block + 0.4F);
    if (scene.world == WorldKind::End) {
        color = glm::clamp(glm::mix(color, vec3(0.99F, 1.12F, 1), 0.25F), 0.0F, 1.0F);
    } else {
        const vec3 sky_tint = glm::mix(vec3(sky_strength, sky_strength, 1), vec3(1), 0.35F);
        color = soften(color + sky_tint * curve(sky_level) * (0.95F * sky_strength + 0.05F));
    }
    color = brightened(color, scene.player.night_vision);
    color = glm::max(color - 0.45F * scene.player.darkness, 0.0F);
    const vec3 rest = 1.0F - color;
    const float gamma = std::max(scene.brightness - scene.player.darkness, 0.0F);
    return soften(glm::mix(color, 1.0F - rest * rest * rest * rest, gamma));
}

float sky_angle_at(const Scene& scene) {
    if (scene.sun_angle && scene.world == WorldKind::Overworld)
        return glm::fract(*scene.sun_angle - 0.25F);
    const int fixed_times[] = {scene.time_of_day(), 18000, 6000};
    const int time = fixed_times[static_cast<int>(scene.world)];
    const double day = glm::fract(1.0 * time / ticks_per_day - 0.25);
    return static_cast<float>((2 * day + 0.5 - std::cos(day * std::numbers::pi) / 2) / 3);
}

}  // namespace

Atmosphere atmosphere_at(const Scene& scene, const World& world, const CameraPose& camera,
                         const Target& target) {
    Atmosphere air{sky_angle_at(scene), medium_at(world, camera.position)};
    const float sun_height = std::cos(air.sky_angle * full_turn);
    const float daylight = saturate(sun_height * 2 + 0.5F);
    const float starlight = saturate(0.75F - sun_height * 2);
    const auto biome_color = [&](std::uint32_t Biome::*color) {
        return blended_color(world, camera.position, color);
    };
    air.sky_color = in_weather(biome_color(&Biome::sky) * daylight, scene, 0.75F);
    air.cloud_color =
        in_weather(glm::mix(vec3(0.1F, 0.1F, 0.15F), vec3(1), daylight), scene, 0.95F);
    air.sunset_color = sunset_color_at(sun_height);
    air.star_brightness = starlight * starlight * 0.5F * (1 - scene.rain);
    air.fog_color = fog_color_in(
        air.medium, air_fog_color(biome_color(&Biome::fog), scene, air, daylight, camera.forward()),
        biome_color(&Biome::water_fog), scene.player);
    air.terrain_fog = fog_in(air.medium, scene, false);
    air.sky_fog = fog_in(air.medium, scene, true);
    // Clouds reach far beyond the terrain.
    air.cloud_fog = air.medium == Medium::Air ? Fog{160, 384, 0, true} : air.terrain_fog;
    if (target.can(Capability::EnvironmentalFog))
        air.terrain_fog = air.sky_fog = air.cloud_fog =
            environmental_fog(air.medium, scene, target);
    air.sun_casts_shadows = target.can(Capability::EnvironmentAttributes)
                                ? scene.time_of_day() < 12751 || scene.time_of_day() > 23219
                                : sun_angle_of(air.sky_angle) <= 0.5F;
    return air;
}

Image paint_lightmap(const Scene& scene, float sky_angle) {
    const float daylight = saturate(2 * std::cos(sky_angle * full_turn) + 0.2F) *
                           (1 - scene.rain * 5 / 16) * (1 - scene.thunder * 5 / 16);
    Image lightmap(16, 16);
    for (int sky = 0; sky < 16; ++sky) {
        for (int block = 0; block < 16; ++block) {
            lightmap.at(block, sky) =
                to_rgba(vec4(lightmap_color(scene, 0.2F + 0.8F * daylight, block, sky), 1));
        }
    }
    return lightmap;
}

float sun_angle_of(float sky_angle) {
    return glm::fract(sky_angle + 0.25F);
}

mat4 celestial_frame(float sky_angle, float sun_path_rotation) {
    return rotate_y(-90) * rotate_z(sun_path_rotation) * rotate_x(360 * sky_angle);
}

}  // namespace shaderpack
