#pragma once

#include <span>

#include "compiler/backend/whole_compile.h"
#include "compiler/pack/pack_outline.h"

namespace shaderpack {

/// Turns glslang's errors for one lowered program into diagnostics in plain words, at the author's
/// own lines. Errors that only echo an earlier one are left out.
Diagnostics describe_errors(std::span<const CompilerError> errors,
                            std::span<const StageTree> stages, const PackOutline& pack);

}  // namespace shaderpack
