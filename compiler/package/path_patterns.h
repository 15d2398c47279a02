#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/pack/project.h"

namespace shaderpack {

/// An entry of `ship` or `exclude`: a path from the pack's root, in which `*` and `?` stand for
/// characters of one name and `**` for any number of folders.
struct PathPattern {
    /// How many parts the longest start of `path` that matches has; 0 if none does. A folder that
    /// matches covers all that is in it.
    std::size_t matched_parts(std::string_view path) const;
    bool covers(std::string_view path) const { return matched_parts(path) > 0; }
    /// The parts before the first wildcard.
    std::string fixed_start() const;

    std::string written;
    std::vector<std::string> parts;
};

using PathPatterns = std::vector<PathPattern>;

/// These two throw `Failure` for an entry that leaves the pack.
PathPatterns ship_patterns(const Project& project);
/// A lone name with a wildcard, such as `*.psd`, is looked for in every folder.
PathPatterns exclude_patterns(const Project& project);

bool any_covers(const PathPatterns& patterns, std::string_view path);

}  // namespace shaderpack
