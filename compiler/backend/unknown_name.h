#pragma once

#include "compiler/pack/pack_outline.h"
#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// Adds the likeliest reason why the name at `site` is not known there: it is declared later, in
/// another scope or in a branch that is off; it is one of the loader's; or it is misspelt.
void explain_unknown_name(Diagnostic& diagnostic, const StageTree& tree, Site site,
                          const PackOutline& pack);

}  // namespace shaderpack
