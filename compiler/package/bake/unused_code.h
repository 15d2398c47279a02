#pragma once

#include "compiler/package/bake/residue.h"
#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// Cuts out the text of each function that could be removed, and names those pieces after it.
/// `tree` is the same stage as one installation parses it.
void mark_functions(Residue& residue, const StageTree& tree);

/// Removes the marked functions and the macros that nothing names in any branch, and the conditions
/// that are then empty.
void remove_unused(Residue& residue);

}  // namespace shaderpack
