#pragma once

#include <cstdint>

#include "compiler/spirv/module.h"

namespace shaderpack {

/// Static counts: code in a loop counts once, and both sides of a branch count.
struct Counts {
    std::int64_t instructions = 0;  ///< Not labels, declarations or hints of structure.
    std::int64_t fetches = 0;       ///< Samples, gathers, texel fetches and image loads.
    std::int64_t loops = 0;

    Counts& operator+=(const Counts& other);
    bool operator==(const Counts&) const = default;
};

Counts count_code(const Words& optimized);

}  // namespace shaderpack
