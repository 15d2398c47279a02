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

/// Takes `shaders/`, the licence and readme and the project's `ship` list, less its `exclude` list,
/// dotfiles, editors' litter and anything that a link reaches outside the pack. The presets become
/// `profile.*` lines at the end of shaders.properties.
Contents choose_contents(const Pack& pack);

/// `requested`, or by default dist/<name>-<version>[-<variant>].zip. Throws `Failure` for a place
/// where the zip would replace or become part of its own sources.
std::filesystem::path zip_destination(const Pack& pack, const std::string& requested,
                                      const std::string& variant = {});

}  // namespace shaderpack
