#pragma once

#include <memory>
#include <vector>

#include "validator/sweep/option_space.h"

namespace shaderpack {

/// A way through a chain of conditions: a branch that is taken, or the last of a chain with no
/// `#else` that is not.
struct Branch {
    const Step* step;
    bool taken;

    auto operator<=>(const Branch&) const = default;
};

struct BranchSolutions {
    struct Solution {
        Branch branch;
        /// From the starting settings; few, but not always the fewest.
        std::vector<Change> changes;
    };
    std::vector<Solution> solutions;  ///< In the order of the text.
    bool is_complete = true;          ///< False if the conditions were too entangled to finish.
};

/// Preprocesses a file under all settings at once, following each macro's definitions as functions
/// of the options, and so finds settings for every branch that any can reach.
BranchSolutions solve_branches(const LexedFile& file,
                               const std::shared_ptr<const Predefined>& predefined,
                               const OptionSpace& space, const Settings& start);

}  // namespace shaderpack
