#pragma once

#include "compiler/backend/dialect.h"

namespace shaderpack {

/// Whether a stage uses a name that it does not declare itself.
bool calls_built_in(Editor& editor, Symbol name);

/// Gives a stage, in glslang, what its `#extension` lines give it on the target's driver.
///
/// glslang has many extensions only in a later version. Most of those get stand-ins, so that the
/// stage keeps the rules of its own version. For the rest the version is raised, and what else of
/// that version the stage uses is refused here.
void adapt_extensions(Editor& editor, const Target& target, Purpose purpose);

}  // namespace shaderpack
