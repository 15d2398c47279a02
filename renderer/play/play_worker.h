#pragma once

#include <iosfwd>

#include "renderer/play/playtester.h"

/// A `Playtester` in another process. NVIDIA's driver finishes compiling a program at its first
/// draw, and stops every other thread of the process meanwhile.
namespace shaderpack {

/// The only argument of a process that is to call `serve_plays`.
inline constexpr std::string_view play_worker_argument = "--play-worker";

/// Whether threads will not do, for this driver and `-j`.
bool needs_workers(const Driver& driver, unsigned threads_asked_for);

/// As `options.workers` says. Null if it does not start, or finds another driver. The pack's files
/// and the link workers stay with this process, which the worker asks for them.
std::unique_ptr<Tester> start_play_worker(const PlayOptions& options, bool has_live_numbers);

/// Makes the options again from `PlayWorkers::briefing`, with these last words for the time limit.
using Debriefing =
    std::function<PlayOptions(std::string briefing, std::function<void(const Diagnostic&)>)>;

/// Answers the process that started this one, until it goes. False if there is no driver.
bool serve_plays(std::istream& requests, std::ostream& answers, const Debriefing& open);

}  // namespace shaderpack
