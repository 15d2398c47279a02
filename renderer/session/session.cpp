#include "renderer/session/session.h"

#include "compiler/source/failure.h"
#include "renderer/gl/load_error.h"
#include "renderer/gl/loop_guard.h"
#include "renderer/pipeline/pipeline.h"
#include "renderer/pipeline/stopwatch.h"

namespace shaderpack {
namespace {

/// Stops a frame in which llvmpipe has ended a loop early.
class LoopWatch : public Observer {
public:
    void begin_frame() override { guard_.bind(); }
    void after(const PassRun& run) override {
        if (!guard_.take_report()) return;
        throw LoadError{
            {error(Rule::LoopLimit, run.program.place(),
                   Message("the loops of {} pass {} turns, after which llvmpipe ends them early",
                           run.program.name, llvmpipe_loop_turns),
                   "look for a loop that never ends; if the work is meant, it needs a GPU")}};
    }

private:
    LoopGuard guard_;
};

}  // namespace

RenderSession::RenderSession(GlContext& context)
    : context_(context), compiler_(context.driver().is_software) {
    if (context.driver().is_software) loop_watch_ = std::make_unique<LoopWatch>();
}

RenderSession::~RenderSession() = default;

void RenderSession::load(std::shared_ptr<OpenPack> pack, Configuration configuration,
                         std::string_view folder) {
    std::pair<const Pack*, std::string> source(&pack->pack, folder);
    if (source == loaded_ && !live_options_.empty() && adjust(configuration.settings))
        return forget_frames();
    auto loaded = std::make_unique<PackPrograms>(compiler_, std::move(pack),
                                                 std::move(configuration), folder, live_options_);
    forget_frames();
    if (programs_) work_.compile_seconds += programs_->seconds_spent();
    programs_ = std::move(loaded);
    loaded_ = std::move(source);
}

void RenderSession::draw_with_checks(bool is_on) {
    if (std::exchange(compiler_.draws_with_checks, is_on) != is_on) loaded_ = {};
}

void RenderSession::set_live_options(std::vector<Symbol> options) {
    if (options != live_options_) loaded_ = {};
    live_options_ = std::move(options);
}

Diagnostics RenderSession::prove(std::shared_ptr<OpenPack> pack, Configuration configuration,
                                 std::string_view folder) {
    try {
        PackPrograms(compiler_, std::move(pack), std::move(configuration), folder).prove_all();
    } catch (const LoadError& failed) {
        return failed.diagnostics;
    }
    return {};
}

void RenderSession::set_scene(const Scene& scene, const Assets* assets) {
    if (!scenery_ || !scenery_->suits(scene, assets)) {
        const Stopwatch stopwatch(work_.scene_seconds);
        auto built = std::make_unique<Scenery>(scene, assets);
        forget_frames();
        scenery_ = std::move(built);
        ++work_.worlds;
    }
    scene_ = scene;
}

void RenderSession::restart(ivec2 size) {
    if (glm::clamp(size, 1, max_screen_side) != size) {
        throw Failure("a picture cannot be {}x{}; each side must be from 1 to {}", size.x, size.y,
                      max_screen_side);
    }
    forget_frames();
    if (std::exchange(size_, size) != size) spares_.clear();
    clock_ = scene_.clock;
}

void RenderSession::resize(ivec2 size) {
    if (std::exchange(size_, size) != size) pipeline_->resize(size);
}

void RenderSession::forget_frames() {
    if (pipeline_) {
        work_.scene_seconds += pipeline_->seconds_meshing();
        spares_ = pipeline_->rig().buffers.release();
    }
    pipeline_.reset();
    diagnostics_.clear();
    context_.take_errors();
}

bool RenderSession::is_streaming() const {
    return scenery_ && scenery_->is_behind();
}

std::vector<std::string> RenderSession::world_notes() const {
    return scenery_ ? scenery_->notes() : std::vector<std::string>();
}

void RenderSession::report_left_out() {
    // Their counts grow as chunks come in.
    std::erase_if(diagnostics_,
                  [](const Diagnostic& known) { return known.rule == Rule::NotDrawn; });
    for (const std::string& fault : scenery_->faults())
        diagnostics_.push_back({Severity::Warning, Rule::NotDrawn, verbatim(fault)});
}

void RenderSession::draw_frame(const CameraPose& camera, float seconds, Observers observers) {
    clock_ += seconds;
    {
        const Stopwatch stopwatch(work_.scene_seconds);
        scenery_->follow(camera.position, streams_);
    }
    const World& world = scenery_->world();
    const Moment moment{scene_,
                        world,
                        scenery_->images(),
                        camera,
                        atmosphere_at(scene_, world, camera,
                                      programs_->plan().configuration.pack->environment.target),
                        clock_};
    if (!pipeline_)
        pipeline_ = std::make_unique<Pipeline>(
            context_, *programs_, *scenery_, textures_, std::exchange(spares_, {}), size_,
            texture_format(has_games_screen_ ? "RGBA8" : "RGBA32F"), moment.air.fog_color,
            diagnostics_);
    if (loop_watch_) observers.push_back(loop_watch_.get());
    pipeline_->draw_frame(moment, seconds, std::move(observers));
    report_left_out();
}

const Texture& RenderSession::buffer(const std::string& name) {
    const TextureId id = name == screen_name ? TextureId{TextureId::Kind::Screen}
                                             : programs_->plan().meaning_of(Symbol::intern(name));
    Rig& rig = pipeline_->rig();
    const Texture* texture = id.is_the_packs() ? rig.buffers.find(id) : rig.texture(id);
    if (texture == nullptr && name == "noisetex") texture = rig.texture({TextureId::Kind::Noise});
    if (texture != nullptr) return *texture;
    throw Failure(
        "the pack has no buffer called `{}`; name one such as colortex3, depthtex0, shadowtex0 or "
        "shadowcolor0, a custom image, or screen",
        name);
}

mat4 RenderSession::world_to_clip() const {
    return pipeline_->views().projection * pipeline_->views().view;
}

std::map<std::string, std::int64_t> RenderSession::allocated_bytes() const {
    return pipeline_->rig().buffers.allocated_bytes();
}

SessionWork RenderSession::work() const {
    SessionWork work = work_;
    if (pipeline_) work.scene_seconds += pipeline_->seconds_meshing();
    if (programs_) work.compile_seconds += programs_->seconds_spent();
    work.links = compiler_.links();
    return work;
}

}  // namespace shaderpack
