#pragma once

#include <string>
#include <vector>

#include "compiler/pack/pack.h"

namespace shaderpack {

inline constexpr const char* shader_properties_path = "shaders/shaders.properties";

/// What goes into a pack's zip.
struct Contents {
    PackFiles files;
    /// Those of them that no loader reads, so that an author can see what else players get.
    std::vector<std::string> extras;
    /// The files and folders that would go in but for some reason, each with that reason.
    std::vector<std::string> left_out;
    Diagnostics diagnostics;  ///< An error for each such file that the pack needs.
    /// Entries of `exclude` that cover no file, and so may be misspelt.
    std::vector<std::string> idle_exclusions;
};

/// Adds the folders of licences and what `ship` lists, which opening a folder does not look at.
void add_files_to_ship(PackFiles& files, const Project& project);

/// Takes `shaders/`, the notices beside it and the project's `ship` list, less its `exclude` list
/// and what file_kinds.h speaks against. A link is judged by where it leads too. The presets become
/// `profile.*` lines at the end of shaders.properties. Throws `Failure` for a faulty list.
Contents choose_contents(const Pack& pack);

/// Opens a zip that was made of `source` as the game would. Throws `Failure` if that fails, or
/// meets an error that the source does not have.
void require_loadable(const std::filesystem::path& zip, const Pack& source);

}  // namespace shaderpack
