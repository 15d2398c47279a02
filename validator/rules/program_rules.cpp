#include "validator/rules/rules.h"

namespace shaderpack {

Hash ProgramFacts::hash() const {
    return directives.targets ? hash_of(std::span(directives.targets->buffers)) : 0;
}

void ProgramRules::check_stage(const Pack& /*pack*/, const Program& /*program*/,
                               const ParsedStage& /*stage*/, Diagnostics& /*diagnostics*/) {}

void ProgramRules::check_program(const ProgramContext& /*context*/, ProgramFacts& /*facts*/,
                                 Diagnostics& /*diagnostics*/) {}

void check_frame_rules(const FrameContext& /*frame*/, FrameDiagnostics& /*diagnostics*/) {}

}  // namespace shaderpack
