#pragma once

#include <cstdint>

#include "compiler/backend/whole_compile.h"

namespace shaderpack {

/// The token that an error is about. glslang reports where its parser stood, which for a call or a
/// declaration is past the name.
std::uint32_t anchor(const Declaration& declaration, const CompilerError& error);

/// The statement around a token; for one that holds others, only its head.
TokenRange statement_around(const Declaration& declaration, std::uint32_t token);

}  // namespace shaderpack
