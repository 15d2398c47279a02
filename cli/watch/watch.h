#pragma once

#include "cli/pack_arguments.h"
#include "compiler/package/snapshot.h"

namespace shaderpack {

/// The pack, and the settings and baseline files that the arguments name. Throws `Failure`.
WatchedPaths watched_paths(const PackArguments& arguments);

/// Calls `run` now and after each change, whether or not it fails. `pause` waits between looks at
/// the files, and ends the watch by returning false. Returns the last run's status.
ExitStatus watch(const WatchedPaths& paths, const Command::Action& run, const Console& console,
                 const std::function<bool()>& pause);

/// Gives `--watch` to a command whose `run` is already set. `paths` is called after parsing.
void add_watch(Command& command, std::function<WatchedPaths()> paths);

}  // namespace shaderpack
