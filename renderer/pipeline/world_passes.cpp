#include "renderer/pipeline/world_passes.h"

#include <epoxy/gl.h>

#include "compiler/source/text.h"
#include "renderer/pipeline/matrices.h"
#include "renderer/pipeline/stopwatch.h"
#include "renderer/pipeline/vertex_formats.h"
#include "renderer/scene/distant_terrain.h"

namespace shaderpack {
namespace {

bool is_distant(Geometry geometry) {
    return geometry == Geometry::DistantLand || geometry == Geometry::DistantWater;
}

MeshOptions mesh_options(const Rig& rig, const PackIds& ids) {
    return {.block_id = [&ids](const BlockState& state) { return ids.block(state); },
            .layer = [&ids](const BlockState& state) { return ids.layer(state); },
            .separate_ao = rig.flag("separateAo", false),
            .old_lighting = rig.flag("oldLighting", false),
            .ambient_occlusion = saturate(
                static_cast<float>(rig.programs.directives().number("ambientOcclusionLevel", 1))),
            .least_light =
                rig.configuration.pack->environment.target.can(Capability::ClampsTerrainLight)
                    ? 8.0F
                    : 0};
}

void set_vector(const LinkedProgram& program, std::string_view name, const vec3& value) {
    const auto& values = program.gl.values;
    const auto found = std::ranges::find(values, name, &GlProgram::Value::name);
    if (found != values.end()) glUniform3fv(found->location, 1, &value.x);
}

}  // namespace

WorldPasses::WorldPasses(Rig& rig, const PackIds& ids, const Moment& moment)
    : rig_(rig),
      ids_(ids),
      sections_(moment.scene, moment.world, moment.textures, mesh_options(rig, ids)),
      moment_(&moment) {
    for (const Batch& batch : collect_batches(moment)) job_for(batch.geometry, Viewpoint::Camera);
    for (const Geometry terrain :
         {Geometry::TerrainSolid, Geometry::TerrainCutout, Geometry::TerrainTranslucent}) {
        job_for(terrain, Viewpoint::Camera);
    }
    if (job_for(Geometry::DistantLand, Viewpoint::Camera)) {
        const Stopwatch stopwatch(seconds_);
        const DistantMesh mesh = mesh_distant_terrain(moment.scene);
        distant_origin_ = mesh.origin;
        distant_land_ = {mesh.land, 4};
        distant_water_ = {mesh.water, 4};
    }
}

Batches WorldPasses::collect_batches(const Moment& moment) const {
    Batches batches;
    add_sky(batches, moment,
            static_cast<float>(rig_.programs.directives().number("sunPathRotation", 0)));
    if (rig_.setting("clouds") != "off")
        add_clouds(batches, moment, rig_.setting("clouds") != "fast");
    add_weather(batches, moment);
    add_entities(batches, moment);
    add_target(batches, moment);
    return batches;
}

void WorldPasses::begin_frame(const Moment& moment, const Views& views) {
    const Stopwatch stopwatch(seconds_);
    moment_ = &moment;
    views_ = views;
    batches_ = collect_batches(moment);
    rig_.materials.lightmap().upload(paint_lightmap(moment.scene, moment.air.sky_angle));
    rig_.uniforms.set("iris_FogColor", vec4(moment.air.fog_color, 1));
    rig_.uniforms.set("iris_ScreenSize", vec2(rig_.screen_size));
    rig_.uniforms.set("iris_LineWidth",
                      std::max(2.5F, static_cast<float>(rig_.screen_size.x) / 768));
    rig_.uniforms.set("iris_GlintAlpha", 0.75F);
    rig_.uniforms.set("iris_TextureMat", mat4(1));
}

std::optional<WorldPasses::Job> WorldPasses::job_for(Geometry geometry, Viewpoint viewpoint) const {
    const DrawRule& rule = rule_for(geometry);
    const bool from_light = viewpoint == Viewpoint::Light;
    const Draw* draw = find_named(draws(), from_light ? rule.shadow_draw : rule.draw);
    if (draw == nullptr || rig_.flag("skipAllRendering", false)) return std::nullopt;
    // The first word of `weather` is its switch; entities are switched one by one, for the player's
    // sake.
    const auto words =
        split_words(rig_.setting(from_light ? rule.shadow_switch_key : rule.switch_key));
    const bool is_off = !words.empty() && parse_flag(words[0]) == false;
    if (is_off && geometry != Geometry::Entity) return std::nullopt;
    if (is_distant(geometry) && (!rig_.configuration.pack->environment.has(Mod::DistantHorizons) ||
                                 rig_.programs.set().resolve(draw->program) == nullptr)) {
        return std::nullopt;
    }
    return Job{rule, viewpoint, *draw, rig_.programs.for_draw(*draw)};
}

bool WorldPasses::shows(const Batch& batch, Viewpoint viewpoint) const {
    if (batch.quads.empty()) return false;
    if (viewpoint == Viewpoint::Camera) return !batch.shadow_only;
    return batch.geometry != Geometry::Entity || rig_.flag("shadowEntities", true) ||
           (batch.shadow_only && rig_.flag("shadowPlayer", false));
}

void WorldPasses::draw(Viewpoint viewpoint, std::initializer_list<Geometry> kinds) {
    for (const Geometry geometry : kinds) {
        if (geometry >= Geometry::TerrainSolid && geometry <= Geometry::DistantWater) {
            const auto job = job_for(geometry, viewpoint);
            if (job) is_distant(geometry) ? draw_distant(*job) : draw_terrain(*job);
        }
        for (const Batch& batch : batches_) {
            if (batch.geometry != geometry || !shows(batch, viewpoint)) continue;
            if (const auto job = job_for(geometry, viewpoint)) draw_batch(*job, batch);
        }
    }
}

/// The shadow pass leaves out what cannot shade the view, unless the pack says otherwise or seems
/// to turn terrain into voxels.
TerrainSections::Filter WorldPasses::terrain_filter(Viewpoint viewpoint) const {
    const Frustum view(views_.projection * views_.view);
    if (viewpoint == Viewpoint::Camera) {
        return [view, culls = rig_.flag("frustum.culling", true)](
                   const vec3& low, const vec3& high) { return !culls || view.touches(low, high); };
    }
    const Directives& directives = rig_.programs.directives();
    const GlProgram& solid = rig_.programs.for_draw(*find_named(draws(), "shadow_solid")).gl;
    const std::string_view culling = rig_.setting("shadow.culling");
    const bool has_safe_zone = culling == "reversed" || culling == "safe_zone";
    const bool voxelizes = solid.has_geometry_stage || !solid.images.empty();
    const bool culls = has_safe_zone || parse_flag(culling).value_or(!voxelizes);
    const double safe_zone = has_safe_zone ? directives.number("voxelDistance", 0) : -1;
    const double factor = directives.number("shadowDistanceRenderMul", has_safe_zone ? 1 : -1);
    const double reach = factor < 0 ? 1e9 : directives.number("shadowDistance", 160) * factor;
    return [=, casters = view.extended(views_.towards_light)](const vec3& low, const vec3& high) {
        const vec3 gap = glm::abs(glm::clamp(vec3(0), low, high));
        const double distance = std::max({gap.x, gap.y, gap.z});
        return distance <= safe_zone ||
               (distance <= reach && (!culls || casters.touches(low, high)));
    };
}

void WorldPasses::draw_terrain(const Job& job) {
    const int layer =
        static_cast<int>(job.rule.geometry) - static_cast<int>(Geometry::TerrainSolid);
    const TerrainSections::Filter filter = terrain_filter(job.viewpoint);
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
                 from_light ? views_.shadow_projection : views_.projection);
    submit(job, std::string(block_atlas_name), [&] {
        for (const auto* section : sections) {
            set_vector(job.program, "u_RegionOffset",
                       moment_->from_camera(region_origin(section->index)));
            rig_.quads.draw(section->layers[layer]);
        }
    });
}

void WorldPasses::draw_distant(const Job& job) {
    const bool from_light = job.viewpoint == Viewpoint::Light;
    set_matrices(from_light ? views_.shadow_view : views_.view,
                 from_light ? views_.shadow_projection : views_.distant_projection);
    rig_.uniforms.set("modelOffset", moment_->from_camera(distant_origin_));
    submit(job, "", [&] {
        rig_.quads.draw(job.rule.geometry == Geometry::DistantLand ? distant_land_
                                                                   : distant_water_);
    });
}

void WorldPasses::draw_batch(const Job& job, const Batch& batch) {
    const bool from_light = job.viewpoint == Viewpoint::Light;
    if (from_light) {
        // Here the game has already moved the vertices into the light's view.
        set_matrices(mat4(1), views_.shadow_projection);
    } else if (batch.geometry == Geometry::Hand || batch.geometry == Geometry::HandTranslucent) {
        set_matrices(mat4(1), views_.hand_projection);
    } else {
        set_matrices(views_.view * batch.model, views_.projection);
    }
    const ivec3 ids = ids_.of(batch);
    const QuadBuffer quads = upload_batch(batch, from_light ? views_.shadow_view : mat4(1), ids);
    rig_.uniforms.set("entityId", ids.x);
    rig_.uniforms.set("iris_ColorModulator", batch.color);
    submit(job, batch.texture, [&] { rig_.quads.draw(quads); });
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
    const bool from_light = job.viewpoint == Viewpoint::Light;
    std::vector<int> indices = job.program.targets;
    const auto is_missing = [&](int index) { return index >= rig_.buffers.shadow_color_count(); };
    if (from_light && std::ranges::any_of(indices, is_missing)) indices = {0, 1};
    std::vector<const Texture*> targets;
    targets.reserve(indices.size());
    for (const int index : indices) {
        targets.push_back(from_light ? &rig_.buffers.shadow_color(index).main()
                                     : &rig_.buffers.color(index).current());
    }
    return targets;
}

void WorldPasses::set_draw_uniforms(const Job& job, const Material& material) const {
    const Atmosphere& air = moment_->air;
    const bool is_sky = (job.rule.flags & DrawRule::IsSky) != 0;
    Fog fog = is_sky ? air.sky_fog : air.terrain_fog;
    // Clouds reach far beyond the terrain, and have their own fog; the stars have none.
    if (job.rule.geometry == Geometry::Clouds && air.medium == Medium::Air)
        fog = {160, 384, 0, true};
    if (job.rule.geometry == Geometry::Stars) fog = {1e30F, 2e30F};
    rig_.set_fog(fog, (job.rule.flags & DrawRule::Fogged) != 0);

    const float alpha_reference =
        job.program.is_stand_in
            ? job.draw.alpha_test.reference
            : alpha_test_for(job.draw, *job.program.source, rig_.configuration.properties)
                  .reference;
    const ivec2 size = material.albedo.size();
    rig_.uniforms.set("alphaTestRef", alpha_reference);
    rig_.uniforms.set("iris_currentAlphaTest", alpha_reference);
    rig_.uniforms.set("renderStage", job.rule.render_stage);
    rig_.uniforms.set("gtextureSize", size);
    rig_.uniforms.set("atlasSize", material.albedo.name() == block_atlas_name ? size : ivec2(0));
}

void WorldPasses::set_raster_state(const Job& job) const {
    const bool from_light = job.viewpoint == Viewpoint::Light;
    const Geometry geometry = job.rule.geometry;
    std::vector<BlendOverride> overrides = rig_.configuration.properties.blends;
    std::erase_if(overrides, [&](const BlendOverride& blend) {
        return blend.program != job.program.name || job.program.is_stand_in;
    });
    Blend blend = from_light ? Blend() : job.rule.blend;
    for (const BlendOverride& given : overrides) {
        if (!given.buffer) blend = given.factors;
    }
    set_blend(blend);
    const auto factors = blend.value_or(Blend::value_type());
    rig_.uniforms.set("blendFunc", glm::ivec4(factors[0], factors[1], factors[2], factors[3]));
    for (const BlendOverride& given : overrides) {
        const auto slot = std::ranges::find(job.program.targets, given.buffer.value_or(-1));
        if (slot != job.program.targets.end())
            set_blend(given.factors, slot - job.program.targets.begin());
    }

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(geometry == Geometry::Glint ? GL_EQUAL : GL_LEQUAL);
    glDepthMask((job.rule.flags & DrawRule::WritesDepth) != 0 ||
                (geometry == Geometry::Weather && rig_.flag("rain.depth", false)));
    set_enabled(GL_CULL_FACE, !from_light && (job.rule.flags & DrawRule::Culls) != 0);
    set_enabled(GL_POLYGON_OFFSET_FILL, geometry == Geometry::Cracks);
    glPolygonOffset(-1, -10);
}

void WorldPasses::submit(const Job& job, const std::string& texture,
                         const std::function<void()>& commands) {
    Buffers& buffers = rig_.buffers;
    const Texture& depth = job.viewpoint == Viewpoint::Light ? buffers.shadow_depth(0)
                           : is_distant(job.rule.geometry)   ? buffers.distant_depth(0)
                                                             : buffers.depth(0);
    const std::vector<const Texture*> targets = color_targets(job);
    const GlHandle framebuffer = draw_into(targets, &depth, job.program.name);
    const bool has_light =
        job.draw.family != Patch::Family::Vanilla || (job.draw.traits & Patch::Light) != 0;
    const Inputs inputs{rig_.materials.find(texture), has_light};
    set_draw_uniforms(job, *inputs.material);
    set_raster_state(job);
    rig_.quads.begin(job.program.gl, vertex_format_of(job.draw),
                     job.rule.geometry == Geometry::Outline);
    rig_.monitor.run(job.program, rig_.use(job.program, inputs, targets), commands);
}

}  // namespace shaderpack
