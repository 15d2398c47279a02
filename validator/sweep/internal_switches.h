#pragma once

#include <vector>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// The switches that Iris takes for options but that the author plainly did not mean as any: include
/// guards, macros that tell stages or dimensions apart, and macros derived from other options. No
/// menu or profile names them. Turning one off breaks most packs, and is not a fault.
std::vector<Symbol> internal_switches(const Pack& pack);

}  // namespace shaderpack
