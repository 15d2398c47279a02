#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/pack/profiles.h"
#include "compiler/pack/project.h"

namespace shaderpack {

/// From the pack's root, with no `/` at its end.
std::string presets_folder(const Project& project);

/// The text of each preset, by file name. The folder can lie outside the pack.
std::map<std::string, std::string> read_presets(const Project& project, const PackFiles& files);

/// Reads the project's folder of presets (`profiles` by default) and adds them to `profiles`, in
/// menu order. Names and values that the pack does not offer are errors. Throws `Failure` if a file
/// is not a preset at all.
void add_presets(std::vector<Profile>& profiles, const Project& project, const PackFiles& files,
                 const Options& options, SourceMap& sources, Diagnostics& diagnostics);

/// The `profile.*` line that gives a profile to the game, without a line ending.
std::string profile_line(const Profile& profile, const Options& options);

}  // namespace shaderpack
