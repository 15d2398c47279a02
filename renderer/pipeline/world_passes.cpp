#include "renderer/pipeline/world_passes.h"

#include <epoxy/gl.h>

#include "compiler/frame/shadow_culling.h"
#include "compiler/source/text.h"
#include "renderer/pipeline/matrices.h"
#include "renderer/pipeline/stopwatch.h"
#include "renderer/pipeline/vertex_formats.h"
#include "renderer/scene/distant_terrain.h"

namespace shaderpack {
namespace {

MeshOptions mesh_options(const Rig& rig, const PackIds& ids) {
    return {.block_id = [&ids](const BlockState& state) { return ids.block(state); },
            .layer = [&ids](const BlockState& state) { return ids.layer(state); },
            .separate_ao = rig.flag("separateAo", false),
            .old_lighting = rig.flag("oldLighting", false),
            .voxelizes_light_blocks = rig.flag("voxelizeLightBlocks", false),
            .ambient_occlusion = saturate(
                static_cast<float>(rig.plan.directives.number("ambientOcclusionLevel", 1))),
            .least_light =
                rig.plan.configuration.pack->environment.target.can(Capability::ClampsTerrainLight)
                    ? 8.0F
                    : 0};
}

/// -1, which the driver ignores, if the program has no such uniform.
int location_in(const GlProgram& program, std::string_view name) {
    const auto found = std::ranges::find(program.values, name, &GlProgram::Value::name);
    return found != program.values.end() ? found->location : -1;
}

}  // namespace

WorldPasses::WorldPasses(Rig& rig, const PackIds& ids)
    : rig_(rig), ids_(ids), sections_(rig.scenery.terrain(mesh_options(rig, ids))) {}

Batches WorldPasses::collect_batches(const Moment& moment) const {
    Batches batches;
    add_sky(batches, moment, static_cast<float>(rig_.plan.directives.number("sunPathRotation", 0)));
    if (rig_.plan.configuration.properties.text("clouds") != "off")
        add_clouds(batches, moment, rig_.plan.configuration.properties.text("clouds") != "fast");
    add_weather(batches, moment);
    add_entities(batches, moment);
    add_block_entities(batches, moment);
    add_target(batches, moment);
    add_world_border(batches, moment);
    return batches;
}

void WorldPasses::begin_frame(const Moment& moment, const Views& views) {
    const Stopwatch stopwatch(seconds_);
    moment_ = &moment;
    views_ = views;
    batches_ = collect_batches(moment);
    rig_.scenery.materials().set_time(moment.seconds);
    rig_.scenery.materials().lightmap().upload(paint_lightmap(moment.scene, moment.air.sky_angle));
    rig_.uniforms.set("iris_FogColor", vec4(moment.air.fog_color, 1));
    rig_.uniforms.set("iris_ScreenSize", vec2(rig_.screen_size));
    rig_.uniforms.set("iris_LineWidth",
                      std::max(2.5F, static_cast<float>(rig_.screen_size.x) / 768));
    rig_.uniforms.set("uSkyLight", 15);
    rig_.uniforms.set("uBlockLight", 15);
    rig_.uniforms.set("iris_GlintAlpha", 0.75F);
    rig_.uniforms.set("iris_TextureMat", mat4(1));
}

bool WorldPasses::shows(const Batch& batch, const step::Draw& step) const {
    if (batch.geometry != step.rule.geometry || batch.quads.empty()) return false;
    if (!batch.shadow_only) return step.is_on;
    // The player's own body has a switch of its own.
    return step.viewpoint == Viewpoint::Light &&
           (step.is_on ||
            (rig_.flag("shadowPlayer", false) && !rig_.flag("skipAllRendering", false)));
}

void WorldPasses::draw(const step::Draw& step) {
    const auto job = [&] { return Job{step, rig_.programs.for_draw(step)}; };
    if (step.is_on &&
        (step.draw->family == Patch::Family::DistantTerrain || is_voxys(step.rule.geometry)))
        draw_distant(job());
    if (step.is_on && step.draw->family == Patch::Family::Sodium) draw_terrain(job());
    for (const Batch& batch : batches_) {
        if (shows(batch, step)) draw_batch(job(), batch);
    }
}

TerrainSections::Filter WorldPasses::terrain_filter(const Job& job) const {
    const Frustum view(views_.projection * views_.view);
    if (job.viewpoint == Viewpoint::Camera) {
        return [view, culls = rig_.flag("frustum.culling", true)](
                   const vec3& low, const vec3& high) { return !culls || view.touches(low, high); };
    }
    return [culling = ShadowCulling(rig_.plan), casters = view.extended(views_.towards_light)](
               const vec3& low, const vec3& high) {
        const vec3 gap = glm::abs(glm::clamp(vec3(0), low, high));
        const double distance = std::max({gap.x, gap.y, gap.z});
        return distance <= culling.safe_zone ||
               (distance <= culling.reach &&
                (!culling.keeps_only_casters || casters.touches(low, high)));
    };
}

void WorldPasses::draw_terrain(const Job& job) {
    const int layer =
        static_cast<int>(job.rule.geometry) - static_cast<int>(Geometry::TerrainSolid);
    const TerrainSections::Filter filter = terrain_filter(job);
    std::vector<const TerrainSections::Section*> sections;
    {
        const Stopwatch stopwatch(seconds_);
        sections = sections_.select(moment_->camera.position, filter);
    }
    std::erase_if(sections, [&](const auto* section) { return section->layers[layer].quads == 0; });
    if (sections.empty()) return;
    if (job.rule.geometry == Geometry::TerrainTranslucent) std::ranges::reverse(sections);

    const bool from_light = job.viewpoint == Viewpoint::Light;
    set_matrices(from_light ? views_.shadow_view : views_.view,
                 from_light ? views_.caster_projection : views_.projection);
    submit(job, std::string(block_atlas_name), [&](const GlProgram& current) {
        const int location = location_in(current, "u_RegionOffset");
        std::optional<vec3> last;
        for (const auto* section : sections) {
            const vec3 offset = moment_->from_camera(region_origin(section->index));
            if (std::exchange(last, offset) != offset) glUniform3fv(location, 1, &offset.x);
            rig_.quads.draw(section->layers[layer]);
        }
    });
}

void WorldPasses::draw_distant(const Job& job) {
    const bool from_light = job.viewpoint == Viewpoint::Light;
    set_matrices(from_light ? views_.shadow_view : views_.view,
                 from_light                    ? views_.caster_projection
                 : is_voxys(job.rule.geometry) ? views_.voxy_projection
                                               : views_.distant_projection);
    const DistantBuffers& distant = [&]() -> auto& {
        const Stopwatch stopwatch(seconds_);
        return rig_.scenery.distant(moment_->camera.position);
    }
    ();
    rig_.uniforms.set("modelOffset", moment_->from_camera(distant.origin));
    if (is_voxys(job.rule.geometry)) set_voxy_inputs(distant.origin);
    const bool is_land =
        job.rule.geometry == Geometry::DistantLand || job.rule.geometry == Geometry::VoxyLand;
    submit(job, "", [&](const GlProgram& /*current*/) {
        rig_.quads.draw(is_land ? distant.land : distant.water);
    });
}

void WorldPasses::set_voxy_inputs(const ivec3& origin) const {
    mat4 ids(0);
    for (const auto& [number, block, grey, names] : distant_materials())
        ids[number / 4][number % 4] =
            static_cast<float>(std::max(ids_.block(parse_block_state(block)), 0));
    rig_.uniforms.set("iris_blockIds", ids);
    rig_.uniforms.set("iris_modelOffset", moment_->from_camera(origin));
    rig_.uniforms.set("iris_cameraInBlock", vec3(glm::fract(moment_->camera.position)));
    rig_.uniforms.set("iris_nearReach", moment_->scene.view_reach());
}

void WorldPasses::draw_batch(const Job& job, const Batch& batch) {
    const bool from_light = job.viewpoint == Viewpoint::Light;
    const bool is_moved = from_light && (job.draw->traits & Patch::Colorwheel) == 0;
    if (from_light) {
        // Here the game has already moved the vertices into the light's view.
        set_matrices(is_moved ? mat4(1) : views_.shadow_view, views_.caster_projection);
    } else if (batch.geometry == Geometry::Hand || batch.geometry == Geometry::HandTranslucent) {
        set_matrices(mat4(1), views_.hand_projection);
    } else {
        set_matrices(views_.view * batch.model,
                     is_distant(batch.geometry) ? views_.distant_projection : views_.projection);
    }
    const ivec3 ids = ids_.of(batch);
    const QuadBuffer quads = upload_batch(batch, is_moved ? views_.shadow_view : mat4(1), ids);
    rig_.uniforms.set("entityId", ids.x);
    rig_.uniforms.set("iris_ColorModulator", batch.color);
    submit(job, batch.texture, [&](const GlProgram& /*current*/) { rig_.quads.draw(quads); });
    rig_.uniforms.set("entityId", 0);
}

void WorldPasses::set_matrices(const mat4& model_view, const mat4& projection) const {
    const auto set_both = [&](const std::string& vanilla, const std::string& sodium,
                              const mat4& matrix) {
        for (const std::string& name : {vanilla, sodium}) {
            rig_.uniforms.set(name, matrix);
            rig_.uniforms.set(name + "Inverse", glm::inverse(matrix));
        }
    };
    set_both("iris_ModelViewMat", "iris_ModelViewMatrix", model_view);
    set_both("iris_ProjMat", "iris_ProjectionMatrix", projection);
    const glm::mat3 normal_matrix = glm::transpose(glm::inverse(model_view));
    rig_.uniforms.set("iris_NormalMat", normal_matrix);
    rig_.uniforms.set("iris_NormalMatrix", normal_matrix);
}

std::vector<const Texture*> WorldPasses::color_targets(const Job& job) const {
    std::vector<const Texture*> targets;
    for (const TextureId id : job.program.pass.targets) {
        const Buffer& buffer = rig_.buffers.at(id);
        targets.push_back(job.viewpoint == Viewpoint::Light ? &buffer.main() : &buffer.current());
    }
    return targets;
}

void WorldPasses::set_draw_uniforms(const Job& job, const Material& material) const {
    const Atmosphere& air = moment_->air;
    const bool is_sky = (job.rule.flags & DrawRule::IsSky) != 0;
    Fog fog = is_sky ? air.sky_fog : air.terrain_fog;
    if (job.rule.geometry == Geometry::Clouds) fog = air.cloud_fog;
    if (job.rule.geometry == Geometry::Stars &&
        !rig_.plan.configuration.pack->environment.target.can(Capability::EnvironmentalFog))
        fog = {1e30F, 2e30F};
    rig_.set_fog(fog, (job.rule.flags & DrawRule::Fogged) != 0);

    const float alpha_reference = rig_.programs.alpha_reference(*job.draw, job.program);
    const ivec2 size = material.albedo.size();
    rig_.uniforms.set("alphaTestRef", alpha_reference);
    rig_.uniforms.set("iris_currentAlphaTest", alpha_reference);
    rig_.uniforms.set("renderStage", job.rule.render_stage);
    rig_.uniforms.set("gtextureSize", size);
    rig_.uniforms.set("atlasSize", material.albedo.name() == block_atlas_name ? size : ivec2(0));
}

void WorldPasses::set_raster_state(const Job& job) const {
    const bool from_light = job.viewpoint == Viewpoint::Light;
    const auto has = [&](DrawRule::Flag flag) { return (job.rule.flags & flag) != 0; };
    const Blend blend = job.program.pass.blend.value_or(from_light ? Blend() : job.rule.blend);
    set_blend(blend);
    const auto factors = blend.value_or(Blend::value_type());
    rig_.uniforms.set("blendFunc", glm::ivec4(factors[0], factors[1], factors[2], factors[3]));
    for (const auto& [output, own] : job.program.pass.blends_by_output) set_blend(own, output);

    set_enabled(GL_DEPTH_TEST, !has(DrawRule::SeenThrough));
    glDepthFunc(has(DrawRule::AtEqualDepth) ? GL_EQUAL : GL_LEQUAL);
    glDepthMask(has(DrawRule::WritesDepth));
    set_enabled(GL_CULL_FACE, !from_light && has(DrawRule::Culls));
    set_enabled(GL_POLYGON_OFFSET_FILL, has(DrawRule::Lifted));
    glPolygonOffset(-1, -10);
}

void WorldPasses::submit(const Job& job, const std::string& texture, const Commands& commands) {
    const std::vector<const Texture*> targets = color_targets(job);
    rig_.framebuffers.draw_into(targets, rig_.texture(job.depth()), job.program.name);
    const bool has_light =
        job.draw->family != Patch::Family::Vanilla || (job.draw->traits & Patch::Light) != 0;
    const Inputs inputs{rig_.scenery.materials().find(texture), has_light, job.draw->program};
    set_draw_uniforms(job, *inputs.material);
    set_raster_state(job);
    rig_.run(job.program, inputs, targets, [&](const GlProgram& current) {
        rig_.quads.begin(current, vertex_format_of(*job.draw),
                         job.rule.geometry == Geometry::Outline);
        commands(current);
    });
}

}  // namespace shaderpack
