#pragma once

#include <string_view>

#include "compiler/backend/glslang.h"
#include "compiler/pack/target.h"

/// The errors of glslang's that a driver does not share, and after which glslang carries on
/// soundly.
namespace shaderpack {

/// Adds a made-up extension for each such construct that the target accepts in this stage. Being in
/// the header, they reach every excerpt and every key made from the stage.
void mark_tolerances(StageTree& tree, const Target& target);

/// Whether `text`, which starts with a stage's header, was marked for the construct.
bool tolerates(std::string_view text, Construct construct);

/// Whether the driver accepts what glslang has refused in `text`; for the linker that is empty.
bool is_tolerated(const GlslangError& error, std::string_view text);

/// Whether it is about `||`, `&&` or `!` on vectors, which leaves the rest of its statement
/// mistyped.
bool is_vector_logic(const GlslangError& error);

}  // namespace shaderpack
