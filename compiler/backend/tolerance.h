#pragma once

#include <string_view>

#include "compiler/backend/glslang.h"
#include "compiler/pack/target.h"

/// The errors of glslang's that a driver does not share, and after which glslang carries on
/// soundly.
namespace shaderpack {

/// The constructs that the target accepts, as far as they apply to this stage.
Constructs tolerated_in(const StageTree& tree, const Target& target, int written_version);

/// Whether the driver accepts what glslang has refused.
bool is_tolerated(const GlslangError& error, Constructs tolerated);

/// Whether a log has a warning about something that the driver refuses.
bool has_fatal_warning(std::string_view log, Constructs tolerated);

/// Whether it is about `||`, `&&` or `!` on vectors.
bool is_vector_logic(const GlslangError& error);

/// Whether the driver accepts it, and glslang has mistyped the rest of its statement.
bool excuses_statement(const GlslangError& error, Constructs tolerated);

}  // namespace shaderpack
