#include "renderer/profile/meter.h"

#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "renderer/driver_check.h"

namespace shaderpack {
namespace {

/// A GPU's speed wanders by at least this share. Sampling leaves counts as unsure.
constexpr double least_noise = 0.003;

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Timing timing_of(std::vector<double> samples) {
    const double median = median_of(samples);
    for (double& sample : samples) sample = std::abs(sample - median);
    // Three standard errors of a median, from the median deviation.
    const double error = 3 * 1.253 * 1.483 * median_of(samples) / std::sqrt(samples.size());
    constexpr double clock_step = 0.002;
    return {median, std::max({error, least_noise * median, clock_step})};
}

PassReading& pass_named(FrameReading& reading, const std::string& name) {
    const auto known = std::ranges::find(reading.passes, name, &PassReading::name);
    return known != reading.passes.end() ? *known
                                         : reading.passes.emplace_back(PassReading{{}, name});
}

}  // namespace

Timing difference_of(const Timing& before, const Timing& after) {
    const Timing change{after.milliseconds - before.milliseconds,
                        std::hypot(before.noise, after.noise)};
    return {std::abs(change.milliseconds) > change.noise ? change.milliseconds : 0, change.noise};
}

PictureChange::PictureChange(const Image& before, const Image& after) {
    if (before.pixels == after.pixels) return;
    const Difference difference = compare_images(before, after, 2.0 / 255);
    mean = difference.mean;
    shifted = difference.outliers;
    plain = compare_images(before, after, 10.0 / 255).outliers;
}

Meter::Meter(GlContext& context, Shot subject, Environment environment)
    : shot(std::move(subject)),
      session(context),
      environment_(std::move(environment)),
      watchdog_(shot.request.limit_for_size(), context.driver()) {
    fit_to_driver(environment_, context.driver());
    session.use_games_screen();
    session.set_scene(shot.scene, shot.request.assets);
}

std::shared_ptr<OpenPack> Meter::open(PackFiles files) const {
    auto pack = std::make_shared<OpenPack>(std::move(files), environment_for(shot, environment_));
    for (unsigned helper = 1; helper < thread_count(0); ++helper) pack->helpers.emplace_back(true);
    return pack;
}

void Meter::load(const std::shared_ptr<OpenPack>& pack, Configuration configuration) {
    counter_.reset();
    session.load(pack, std::move(configuration), folder_for(pack->pack, shot.scene, shot.request));
    if (session.programs().compiler().substitutes.empty()) link_usual_draws();
}

int Meter::frames_to_settle() const {
    return shot.scene.frames.value_or(session.programs().frames_needed());
}

void Meter::draw_frame(int frame, int frames, Observers observers) {
    observers.insert(observers.begin(), &watchdog_);
    // The camera stays at the end of its path, so that every frame has the same work.
    session.draw_frame(
        shot.scene.camera_at(frames - 1, frames),
        frame < frames ? shot.scene.duration_of(frame, frames) : shot.scene.frame_time,
        std::move(observers));
}

void Meter::link_usual_draws() {
    PackPrograms& programs = session.programs();
    if (programs.compiler().links_ahead == LinkAhead::Nothing) return;
    const TypicalFrame usual(programs.plan(), programs.configuration().settings, {});
    std::vector<std::vector<StageTree>> lowered;
    for (const PlannedPass& pass : programs.plan().passes) {
        for (const step::Draw* draw : usual.draws_of(pass))
            lowered.push_back(programs.lowered(
                {pass, patch_for(*draw->draw, *pass.program, programs.configuration())}));
    }
    programs.compiler().link_together(lowered);
}

Image Meter::screen() {
    return to_screen(session.buffer(std::string(screen_name)).read());
}

Image Meter::draw(ivec2 size, const Observers& observers) {
    counter_.reset();
    session.restart(size);
    const int frames = frames_to_settle();
    for (int frame = 0; frame < frames; ++frame) draw_frame(frame, frames, observers);
    return screen();
}

const RunCounter& Meter::count() {
    if (!counter_) draw_frame(1, 1, {&counter_.emplace(session.programs(), shot.request.size)});
    return *counter_;
}

FrameReading Meter::read(int timed_frames) {
    FrameReading reading;
    if (!has_clock()) {
        reading.picture = draw(shot.request.size, {});
        for (const CountedProgram* counted : count().counted()) {
            PassReading& pass = pass_named(reading, counted->program->name);
            pass.milliseconds += counted->work().milliseconds();
            pass.noise = least_noise * pass.milliseconds;
        }
        for (const PassReading& pass : reading.passes) reading.milliseconds += pass.milliseconds;
        reading.noise = least_noise * reading.milliseconds;
        return reading;
    }

    counter_.reset();
    session.restart(shot.request.size);
    const int settled = frames_to_settle();
    std::map<std::string, std::vector<double>> samples;
    std::vector<double> totals;
    for (int frame = 0; frame < std::max(settled, timed_frames + 1); ++frame) {
        PassTimer timer(session.context().driver());
        draw_frame(frame, settled, {&timer});
        if (frame + 1 == settled) reading.picture = screen();
        // The first has the rest of the driver's compiling, and the passes that run once.
        if (frame == 0) continue;
        double& total = totals.emplace_back();
        for (const auto& [name, milliseconds] : timer.medians()) {
            samples[pass_named(reading, name).name].push_back(milliseconds);
            total += milliseconds;
        }
    }
    for (PassReading& pass : reading.passes) {
        static_cast<Timing&>(pass) = timing_of(samples[pass.name]);
        reading.milliseconds += pass.milliseconds;
    }
    reading.noise = timing_of(totals).noise;
    return reading;
}

}  // namespace shaderpack
