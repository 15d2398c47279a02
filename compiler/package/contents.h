#pragma once

#include <string>
#include <vector>

#include "compiler/pack/pack.h"

namespace shaderpack {

inline constexpr const char* shader_properties_path = "shaders/shaders.properties";

/// What goes into a pack's zip.
struct Contents {
    PackFiles files;
    /// The files that would go in but for some reason, each with that reason.
    std::vector<std::string> left_out;
    Diagnostics diagnostics;  ///< An error for each such file that the pack needs.
    /// Entries of `exclude` that cover no file, and so may be misspelt.
    std::vector<std::string> idle_exclusions;
};

/// Whether a path from the pack's root is a licence, notice, credits or readme file there.
bool is_legal_or_readme(std::string_view path);

/// Whether one part of a path is what an editor or a system leaves behind, such as a backup.
bool is_litter(std::string_view part);

/// Takes `shaders/`, the licence and readme and the project's `ship` list, less its `exclude` list,
/// dotfiles, editors' litter and anything that a link reaches outside the pack. The presets become
/// `profile.*` lines at the end of shaders.properties.
Contents choose_contents(const Pack& pack);

}  // namespace shaderpack
