#pragma once

#include <vector>

#include "compiler/syntax/declaration.h"

namespace shaderpack {

/// Fills in `constant_ranges`, `constant_uses` and the shape hashes of a parsed declaration.
void find_shape(Declaration& declaration);

/// The declaration's tokens with each number outside its constant ranges made a `stand_in`.
std::vector<Symbol> shape_of(const Declaration& declaration);

/// One number for all those of its type. A number that a compiler could refuse by itself, and any
/// other token, stands for itself.
Symbol stand_in(Symbol token);

/// A token as Iris prints it: `1.0f` for `1f`, and `vec3` for `f32vec3`.
Symbol usual_spelling(Symbol token);

}  // namespace shaderpack
