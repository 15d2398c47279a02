#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/pack/configuration.h"

namespace shaderpack {

struct BakedPack {
    PackFiles files;
    /// The text of all programs with their includes pasted, before and after.
    std::uint64_t source_bytes = 0;
    std::uint64_t baked_bytes = 0;
    std::vector<std::string> remarks;
};

/// Freezes a pack that has no errors at one set of settings. `contents` is what an ordinary build
/// would ship. Throws `Failure` if the result would not behave as the source does.
BakedPack bake(const Configuration& configuration, const PackFiles& contents, unsigned threads);

}  // namespace shaderpack
