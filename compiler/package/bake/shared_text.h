#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/source/pack_files.h"

namespace shaderpack {

/// One file that the loader starts from, with its includes pasted.
struct BakedSource {
    std::string path;
    std::vector<std::string> passages;
};

/// Adds the sources to `files`. A run of passages that comes often enough to be worth a file goes
/// into `shaders/shared/` and is included, so pasting gives each source back exactly.
void add_sources(std::span<const BakedSource> sources, PackFiles& files);

}  // namespace shaderpack
