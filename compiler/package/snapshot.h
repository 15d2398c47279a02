#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "compiler/source/file_stamp.h"

namespace shaderpack {

/// What a command reads and writes. Paths that are empty or name no file do no harm.
struct WatchedPaths {
    std::filesystem::path pack;
    std::vector<std::string> inputs;   ///< Files that it reads besides the pack's.
    std::vector<std::string> outputs;  ///< Never counted as a change.
};

/// By path from the pack's root, or as given for a file outside it.
using Snapshot = std::map<std::string, FileStamp>;

/// Covers `shaders/`, the project file, baseline, licence, presets, scenes and `ship` list, less
/// dotfiles and editors' litter. What cannot be read just now is left out.
Snapshot take_snapshot(const WatchedPaths& paths);

/// The files that were added, removed or written.
std::vector<std::string> changes_between(const Snapshot& before, const Snapshot& after);

}  // namespace shaderpack
