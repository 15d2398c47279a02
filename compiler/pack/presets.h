#pragma once

#include <string>
#include <vector>

#include "compiler/pack/profiles.h"
#include "compiler/pack/project.h"

namespace shaderpack {

/// From the pack's root, with no `/` at its end.
std::string presets_folder(const Project& project);

/// `files` and the presets, whose folder can lie outside the pack. Throws `Failure` for a faulty
/// shaderpack.toml.
PackFiles with_preset_files(PackFiles files);

/// Reads the project's folder of presets (`profiles` by default) and adds them to `profiles`, in
/// menu order. Each sets every option that any of them sets. Names and values that the pack does
/// not offer are errors. Throws `Failure` if a file is not a preset at all.
void add_presets(std::vector<Profile>& profiles, const Properties& raw, const Project& project,
                 const PackFiles& files, const Options& options, SourceMap& sources,
                 Diagnostics& diagnostics);

/// What follows the `=` of a profile's line.
std::string profile_words(const Profile& profile, const Options& options);

/// The `profile.*` line that gives a profile to the game, without a line ending.
std::string profile_line(const Profile& profile, const Options& options);

}  // namespace shaderpack
