#include "renderer/pipeline/pipeline.h"

#include "compiler/source/text.h"

namespace shaderpack {

Pipeline::Pipeline(GlContext& context, PackPrograms& programs, Scenery& scenery,
                   CustomTextures& textures, SpareTextures spares, ivec2 size,
                   const TextureFormat& screen_format, const vec3& fog, Diagnostics& diagnostics)
    : rig_{context,
           programs,
           programs.plan(),
           scenery,
           size,
           diagnostics,
           Buffers(programs.plan(), size, screen_format, fog, textures, scenery.materials(),
                   std::move(spares), diagnostics)},
      ids_(programs.configuration(), scenery.images().assets(), diagnostics),
      uniforms_(programs.configuration(), rig_.plan.directives, ids_, size, rig_.uniforms,
                diagnostics),
      screen_(rig_),
      world_(rig_, ids_) {
    rig_.report_errors("setting up the pack's buffers and textures");
}

void Pipeline::draw_frame(const Moment& moment, float seconds, Observers observers) {
    rig_.observers = std::move(observers);
    for (Observer* observer : rig_.observers) observer->begin_frame();
    rig_.buffers.begin_frame();
    air_ = moment.air;
    seconds_ = seconds;
    views_ = uniforms_.advance(moment, seconds);
    rig_.programs.live_numbers().for_each_uniform(
        [&](std::string_view name, const UniformValue& value) { rig_.uniforms.set(name, value); });
    world_.begin_frame(moment, views_);
    for (const FrameStep& each : rig_.programs.steps()) {
        std::visit([this](const auto& next) { this->take(next); }, each);
    }
    take(step::Mark());
    rig_.buffers.end_frame();
    rig_.report_errors("ending the frame");
    needs_setup_ = false;
}

void Pipeline::resize(ivec2 size) {
    rig_.screen_size = size;
    rig_.framebuffers = {};
    rig_.buffers.resize(size);
    uniforms_.resize(size);
    needs_setup_ = true;
}

void Pipeline::take(const step::Clear& clear) {
    rig_.buffers.clear(clear.kind, air_.fog_color);
}

void Pipeline::take(const step::Run& run) {
    if (run.pass->program->pass == Pass::Setup && !needs_setup_) return;
    rig_.set_fog(air_.terrain_fog, false);
    screen_.run(*run.pass);
}

void Pipeline::take(const step::Draw& draw) {
    world_.draw(draw);
}

void Pipeline::take(const step::Flip& flip) {
    rig_.buffers.flip(flip.buffer);
}

void Pipeline::take(const step::Copy& copy) {
    const Texture& from = *rig_.texture(copy.from);
    if (copy.to.kind == TextureId::Kind::Screen) return blit(from, *rig_.texture(copy.to));
    rig_.texture(copy.to)->copy_from(from);
}

void Pipeline::take(const step::FinishShadows& /*finish*/) {
    memory_barrier();
    rig_.buffers.finish_shadows();
}

void Pipeline::take(const step::SampleCenterDepth& /*sample*/) {
    // Reading it waits for the driver.
    const auto reads_it = [](const PlannedPass& pass) {
        return contains(pass.uses.samplers, "iris_centerDepthSmooth"_sym);
    };
    if (std::ranges::none_of(rig_.plan.passes, reads_it)) return;
    const float depth = rig_.texture({TextureId::Kind::Depth})->read(rig_.screen_size / 2).x;
    const double half_life = rig_.plan.directives.number("centerDepthHalflife", 1);
    rig_.center_depth.clear(vec4(center_depth_.update(depth, half_life, half_life, seconds_)));
}

void Pipeline::take(const step::MergeVoxyDepth& /*merge*/) {
    screen_.merge_depth(*rig_.texture({TextureId::Kind::VoxyDepth, 1}),
                        views_.projection * glm::inverse(views_.voxy_projection));
}

void Pipeline::take(const step::Mark& mark) {
    memory_barrier();
    for (Observer* observer : rig_.observers) observer->reach(mark.name);
}

}  // namespace shaderpack
