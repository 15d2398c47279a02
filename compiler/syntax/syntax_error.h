#pragma once

#include "compiler/findings/diagnostic.h"
#include "compiler/preprocess/preprocessed.h"
#include "compiler/syntax/syntax_store.h"

namespace shaderpack {

/// Words the parser's error in a declaration that has not been rewritten.
Diagnostic describe_syntax_error(const Item& item, const Preprocessed& stage, Keywords keywords,
                                 const SourceMap& sources);

}  // namespace shaderpack
