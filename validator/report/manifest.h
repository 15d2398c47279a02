#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/spirv/linked_batch.h"

namespace shaderpack {

struct ManifestEntry {
    const BatchProgram* program;
    const SpirvProgram* linked;
    std::vector<std::string> files;  ///< One for each stage; empty where none was written.
};

/// The JSON that tells a host how to feed the programs of one profile in one dimension.
std::string manifest_text(const std::string& profile, const std::string& dimension,
                          std::span<const ManifestEntry> entries);

}  // namespace shaderpack
