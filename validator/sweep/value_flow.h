#pragma once

#include <vector>

#include "validator/sweep/observation.h"

namespace shaderpack {

/// The macros, options among them, whose exact value could matter to this run and not just its
/// type: those that reach an array's size, an index or another constant range, directly or through
/// constants; those that size a buffer; those that are pasted; and in properties, all outside
/// custom uniforms.
std::vector<Symbol> value_sensitive_macros(const Observation& observation);

}  // namespace shaderpack
