#pragma once

#include <cstdint>
#include <vector>

#include "compiler/preprocess/symbol.h"

namespace shaderpack {

/// The names that a change gives another meaning, and those that what it changes depends on.
struct NameFootprint {
    std::vector<Symbol> changes;
    std::vector<Symbol> reads;
};

/// All that one change of one option does to a program. Two changes whose footprints do not meet
/// cannot make an error together that neither makes alone.
struct Footprint {
    /// A stretch of a stage's statements, counted in the gaps between them. An insertion is one
    /// gap.
    struct Stretch {
        std::uint32_t stage;
        std::uint32_t first;
        std::uint32_t last;
    };

    /// For what cannot be bounded, such as a syntax error or a new `#version`.
    bool is_everything = false;
    NameFootprint macros;
    NameFootprint code;
    std::vector<Stretch> stretches;

    /// Call once it is filled in.
    void sort();
};

bool meet(const Footprint& a, const Footprint& b);

}  // namespace shaderpack
