#pragma once

#include <string>
#include <vector>

#include "compiler/package/bake/residue.h"

namespace shaderpack {

/// Prints GLSL without its comments, but for the parts of them that the loader reads. The text
/// comes in passages: whole lines, cut wherever that splits neither a comment nor the call of a
/// macro.
std::vector<std::string> print_source(const Residue& residue, const MacroOwners& owners,
                                      const Options& options, const Settings& settings);

}  // namespace shaderpack
