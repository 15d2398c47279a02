#include "renderer/pipeline/render.h"

#include <epoxy/gl.h>

#include "compiler/pack/sampler_table.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"
#include "renderer/pipeline/screen_passes.h"
#include "renderer/pipeline/stopwatch.h"
#include "renderer/pipeline/world_passes.h"
#include "renderer/scene/build_world.h"
#include "renderer/scene/distant_terrain.h"

namespace shaderpack {
namespace {

using enum Geometry;

/// Enough for temporal filters to fill in.
constexpr int frames_with_history = 8;

bool reads_shadow_map(const LinkedProgram& program) {
    const auto is_shadow = [](const GlProgram::Resource& resource) {
        const BuiltinSampler* builtin = find_builtin_sampler(resource.name);
        return builtin != nullptr && builtin->texture >= BuiltinTexture::ShadowDepth &&
               builtin->texture <= BuiltinTexture::ShadowColor;
    };
    return std::ranges::any_of(program.gl.samplers, is_shadow) ||
           std::ranges::any_of(program.gl.images, is_shadow);
}

bool reads_previous_camera(const LinkedProgram& program) {
    return std::ranges::any_of(program.gl.values, [](const GlProgram::Value& value) {
        return has_text(to_lower(value.name), "previous");
    });
}

/// The order of a frame.
class Pipeline {
public:
    Pipeline(Rig& rig, const Moment& first, Diagnostics& diagnostics)
        : rig_(rig),
          ids_(rig.configuration, diagnostics),
          uniforms_(rig.configuration, rig.programs.directives(), ids_, rig.screen_size,
                    rig.uniforms, diagnostics),
          screen_(rig),
          world_(rig, ids_, first),
          has_shadows_(rig.flag("shadow.enabled",
                                std::ranges::any_of(rig.programs.linked(), reads_shadow_map))) {}

    /// How many frames the pack needs before a still picture is what a player would see.
    int frames_needed() const {
        bool keeps_history = rig_.resources.keeps_history();
        for (int index = 0; index < rig_.buffers.color_count(); ++index) {
            keeps_history |=
                !rig_.programs.directives().flag(fmt::format("colortex{}Clear", index), true);
        }
        if (keeps_history) return frames_with_history;
        return std::ranges::any_of(rig_.programs.linked(), reads_previous_camera) ? 2 : 1;
    }

    void draw_frame(const Moment& moment, float seconds, bool is_first) {
        fog_ = moment.air.terrain_fog;
        views_ = uniforms_.advance(moment, seconds);
        world_.begin_frame(moment, views_);
        clear(moment);
        if (is_first) run(Pass::Setup);
        run(Pass::Begin);
        if (has_shadows_) draw_shadows();
        run(Pass::Prepare);
        draw_opaque(seconds);
        rig_.monitor.reach("opaque");
        run(Pass::Deferred);
        draw_translucent();
        rig_.monitor.reach("translucent");
        run(Pass::Composite);
        run(Pass::Final);
        rig_.monitor.reach("");
        rig_.buffers.end_frame();
    }

    const Views& views() const { return views_; }
    double seconds_meshing() const { return world_.seconds_spent(); }

private:
    void run(Pass pass) {
        rig_.set_fog(fog_, false);
        screen_.run(pass);
    }

    void clear(const Moment& moment) {
        rig_.resources.begin_frame();
        if (has_shadows_) {
            rig_.buffers.clear_shadow_depth();
            run(Pass::Shadow);
            rig_.buffers.clear_shadow_colors();
        }
        rig_.buffers.begin_frame(moment.air.fog_color);
    }

    void draw_shadows() {
        Buffers& buffers = rig_.buffers;
        world_.draw(Viewpoint::Light, {DistantLand, TerrainSolid, TerrainCutout, Entity,
                                       EntityTranslucent, Lightning, BlockEntity});
        buffers.shadow_depth(1).copy_from(buffers.shadow_depth(0));
        world_.draw(Viewpoint::Light, {DistantWater, TerrainTranslucent});
        buffers.generate_shadow_mipmaps();
        buffers.unflip_shadow_colors();
        run(Pass::ShadowComposite);
    }

    /// Our particles are opaque, so for them `mixed` is `before`.
    bool particles_follow_deferred() const {
        const std::string_view ordering = rig_.setting("particles.ordering");
        if (!ordering.empty()) return ordering == "after";
        return !rig_.flag("particles.before.deferred", false) && !separates_entities();
    }

    bool separates_entities() const { return rig_.flag("separateEntityDraws", false); }

    void draw_opaque(float seconds) {
        Buffers& buffers = rig_.buffers;
        world_.draw(Viewpoint::Camera, {Horizon, SkyDisc, Sunset, Sun, Moon, Stars, Void, EndSky,
                                        DistantLand, TerrainSolid, TerrainCutout, Entity,
                                        BlockEntity, BeaconBeam, Glint, Cracks, Outline});
        if (!separates_entities())
            world_.draw(Viewpoint::Camera, {EntityEyes, EntityTranslucent, Lightning});
        if (!particles_follow_deferred()) world_.draw(Viewpoint::Camera, {Particles});
        if (rig_.configuration.pack->environment.has(Mod::DistantHorizons)) {
            buffers.distant_depth(1).copy_from(buffers.distant_depth(0));
        }
        sample_center_depth(seconds);
        buffers.depth(2).copy_from(buffers.depth(0));
        world_.draw(Viewpoint::Camera, {Hand});
        buffers.depth(1).copy_from(buffers.depth(0));
    }

    void draw_translucent() {
        world_.draw(Viewpoint::Camera, {DistantWater});
        if (separates_entities())
            world_.draw(Viewpoint::Camera, {EntityEyes, EntityTranslucent, Lightning});
        world_.draw(Viewpoint::Camera, {TerrainTranslucent});
        if (particles_follow_deferred()) world_.draw(Viewpoint::Camera, {Particles});
        world_.draw(Viewpoint::Camera, {Clouds, Weather, HandTranslucent});
    }

    void sample_center_depth(float seconds) {
        const ivec2 center = rig_.screen_size / 2;
        float depth = 1;
        glGetTextureSubImage(rig_.buffers.depth(0).id(), 0, center.x, center.y, 0, 1, 1, 1,
                             GL_DEPTH_COMPONENT, GL_FLOAT, sizeof(depth), &depth);
        const double half_life = rig_.programs.directives().number("centerDepthHalflife", 1);
        rig_.center_depth.clear(vec4(center_depth_.update(depth, half_life, half_life, seconds)));
    }

    Rig& rig_;
    PackIds ids_;
    FrameUniforms uniforms_;
    ScreenPasses screen_;
    WorldPasses world_;
    bool has_shadows_;
    Views views_;
    Fog fog_;
    SmoothedValue center_depth_;
};

std::string folder_for(const Pack& pack, const Scene& scene, const RenderRequest& request) {
    constexpr const char* names[] = {"overworld", "nether", "end"};
    return pack.dimensions
        .find(request.dimension.empty() ? names[static_cast<int>(scene.world)] : request.dimension)
        .folder;
}

/// Says which of the chosen mods leave nothing to see.
void note_undrawn_mods(const Environment& environment, const ProgramSet& programs,
                       const Scene& scene, Diagnostics& diagnostics) {
    for (const ModInfo& mod : mod_table) {
        std::string_view reason = "only its macro is defined";
        if (mod.mod == Mod::DistantHorizons) {
            reason = programs.find("dh_terrain") == nullptr
                         ? "the pack has no dh_terrain in this dimension"
                     : has_distant_terrain(scene) ? ""
                                                  : "the scene's terrain is neither hills nor flat";
        }
        if (!environment.has(mod.mod) || reason.empty()) continue;
        diagnostics.push_back({Severity::Note, Rule::NotDrawn,
                               Message("nothing of {} is drawn: {}", mod.name, reason)});
    }
}

void draw_frames(GlContext& context, const Configuration& configuration, const Scene& scene,
                 const RenderRequest& request, Rendering& rendering) {
    PackPrograms programs(configuration, folder_for(*configuration.pack, scene, request),
                          context.driver().is_software);
    note_undrawn_mods(configuration.pack->environment, programs.set(), scene,
                      rendering.diagnostics);
    std::optional<Stopwatch> building(rendering.stats.scene);
    const World world = build_world(scene);
    GameTextures textures(scene, world, request.resource_pack);
    building.reset();
    const auto moment_at = [&](const CameraPose& camera, float clock) {
        return Moment{scene, world, textures, camera, atmosphere_at(scene, world, camera), clock};
    };

    Rig rig(context, configuration, programs, textures, request, rendering.diagnostics);
    Pipeline pipeline(rig, moment_at(scene.camera, scene.clock), rendering.diagnostics);
    const int frames = scene.frames.value_or(
        std::max(pipeline.frames_needed(), scene.approach.empty() ? 1 : frames_with_history));
    float clock = scene.clock;
    for (int frame = 0; frame < frames; ++frame) {
        const float seconds = scene.duration_of(frame, frames);
        clock += seconds;
        const bool is_last = frame + 1 == frames;
        rig.monitor.begin_frame(is_last, is_last || !request.for_timing);
        pipeline.draw_frame(moment_at(scene.camera_at(frame, frames), clock), seconds, frame == 0);
        if (request.on_frame) request.on_frame(frame, rig.buffers.screen().read());
    }
    rig.monitor.finish(rendering);
    rendering.frames = frames;
    rendering.world_to_clip = pipeline.views().projection * pipeline.views().view;
    rendering.stats.scene += pipeline.seconds_meshing();
    rendering.stats.compile = programs.seconds_spent();
}

}  // namespace

Rendering render(GlContext& context, const Configuration& configuration, const Scene& scene,
                 const RenderRequest& request) {
    if (glm::clamp(request.size, 1, max_screen_side) != request.size) {
        throw Failure("a picture cannot be {}x{}; each side must be from 1 to {}", request.size.x,
                      request.size.y, max_screen_side);
    }
    Rendering rendering;
    try {
        const Stopwatch stopwatch(rendering.stats.total);
        draw_frames(context, configuration, scene, request, rendering);
    } catch (const LoadError& failed) {
        rendering.diagnostics.insert(rendering.diagnostics.end(), failed.diagnostics.begin(),
                                     failed.diagnostics.end());
    }
    context.take_errors();
    return rendering;
}

}  // namespace shaderpack
