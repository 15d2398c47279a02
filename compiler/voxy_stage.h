#pragma once

#include "compiler/frontend.h"

namespace shaderpack {

/// Gives a preprocessed stage of one of Voxy's programs its tree. In the vertex stage's, what
/// voxy.json lists comes first, with `void` for each uniform's type.
void parse_voxy_stage(ParsedStage& parsed, const Program& program, const ProgramStage& stage,
                      SyntaxStore& store, const SourceMap& sources);

}  // namespace shaderpack
