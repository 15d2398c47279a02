#pragma once

#include <string>
#include <vector>

#include "compiler/source/pack_files.h"

namespace shaderpack {

inline constexpr const char* project_file = "shaderpack.toml";
/// The baseline that applies without being named. Both stand beside `shaders/`.
inline constexpr const char* baseline_file = "shaderpack-baseline.json";

/// A pack's optional shaderpack.toml.
struct Project {
    std::string name;                  ///< By default that of the pack's folder or zip.
    std::string version;               ///< May be empty.
    std::string presets;               ///< A folder, from the pack's root; empty if none was named.
    std::vector<std::string> targets;  ///< What `check` and `build` cover without `--target`.
    std::vector<std::string> ship;     ///< Further files and folders for the zip.
    std::vector<std::string> exclude;  ///< Files and folders to leave out of it.
};

/// Throws `Failure` if the file is there and malformed.
Project read_project(const PackFiles& files);

}  // namespace shaderpack
