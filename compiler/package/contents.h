#pragma once

#include <string>
#include <vector>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// What goes into a pack's zip.
struct Contents {
    PackFiles files;
    std::vector<std::string>
        left_out;             ///< Files under `shaders/` that do not, each with the reason.
    Diagnostics diagnostics;  ///< An error for each of those that the pack needs.
};

/// Whether a path from the pack's root is a licence, notice, credits or readme file there.
bool is_legal_or_readme(std::string_view path);

/// Whether one part of a path is what an editor or a system leaves behind, such as a backup.
bool is_litter(std::string_view part);

/// Takes `shaders/`, the licence and readme and the project's `ship` list, less its `exclude` list,
/// dotfiles, editors' litter and anything that a link reaches outside the pack. The presets become
/// `profile.*` lines at the end of shaders.properties.
Contents choose_contents(const Pack& pack);

/// `requested`, or by default dist/<name>-<version>[-<variant>].zip. Throws `Failure` for a place
/// where the zip would replace or become part of its own sources.
std::filesystem::path zip_destination(const Pack& pack, const std::string& requested,
                                      const std::string& variant = {});

}  // namespace shaderpack
