#pragma once

#include "compiler/lower/editor.h"

namespace shaderpack {

/// glslang has no subroutines. This turns each subroutine type into a function with that signature,
/// and each call through a subroutine uniform into a call to it, which keeps the types checked.
void replace_subroutines(Editor& editor);

}  // namespace shaderpack
