#include "renderer/pipeline/monitor.h"

#include <epoxy/gl.h>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"
#include "renderer/pipeline/stopwatch.h"

namespace shaderpack {

Monitor::Monitor(GlContext& context, const RenderRequest& request, FindBuffer find_buffer,
                 Diagnostics& diagnostics)
    : context_(context),
      probes_(request.probes),
      find_buffer_(std::move(find_buffer)),
      diagnostics_(diagnostics),
      query_(GlKind::Query, GL_TIME_ELAPSED),
      watchdog_({request.time_limit.seconds *
                     std::max(1.0, 1.0 * request.size.x * request.size.y / (1920 * 1080)),
                 request.time_limit.last_words}),
      pictures_(probes_.size()) {}

void Monitor::begin_frame(bool is_last, bool looks_for_non_finite) {
    looks_for_non_finite_ = looks_for_non_finite;
    ++frame_;
    is_last_frame_ = is_last;
    report_errors("setting up the pack's buffers and textures", {});
}

// llvmpipe's timer queries leave out vertex and compute work, which it does before it returns.
double Monitor::time(const std::function<void()>& commands) {
    glFinish();
    double seconds = 0;
    {
        const Stopwatch wall(seconds);
        glBeginQuery(GL_TIME_ELAPSED, query_.id());
        commands();
        glEndQuery(GL_TIME_ELAPSED);
        glFinish();
    }
    waited_ += seconds;
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(query_.id(), GL_QUERY_RESULT, &nanoseconds);
    return context_.driver().is_software ? seconds : static_cast<double>(nanoseconds) * 1e-9;
}

void Monitor::run(const LinkedProgram& program, const std::vector<const Texture*>& outputs,
                  const std::function<void()>& commands) {
    watchdog_.start(program.name, program.place());
    const double seconds = time(commands);
    watchdog_.stop();
    if (is_software() && loops_.take_report()) {
        throw LoadError{
            {error(Rule::LoopLimit, program.place(),
                   Message("the loops of {} pass {} turns, after which llvmpipe ends them early",
                           program.name, llvmpipe_loop_turns),
                   "look for a loop that never ends; if the work is meant, it needs a GPU")}};
    }
    auto timing = std::ranges::find(timings_, program.name, &Timing::pass);
    if (timing == timings_.end()) timing = timings_.insert(timing, {program.name});
    timing->seconds.resize(frame_ + 1);
    timing->seconds.back() += seconds;

    report_errors(program.name, program.place());
    for (const Texture* output : outputs) look_for_non_finite(program, *output);
    reach(program.name);
}

void Monitor::reach(const std::string& point) {
    if (!point.empty()) shaderpack::add_once(points_, point);
    // Setup runs on the first frame only.
    if (!is_last_frame_ && !point.starts_with("setup")) return;
    for (std::size_t index = 0; index < probes_.size(); ++index) {
        if (probes_[index].after != point) continue;
        glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
        pictures_[index] = find_buffer_(probes_[index].buffer)->read();
    }
}

void Monitor::report_errors(const std::string& where, const Place& place) {
    for (const std::string& message : context_.take_errors()) {
        add_once(warning(Rule::GlError, place, Message("{}: {}", where, message)));
    }
}

// Only the first is worth reporting: everything that reads it goes bad too.
void Monitor::look_for_non_finite(const LinkedProgram& program, const Texture& output) {
    if (found_non_finite_ || !looks_for_non_finite_) return;
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    const auto found = search_.find(output);
    if (!found) return;
    found_non_finite_ = true;
    const std::string layer = output.size().z > 1 ? fmt::format(", {}", found->first.z) : "";
    warn(Rule::NonFiniteValue, program,
         Message("wrote {} to {} at pixel ({}, {}{}) on frame {}; {} in all",
                 found->is_nan ? "NaN" : "infinity", output.name(), found->first.x, found->first.y,
                 layer, frame_ + 1, count_of(found->count, "such pixel")),
         "pixels count from the bottom left, like gl_FragCoord");
}

void Monitor::warn(Rule rule, const LinkedProgram& program, const Message& message,
                   std::string help) {
    add_once(
        warning(rule, program.place(), Message("{} {}", program.name, message), std::move(help)));
}

void Monitor::add_once(Diagnostic diagnostic) {
    if (std::ranges::find(diagnostics_, diagnostic.message, &Diagnostic::message) ==
        diagnostics_.end()) {
        diagnostics_.push_back(std::move(diagnostic));
    }
}

void Monitor::finish(Rendering& rendering) {
    report_errors("ending the frame", {});
    for (std::size_t index = 0; index < probes_.size(); ++index) {
        if (!pictures_[index].pixels.empty()) continue;
        throw Failure("no pass called `{}` ran in this scene; the passes are {}",
                      probes_[index].after, list_in_words(points_, points_.size()));
    }
    rendering.pictures = std::move(pictures_);
    rendering.stats.passes = waited_;
    for (auto& [pass, seconds] : timings_) {
        // The first use of a program includes the rest of the driver's compiling.
        if (seconds.size() > 1) seconds.erase(seconds.begin());
        std::ranges::sort(seconds);
        rendering.times.push_back({pass, 1000 * seconds[(seconds.size() - 1) / 2]});
    }
}

}  // namespace shaderpack
