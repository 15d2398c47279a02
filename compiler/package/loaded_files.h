#pragma once

#include <set>
#include <string>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// The paths of the files that a loader or a mod reads, under any settings and installation.
struct LoadedFiles {
    explicit LoadedFiles(const Pack& pack);

    /// The programs, properties and textures, and what those include.
    std::set<std::string, std::less<>> needed;
    /// Labels, and the programs of mods that are not installed. The pack loads without them.
    std::set<std::string, std::less<>> optional;

    bool has(std::string_view path) const {
        return needed.contains(path) || optional.contains(path);
    }
};

}  // namespace shaderpack
