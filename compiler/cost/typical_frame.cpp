#include "compiler/cost/typical_frame.h"

#include <cmath>

#include "compiler/frame/buffers.h"
#include "compiler/pack/expression_set.h"
#include "compiler/pack/uniform_table.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr double near_plane = 0.05;
constexpr double view_reach = 128;
constexpr double far_plane = 4 * view_reach;
constexpr double focal_length = 1.428;  ///< For a field of view of 70 degrees.
constexpr double depth_scale = (far_plane + near_plane) / (near_plane - far_plane);
constexpr double depth_offset = 2 * far_plane * near_plane / (near_plane - far_plane);

/// Level ground, then hills up to a row of the screen, then the sky.
constexpr double height_over_ground = 7;
constexpr double distance_to_hills = 45;
constexpr double skyline = 0.66;

struct TypicalGeometry {
    Geometry geometry;
    double vertices;
    double screens;  ///< Its fragments, in whole targets.
    double shadow_vertices = 0;
    double shadow_maps = 0;
};

/// Counted by `profile`. What is left out is not drawn in that scene.
constexpr TypicalGeometry typical_geometry[] = {
    {Geometry::Horizon, 1'400, 1.06},
    {Geometry::SkyDisc, 32, 0.5},
    {Geometry::Sun, 4, 0},
    {Geometry::Moon, 4, 0},
    {Geometry::TerrainSolid, 144'000, 0.72, 260'000, 0.5},
    {Geometry::TerrainCutout, 319'000, 0.39, 650'000, 0.7},
    {Geometry::TerrainTranslucent, 49'000, 0.27, 49'000, 0.15},
    {Geometry::DistantLand, 100'000, 0.1, 100'000, 0.1},
    {Geometry::DistantWater, 10'000, 0.02, 10'000, 0.02},
    {Geometry::VoxyLand, 100'000, 0.1},
    {Geometry::VoxyWater, 10'000, 0.02},
    {Geometry::Entity, 336, 0.006, 480, 0},
    {Geometry::Clouds, 13'000, 0.05},
};

}  // namespace

PassLoad& PassLoad::operator+=(const PassLoad& other) {
    draws += other.draws;
    vertices += other.vertices;
    fragments += other.fragments;
    return *this;
}

double PassLoad::invocations(Stage stage) const {
    if (stage == Stage::Fragment || stage == Stage::Compute) return fragments;
    // Four vertices make two triangles.
    return stage == Stage::Geometry ? vertices / 2 : vertices;
}

TypicalFrame::TypicalFrame(const FramePlan& frame_plan, Resolution resolution)
    : plan(frame_plan), screen(resolution), steps_(list_steps(frame_plan)) {
    // Most uniforms tell of something that is not the case, such as rain or blindness.
    for (const BuiltinUniform& builtin : builtin_uniforms()) {
        if (!builtin.in_expressions) continue;
        UniformValue& value = uniforms_[std::string(builtin.name)] = {builtin.type};
        if (builtin.type >= UniformType::Mat3) value.components.fill(NAN);
    }
    const auto set = [&](std::string_view names, std::initializer_list<double> components) {
        for (const std::string_view name : split_words(names))
            std::ranges::copy(components, uniforms_[std::string(name)].components.begin());
    };
    const double aspect = 1.0 * screen.width / screen.height;
    const double across = focal_length / aspect;
    set("viewWidth", {1.0 * screen.width});
    set("viewHeight", {1.0 * screen.height});
    set("aspectRatio", {aspect});
    set("near", {near_plane});
    set("far", {view_reach});
    set("gbufferModelView gbufferModelViewInverse gbufferPreviousModelView",
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    set("gbufferProjection gbufferPreviousProjection",
        {across, 0, 0, 0, 0, focal_length, 0, 0, 0, 0, depth_scale, -1, 0, 0, depth_offset, 0});
    set("gbufferProjectionInverse", {1 / across, 0, 0, 0, 0, 1 / focal_length, 0, 0, 0, 0, 0,
                                     1 / depth_offset, 0, 0, -1, depth_scale / depth_offset});
    set("cameraPosition previousCameraPosition eyePosition cameraPositionInt "
        "previousCameraPositionInt",
        {13, 70, 3});
    set("eyeAltitude", {70});
    set("playerLookVector playerBodyVector", {0, 0, -1});
    set("upPosition", {0, 100, 0});
    set("sunPosition shadowLightPosition", {0, 70.7, 70.7});
    set("moonPosition", {0, -70.7, -70.7});
    set("worldTime", {3000});
    set("sunAngle shadowAngle", {0.125});
    set("eyeBrightness eyeBrightnessSmooth", {0, 240});
    set("skyColor fogColor", {0.6, 0.75, 1});
    set("frameCounter frameTimeCounter", {101});
    set("frameTime", {1.0 / 60});
    set("temperature rainfall screenBrightness", {0.7});
    set("cloudHeight", {192});
    set("heightLimit logicalHeightLimit", {384});
    set("pi", {std::numbers::pi});
    set("hasSkylight firstPersonCamera biome_precipitation currentPlayerHealth currentPlayerHunger "
        "currentPlayerAir",
        {1});
    add_custom_uniforms();
    // No one frame stands for a pack that takes turns.
    set("frameCounter", {NAN});
}

void TypicalFrame::add_custom_uniforms() {
    const ShaderProperties& properties = plan.configuration.properties;
    std::vector<ExpressionSource> sources;
    for (const CustomUniform& custom : properties.uniforms) {
        if (const auto type = parse_uniform_type(custom.type); type && *type <= UniformType::Vec4)
            sources.push_back(
                {custom.name, *type, properties.all.entries[custom.entry].value.text()});
    }
    ExpressionInputs inputs{[&](const std::string& name) { return uniforms_[name]; }};
    ExpressionSet set = resolve_expressions(sources, plan.configuration.pack->environment);
    for (auto& [source, expression] : set.entries)
        uniforms_[sources[source].name] = evaluate(expression, inputs);
}

double TypicalFrame::uniform(std::string_view name, int component) const {
    const auto found = uniforms_.find(name);
    return found != uniforms_.end() && component < std::ssize(found->second.components)
               ? found->second.components[component]
               : NAN;
}

double TypicalFrame::depth_in_row(double row) const {
    if (row > skyline) return 1;
    const double slope = (1 - 2 * row) / focal_length;
    const double distance =
        height_over_ground / std::max(slope, height_over_ground / distance_to_hills);
    return (1 - depth_scale + depth_offset / distance) / 2;
}

PassLoad TypicalFrame::geometry_of(const PlannedPass& pass) const {
    // The shadow pass takes the terrain within a distance only if the pack asks.
    const double factor = plan.directives.number("shadowDistanceRenderMul", -1);
    const double reach = plan.directives.number("shadowDistance", 160) * factor / view_reach;
    const double casters = factor < 0 ? 1 : std::min(reach * reach, 1.0);
    PassLoad load;
    for (const FrameStep& each : steps_) {
        const auto* draw = std::get_if<step::Draw>(&each);
        if (draw == nullptr || draw->pass != &pass || !draw->is_on) continue;
        const auto* typical =
            std::ranges::find(typical_geometry, draw->rule.geometry, &TypicalGeometry::geometry);
        if (typical == std::end(typical_geometry) ||
            (typical->geometry == Geometry::Clouds &&
             plan.configuration.properties.text("clouds") == "off"))
            continue;
        const auto [width, height, layers] = describe_buffer(plan, draw->depth()).size(screen);
        const double pixels = 1.0 * width * height;
        load += draw->viewpoint == Viewpoint::Light
                    ? PassLoad{1, typical->shadow_vertices * casters, typical->shadow_maps * pixels}
                    : PassLoad{1, typical->vertices, typical->screens * pixels};
    }
    return load;
}

}  // namespace shaderpack
