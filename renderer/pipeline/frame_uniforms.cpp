#include "renderer/pipeline/frame_uniforms.h"

#include <glm/ext/matrix_clip_space.hpp>

#include "compiler/pack/uniform_table.h"
#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"
#include "renderer/pipeline/matrices.h"

namespace shaderpack {
namespace {

struct DistantRange {
    int render_distance;
    float near;
    float far;
};

/// Without the mod Iris gives the game's own distance, in chunks, and planes of 0.01.
DistantRange distant_range(const Scene& scene, const Environment& environment) {
    if (!environment.has(Mod::DistantHorizons)) return {scene.render_distance, 0.01F, 0.01F};
    const int blocks = scene.distant_distance * 16;
    return {blocks, scene.view_reach() * 0.2F,
            static_cast<float>(blocks + 512) * std::numbers::sqrt2_v<float>};
}

float voxy_near_plane(const Scene& scene) {
    return scene.render_distance <= 2 ? 8 : 16;
}

constexpr float voxy_far_plane = 48000;

dvec3 position_in_game(const Moment& moment) {
    return moment.camera.position + dvec3(moment.scene.origin);
}

}  // namespace

FrameUniforms::FrameUniforms(const Configuration& configuration, const Directives& directives,
                             const PackIds& ids, ivec2 screen_size, Uniforms& uniforms,
                             Diagnostics& diagnostics)
    : configuration_(configuration),
      directives_(directives),
      ids_(ids),
      screen_size_(screen_size),
      uniforms_(uniforms) {
    const Environment& environment = configuration.pack->environment;
    for (const BuiltinUniform& builtin : builtin_uniforms()) {
        if (builtin.is_readable(environment)) {
            uniforms.set(builtin.name, UniformValue{builtin.type});
        }
    }
    std::vector<const LocatedText*> texts;
    for (const CustomUniform& custom : configuration.properties.uniforms) {
        const auto type = parse_uniform_type(custom.type);
        if (!type || *type > UniformType::Vec4) continue;
        texts.push_back(&configuration.properties.all.entries[custom.entry].value);
        custom_sources_.push_back({custom.name, *type, texts.back()->text()});
    }
    custom_ = resolve_expressions(custom_sources_, environment);
    custom_inputs_.variable = [this](const std::string& name) { return *uniforms_.find(name); };
    for (const auto& [source, fault] : custom_.faults) {
        const Place place = texts[source]->place(configuration.pack->sources);
        if (fault.kind == ExpressionError::Kind::Cycle) {
            throw LoadError{{error(Rule::CustomUniformCycle, place, verbatim(fault.message))}};
        }
        if (fault.kind == ExpressionError::Kind::ShadowsBuiltin)
            continue;  // Its value is still there.
        diagnostics.push_back(
            warning(Rule::DroppedUniform, place,
                    Message("`{}` stays zero: {}", custom_sources_[source].name, fault.message)));
    }
}

float FrameUniforms::setting(std::string_view directive, float otherwise) const {
    return static_cast<float>(directives_.number(directive, otherwise));
}

Views FrameUniforms::views_at(const Moment& moment) const {
    const Scene& scene = moment.scene;
    const Environment& environment = configuration_.pack->environment;

    const float aspect = static_cast<float>(screen_size_.x) / static_cast<float>(screen_size_.y);
    // The game narrows the view in a fluid.
    const bool in_fluid = moment.air.medium == Medium::Water || moment.air.medium == Medium::Lava;
    const float narrowing = in_fluid ? 1 - scene.fov_effects / 7 : 1;
    const DistantRange distant = distant_range(scene, environment);

    Views views;
    views.view = view_matrix(moment.camera);
    views.projection =
        perspective_matrix(scene.fov * narrowing, aspect, near_plane, 4 * scene.view_reach());
    views.hand_projection =
        scaling({1, 1, 0.125F}) *
        perspective_matrix(70 * narrowing, aspect, near_plane, 4 * scene.view_reach());
    views.distant_projection =
        environment.has(Mod::DistantHorizons)
            ? perspective_matrix(scene.fov * narrowing, aspect, distant.near, distant.far)
            : views.projection;
    views.voxy_projection =
        perspective_matrix(scene.fov * narrowing, aspect, voxy_near_plane(scene), voxy_far_plane);
    add_shadow_views(views, moment);
    return views;
}

void FrameUniforms::add_shadow_views(Views& views, const Moment& moment) const {
    const Environment& environment = configuration_.pack->environment;
    const bool is_centered = environment.target.can(Capability::CenteredShadowView);
    views.shadow_view =
        translation({0, 0, is_centered ? 0 : -100}) *
        shadow_view_matrix(shadow_angle_of(moment.air), setting("sunPathRotation", 0),
                           setting("shadowIntervalSize", 2), position_in_game(moment));
    views.towards_light = glm::transpose(views.shadow_view)[2];

    const vec2 usual = is_centered ? vec2(-100.05F, 156) : vec2(0.05F, 256);
    const auto range = static_cast<float>(distant_range(moment.scene, environment).render_distance);
    const auto plane = [&](std::string_view directive, float otherwise, float side) {
        const float given = setting(directive, otherwise);
        if (is_centered) return given == -1 ? side * range * 16 : given;
        return given < 0 ? side * range : given;
    };
    const float reach = setting("shadowDistance", 160);
    views.shadow_projection =
        glm::ortho(-reach, reach, -reach, reach, plane("shadowNearPlane", usual.x, -1),
                   plane("shadowFarPlane", usual.y, 1));
    views.caster_projection = views.shadow_projection;
    if (directives_.find("shadowMapFov") == nullptr) return;
    views.caster_projection = perspective_matrix(setting("shadowMapFov", 0), 1, usual.x, usual.y);
    views.caster_projection[3][3] = 1;  // As Iris has it.
}

void FrameUniforms::set_matrices(const Views& views) {
    const auto set_with_inverse = [&](const std::string& name, const mat4& matrix) {
        uniforms_.set(name, matrix);
        uniforms_.set(name + "Inverse", glm::inverse(matrix));
    };
    set_with_inverse("gbufferModelView", views.view);
    set_with_inverse("gbufferProjection", views.projection);
    set_with_inverse("dhProjection", views.distant_projection);
    set_with_inverse("shadowModelView", views.shadow_view);
    set_with_inverse("shadowProjection", views.shadow_projection);
    uniforms_.set("gbufferPreviousModelView", previous_.view);
    uniforms_.set("gbufferPreviousProjection", previous_.projection);
    uniforms_.set("dhPreviousProjection", previous_.distant_projection);
    uniforms_.set("iris_LightmapTextureMatrix",
                  translation(vec3(1.0F / 32)) * scaling(vec3(1.0F / 256)));
    previous_ = views;
}

void FrameUniforms::set_voxy(const Scene& scene, const Views& views) {
    const auto set_all = [&](const std::string& name, const mat4& matrix, const mat4& previous) {
        uniforms_.set(name, matrix);
        uniforms_.set(name + "Inv", glm::inverse(matrix));
        uniforms_.set(name + "Prev", previous);
    };
    set_all("vxModelView", views.view, previous_.view);
    set_all("vxProj", views.voxy_projection, previous_.voxy_projection);
    set_all("vxViewProj", views.voxy_projection * views.view,
            previous_.voxy_projection * previous_.view);
    uniforms_.set("vxRenderDistance", scene.distant_distance);
    uniforms_.set("vxNearPlane", voxy_near_plane(scene));
    uniforms_.set("vxFarPlane", voxy_far_plane);
}

void FrameUniforms::set_camera(const Moment& moment, float seconds) {
    const auto set_position = [&](const std::string& name, const dvec3& position) {
        uniforms_.set(name, position + camera_shift_);
        uniforms_.set(name + "Int", cell_of(position));
        uniforms_.set(name + "Fract", glm::fract(position));
    };
    const dvec3 position = position_in_game(moment);
    // Iris shifts `cameraPosition` and the previous one, but not their whole parts or
    // `eyePosition`.
    constexpr double shift_step = 30000;
    for (const int axis : {0, 2}) {
        const double shifted = position[axis] + camera_shift_[axis];
        if (std::abs(shifted) > shift_step)
            camera_shift_[axis] -= shifted - std::fmod(shifted, shift_step);
    }
    set_position("cameraPosition", position);
    set_position("previousCameraPosition", std::exchange(previous_position_, position));
    uniforms_.set("eyePosition", position);
    uniforms_.set("eyeAltitude", static_cast<float>(position.y));
    uniforms_.set("playerLookVector", moment.camera.forward());
    uniforms_.set("playerBodyVector", moment.camera.forward());
    uniforms_.set("isEyeInWater", static_cast<int>(moment.air.medium));

    const vec2 light = light_levels(moment.world, cell_of(moment.camera.position));
    const double half_life = directives_.number("eyeBrightnessHalflife", 10);
    uniforms_.set("eyeBrightness", ivec2(light));
    uniforms_.set("eyeBrightnessSmooth",
                  ivec2(eye_brightness_[0].update(light.x, half_life, half_life, seconds),
                        eye_brightness_[1].update(light.y, half_life, half_life, seconds)));

    const DistantRange distant = distant_range(moment.scene, configuration_.pack->environment);
    uniforms_.set("near", near_plane);
    uniforms_.set("far", moment.scene.view_reach());
    uniforms_.set("dhNearPlane", distant.near);
    uniforms_.set("dhFarPlane", distant.far);
    uniforms_.set("dhRenderDistance", distant.render_distance);
    uniforms_.set("viewWidth", static_cast<float>(screen_size_.x));
    uniforms_.set("viewHeight", static_cast<float>(screen_size_.y));
    uniforms_.set("aspectRatio",
                  static_cast<float>(screen_size_.x) / static_cast<float>(screen_size_.y));
}

void FrameUniforms::set_sky(const Moment& moment, const Views& views, float seconds) {
    const Scene& scene = moment.scene;
    const float sky_angle = moment.air.sky_angle;
    const float rotation = setting("sunPathRotation", 0);
    const vec3 sun = views.view * celestial_frame(sky_angle, rotation) * vec4(0, 100, 0, 0);
    uniforms_.set("sunAngle", sun_angle_of(sky_angle));
    uniforms_.set("shadowAngle", shadow_angle_of(moment.air));
    uniforms_.set("sunPosition", sun);
    uniforms_.set("moonPosition", -sun);
    uniforms_.set("shadowLightPosition", moment.air.sun_casts_shadows ? sun : -sun);
    uniforms_.set("upPosition", vec3(views.view * vec4(0, 100, 0, 0)));
    uniforms_.set("skyColor", moment.air.sky_color);
    uniforms_.set("fogColor", moment.air.fog_color);
    uniforms_.set("worldTime", scene.time_of_day());
    uniforms_.set("worldDay", scene.day());
    uniforms_.set("moonPhase", scene.moon_phase());
    uniforms_.set("cloudTime", moment.seconds * 0.6F);
    uniforms_.set("rainStrength", scene.rain);
    uniforms_.set("thunderStrength", scene.thunder);
    // Iris stores both directives as the time to get wet.
    const ConstDirective* wetting = directives_.find_last({"wetnessHalflife", "drynessHalflife"});
    uniforms_.set("wetness",
                  static_cast<float>(wetness_.update(
                      scene.rain, wetting != nullptr ? wetting->numbers[0] : 600, 200, seconds)));
    for (const SceneEntity& entity : scene.entities) {
        if (entity.type != "lightning_bolt") continue;
        uniforms_.set("lightningBoltPosition", vec4(moment.from_camera(entity.position), 1));
    }
}

void FrameUniforms::set_biome(const Moment& moment) {
    const ivec3 feet = cell_of(moment.camera.position - dvec3(0, eye_height - 0.001, 0));
    const Biome& biome = moment.world.biome_at(feet);
    uniforms_.set("biome_precipitation", biome.precipitation(feet.y));
    if (std::exchange(biome_, biome.name) == biome.name) return;
    uniforms_.set("biome", 0);  // What Iris gives for one that has no macro, such as a mod's.
    for (const auto& [name, value] : standard_macros(configuration_.pack->environment)) {
        const auto number = static_cast<int>(parse_integer(value).value_or(0));
        if (name == "BIOME_" + to_upper(biome.name)) uniforms_.set("biome", number);
        if (name == "CAT_" + to_upper(biome.category)) uniforms_.set("biome_category", number);
    }
    uniforms_.set("temperature", biome.temperature);
    uniforms_.set("rainfall", biome.rainfall);
}

void FrameUniforms::set_place(const Scene& scene) {
    const bool is_overworld = scene.world == WorldKind::Overworld;
    const bool is_nether = scene.world == WorldKind::Nether;
    uniforms_.set("bedrockLevel", is_overworld ? -64 : 0);
    uniforms_.set("heightLimit", is_overworld ? 384 : 256);
    uniforms_.set("logicalHeightLimit", is_overworld ? 384 : is_nether ? 128 : 256);
    uniforms_.set("cloudHeight", is_overworld ? cloud_height : NAN);  // As the game has it.
    uniforms_.set("hasCeiling", is_nether);
    uniforms_.set("hasSkylight", is_overworld);
    uniforms_.set("ambientLight", is_nether ? 0.1F : 0);
    if (uniforms_.find("seaLevel"))
        uniforms_.set("seaLevel", is_overworld ? 63 : is_nether ? 32 : 0);

    // A fixed date, so that a picture does not depend on the day that it is taken.
    uniforms_.set("currentDate", ivec3(2025, 6, 15));
    uniforms_.set("currentTime", ivec3(12, 0, 0));
    uniforms_.set("currentYearTime", ivec2(14'299'200, 17'236'800));
    uniforms_.set("pi", full_turn / 2);
}

void FrameUniforms::set_player(const Moment& moment) {
    const Player& player = moment.scene.player;
    for (const char* full : {"currentPlayerHealth", "currentPlayerHunger", "currentPlayerAir"}) {
        uniforms_.set(full, 1.0F);
    }
    uniforms_.set("maxPlayerHealth", 20.0F);
    uniforms_.set("maxPlayerHunger", 20.0F);
    uniforms_.set("maxPlayerAir", 300.0F);
    uniforms_.set("maxPlayerArmor", 50.0F);
    uniforms_.set("firstPersonCamera", true);
    uniforms_.set("isRightHanded", true);
    uniforms_.set("hideGUI", !player.shows_hand);
    const ivec3 underfoot = cell_of(moment.camera.position - dvec3(0, eye_height + 0.05, 0));
    uniforms_.set("is_on_ground", moment.world.traits_at(underfoot).opaque);
    uniforms_.set("blindness", player.blindness);
    uniforms_.set("darknessFactor", player.darkness);
    uniforms_.set("darknessLightFactor", 0.45F * player.darkness);
    uniforms_.set("nightVision", player.night_vision);
    uniforms_.set("screenBrightness", moment.scene.brightness);

    uniforms_.set("heldItemId", ids_.item(player.holding ? player.holding->type.name : "air"));
    uniforms_.set("heldItemId2", ids_.item("air"));
    uniforms_.set("heldBlockLightValue", player.holding ? player.holding->type.emission : 0);
    uniforms_.set("heldBlockLightColor", vec3(1));
    uniforms_.set("heldBlockLightColor2", vec3(1));
    uniforms_.set("blockEntityId", -1);
    uniforms_.set("currentRenderedItemId", -1);
    uniforms_.set("currentSelectedBlockPos", vec3(-256));
    if (player.target) {
        uniforms_.set("currentSelectedBlockId", ids_.block(moment.world.state_at(*player.target)));
        uniforms_.set("currentSelectedBlockPos", moment.from_camera(dvec3(*player.target) + 0.5));
    }
}

void FrameUniforms::set_clocks(const Moment& moment, float seconds) {
    // Iris starts again from exactly 0, and drops what was left over.
    if (moment.seconds < clock_wrapped_at_) clock_wrapped_at_ = 0;
    if (moment.seconds - clock_wrapped_at_ >= clock_period) clock_wrapped_at_ = moment.seconds;
    uniforms_.set("frameTimeCounter", moment.seconds - clock_wrapped_at_);
    uniforms_.set("frameCounter", (moment.scene.frame_counter + frames_++) % frame_counter_period);
    uniforms_.set("frameTime", seconds);
}

// Iris hands `variable.*` entries to programs just as it does `uniform.*` ones.
void FrameUniforms::set_custom(float seconds) {
    custom_inputs_.frame_seconds = seconds;
    for (auto& [source, expression] : custom_.entries) {
        UniformValue value = evaluate(expression, custom_inputs_);
        value.type = custom_sources_[source].type;
        uniforms_.set(custom_sources_[source].name, value);
    }
}

Views FrameUniforms::advance(const Moment& moment, float seconds) {
    const Views views = views_at(moment);
    set_clocks(moment, seconds);
    if (configuration_.pack->environment.has(Mod::Voxy)) set_voxy(moment.scene, views);
    set_matrices(views);
    set_camera(moment, seconds);
    set_sky(moment, views, seconds);
    set_biome(moment);
    set_place(moment.scene);
    set_player(moment);
    set_custom(seconds);
    return views;
}

}  // namespace shaderpack
