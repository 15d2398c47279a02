#include "compiler/cost/typical_frame.h"

#include <cmath>

#include "compiler/frame/buffers.h"
#include "compiler/frame/shadow_culling.h"
#include "compiler/pack/expression_set.h"
#include "compiler/pack/id_maps.h"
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
    {Geometry::TerrainSolid, 144'000, 0.72, 281'000, 0.6},
    {Geometry::TerrainCutout, 319'000, 0.39, 820'000, 0.75},
    {Geometry::TerrainTranslucent, 49'000, 0.27, 49'000, 0.15},
    {Geometry::DistantLand, 100'000, 0.1, 100'000, 0.1},
    {Geometry::DistantWater, 10'000, 0.02, 10'000, 0.02},
    {Geometry::VoxyLand, 100'000, 0.1},
    {Geometry::VoxyWater, 10'000, 0.02},
    {Geometry::Entity, 336, 0.006, 480, 0},
    {Geometry::Clouds, 13'000, 0.05},
};

/// The block that stands for a kind of terrain.
struct TypicalBlock {
    Geometry geometry;
    std::string_view name;
    std::string_view tag;
    int old_id;  ///< For a pack with no block.properties.
};

constexpr TypicalBlock typical_blocks[] = {
    {Geometry::TerrainSolid, "grass_block", "dirt", 2},
    {Geometry::TerrainCutout, "oak_leaves", "leaves", 18},
    {Geometry::TerrainTranslucent, "water", "", 9},
};

/// The terrain that the shadow pass takes, against that which can shade the view.
double share_of_casters(const ShadowCulling& culling) {
    constexpr double all_round = 1.65;
    const auto within = [](double distance) {
        // Whole sections are taken.
        constexpr double overhang = 12;
        return distance < 0 ? 0 : std::min(std::pow((distance + overhang) / view_reach, 2), 1.0);
    };
    const double all_kept = culling.keeps_only_casters ? culling.safe_zone : culling.reach;
    return within(std::max(culling.reach, all_kept)) + (all_round - 1) * within(all_kept);
}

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

double PassLoad::lanes(Stage stage) const {
    constexpr double for_each_vertex = 4;
    constexpr double most_for_each_fragment = 3;
    // One quad has hardly any edge.
    if (stage != Stage::Fragment || vertices <= 6) return invocations(stage);
    return fragments + std::min(for_each_vertex * vertices, most_for_each_fragment * fragments);
}

TypicalFrame::TypicalFrame(const FramePlan& frame_plan, const Settings& settings,
                           Resolution resolution)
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
    add_block_ids(settings);
    add_custom_uniforms();
    // No one frame stands for a pack that takes turns.
    set("frameCounter", {NAN});
    for (const auto& [name, value] : uniforms_)
        key_.add(name, std::string_view(reinterpret_cast<const char*>(value.components.data()),
                                        sizeof(value.components)));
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

void TypicalFrame::add_block_ids(const Settings& settings) {
    Diagnostics reported_by_check;
    const IdMap blocks(IdMap::Kind::Block, *plan.configuration.pack, settings, reported_by_check);
    for (const auto& [geometry, name, tag, old_id] : typical_blocks) {
        key_.add(block_ids_[geometry] = blocks.file == nullptr
                                            ? old_id
                                            : blocks.find(name, {}, {&tag, 1}).value_or(-1));
    }
}

double TypicalFrame::attribute(const PlannedPass& pass, std::string_view name, int component,
                               double which) const {
    // These are as Sodium packs them. All the terrain is under the open sky.
    if (name == "a_LightAndData" && component < 2) return component == 0 ? 0 : 240;
    if (name != "mc_Entity" || pass.program->patches.front().family != Patch::Family::Sodium)
        return NAN;
    double fragments = which * geometry_of(pass).fragments;
    for (const step::Draw* draw : draws_of(pass)) {
        const Geometry geometry = draw->rule.geometry;
        if ((fragments -= load_of(*draw).fragments) < 0 && block_ids_.contains(geometry))
            return (block_ids_.at(geometry) + 1.0) * 2 +
                   (geometry == Geometry::TerrainTranslucent ? 1 : 0);
    }
    return NAN;
}

double TypicalFrame::depth_in_row(double row) {
    if (std::isnan(row)) return NAN;
    if (row > skyline) return 1;
    const double slope = (1 - 2 * row) / focal_length;
    const double distance =
        height_over_ground / std::max(slope, height_over_ground / distance_to_hills);
    return (1 - depth_scale + depth_offset / distance) / 2;
}

std::vector<const step::Draw*> TypicalFrame::draws_of(const PlannedPass& pass) const {
    std::vector<const step::Draw*> draws;
    for (const FrameStep& each : steps_) {
        const auto* draw = std::get_if<step::Draw>(&each);
        if (draw != nullptr && draw->pass == &pass && load_of(*draw).draws > 0)
            draws.push_back(draw);
    }
    return draws;
}

PassLoad TypicalFrame::load_of(const step::Draw& draw) const {
    const auto* typical =
        std::ranges::find(typical_geometry, draw.rule.geometry, &TypicalGeometry::geometry);
    if (!draw.is_on || typical == std::end(typical_geometry) ||
        (typical->geometry == Geometry::Clouds &&
         plan.configuration.properties.text("clouds") == "off"))
        return {};
    const auto [width, height, layers] = describe_buffer(plan, draw.depth()).size(screen);
    const double pixels = 1.0 * width * height;
    if (draw.viewpoint == Viewpoint::Camera)
        return {1, typical->vertices, typical->screens * pixels};
    return {1, typical->shadow_vertices * share_of_casters(ShadowCulling(plan)),
            typical->shadow_maps * pixels};
}

PassLoad TypicalFrame::geometry_of(const PlannedPass& pass) const {
    PassLoad load;
    for (const step::Draw* draw : draws_of(pass)) load += load_of(*draw);
    return load;
}

}  // namespace shaderpack
