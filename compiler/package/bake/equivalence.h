#pragma once

#include <string>

#include "compiler/pack/configuration.h"

namespace shaderpack {

/// The first way in which a baked pack differs from its source, or nothing. It compares programs,
/// directives, properties and what each stage gives to the compiler: on the source's own
/// installation, on every other target of Iris, and with every mod and an older game.
std::string find_difference(const Configuration& source, const PackFiles& baked, unsigned threads);

}  // namespace shaderpack
