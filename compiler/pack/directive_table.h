#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/preprocess/symbol.h"

namespace shaderpack {

/// The name of a `const` that Iris reads.
struct DirectiveName {
    Symbol written;
    std::string current;    ///< As `ConstDirective::name`.
    std::string_view type;  ///< In GLSL.

    /// Its value is the name of a texture format.
    bool is_format() const { return current.ends_with("Format"); }
};

std::span<const DirectiveName> directive_names();

/// Null if Iris reads no `const` of this name.
const DirectiveName* find_directive_name(Symbol written);

}  // namespace shaderpack
