#pragma once

#include "compiler/lower/editor.h"

namespace shaderpack {

/// Judges the qualifiers that mean nothing where they stand, such as `flat` on a uniform, about
/// which glslang, Mesa and NVIDIA's driver all differ. Each is refused if the target refuses it,
/// and is then removed, so that glslang has no say.
void judge_stray_qualifiers(Editor& editor, const Target& target);

}  // namespace shaderpack
