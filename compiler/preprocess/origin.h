#pragma once

#include <cstdint>

#include "compiler/findings/diagnostic.h"
#include "compiler/preprocess/preprocessed.h"

namespace shaderpack {

/// Points `diagnostic` at where a token is spelt, and adds the macros that it came through.
void point_at(Diagnostic& diagnostic, Token token, const Preprocessed& stage,
              const SourceMap& sources);

/// The same for one of `stage.tokens`, adding the `#include` lines that lead to it as well.
void point_at_token(Diagnostic& diagnostic, std::uint32_t index, const Preprocessed& stage,
                    const SourceMap& sources);

/// The `#` and name of a directive.
Place place_of_directive(Location hash, const SourceMap& sources);

}  // namespace shaderpack
