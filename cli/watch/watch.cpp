#include "cli/watch/watch.h"

#include <chrono>
#include <memory>
#include <optional>
#include <ostream>
#include <thread>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

// Polling also works on shared and network folders, which send no notice of a change.
constexpr std::chrono::milliseconds poll_interval{100};

/// Waits until the files differ from `seen` and have stopped changing, so that a save in several
/// steps, or of several files, is one change.
std::optional<Snapshot> await_change(const WatchedPaths& paths, const Snapshot& seen,
                                     const std::function<bool()>& pause) {
    Snapshot previous = seen;
    while (pause()) {
        Snapshot now = take_snapshot(paths);
        if (now != seen && now == previous) return now;
        previous = std::move(now);
    }
    return std::nullopt;
}

}  // namespace

WatchedPaths watched_paths(const PackArguments& arguments) {
    if (arguments.baseline.write)
        throw Failure("--write-baseline with --watch would excuse each new mistake as it is saved");
    return {arguments.path, {arguments.selection.settings_file, arguments.baseline.file}};
}

ExitStatus watch(const WatchedPaths& paths, const Command::Action& run, const Console& console,
                 const std::function<bool()>& pause) {
    // Each snapshot comes before its run, so that a save during the run is not missed.
    Snapshot seen = take_snapshot(paths);
    while (true) {
        const ExitStatus status = run_reporting_failure(run, console);
        if (!console.out) return status;
        console.remark("watching for changes; Ctrl+C stops");
        std::optional<Snapshot> next = await_change(paths, seen, pause);
        if (!next) return status;
        console.remark("");
        console.remark("changed: " + list_in_words(changes_between(seen, *next), 3));
        seen = std::move(*next);
    }
}

void add_watch(Command& command, std::function<WatchedPaths()> paths) {
    const auto is_watching = std::make_shared<bool>();
    command.flag("--watch", *is_watching, "Run again whenever the pack changes");
    command.run = [is_watching, paths = std::move(paths),
                   run = std::move(command.run)](const Console& console) {
        if (!*is_watching) return run(console);
        const WatchedPaths watched = paths();
        // A path that is no pack at the start is a slip to report, not something to wait for.
        PackFiles::open(watched.pack);
        return watch(watched, run, console, [start = std::filesystem::current_path()] {
            std::this_thread::sleep_for(poll_interval);
            // A folder that was deleted and made again is another one, under the same name.
            std::error_code missing;
            std::filesystem::current_path(start, missing);
            return true;
        });
    };
}

}  // namespace shaderpack
