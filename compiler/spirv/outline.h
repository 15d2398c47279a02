#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// What the tree of a stage in Vulkan form tells without compiling it. Optimising can only take
/// away from the lists and the count of fetches.
struct StageOutline {
    std::vector<Symbol> functions;
    std::vector<std::string> samplers;
    std::vector<std::string> images;
    std::vector<std::string> outputs;  ///< In the order of their declarations.
    /// The text of each uniform's initial value, which SPIR-V for Vulkan cannot hold.
    std::map<std::string, std::string> initial_values;
    /// These two are with every call replaced by the largest function of its name.
    std::uint64_t fetches = 0;
    std::uint64_t tokens = 0;
};

StageOutline outline_of(const StageTree& tree);

}  // namespace shaderpack
