#pragma once

#include <vector>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// The switches that Iris takes for options but that the author did not mean as any. They are on by
/// default, no menu or profile names them, and either the menu hides them, or they are include
/// guards or tell stages apart. Turning one off breaks most packs, and is not a fault.
std::vector<Symbol> internal_switches(const Pack& pack);

}  // namespace shaderpack
