#pragma once

#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// Where an error at `name` comes only of a `#version` line without `compatibility`, says so and
/// offers the word. All such errors of a pack then share a cause. So do those of old GLSL in
/// stages that mean to be core, which get no fix.
void blame_missing_profile(Diagnostic& diagnostic, const StageTree& tree, Symbol name,
                           const SourceMap& sources);

}  // namespace shaderpack
