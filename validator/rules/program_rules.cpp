#include "validator/rules/rules.h"

namespace shaderpack {

void ProgramRules::check_stage(const Pack& /*pack*/, const Program& /*program*/,
                               const ParsedStage& /*stage*/, Diagnostics& /*diagnostics*/) {}

void ProgramRules::check_program(const ProgramContext& /*context*/, ProgramFacts& /*facts*/,
                                 Diagnostics& /*diagnostics*/) {}

void check_frame_rules(const FrameContext& /*frame*/, FrameDiagnostics& /*diagnostics*/) {}

}  // namespace shaderpack
