#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {

void check_distant_programs(const FrameContext& frame, FrameDiagnostics& diagnostics) {
    const Program* water = frame.programs.find("dh_water");
    if (water == nullptr || water->patches.empty() || frame.programs.find("dh_terrain") != nullptr)
        return;
    diagnostics.emplace_back(
        water, error(Rule::MissingProgram, {water->stages.back().file->source->path()},
                     "Iris cannot load `dh_water` without `dh_terrain`",
                     "add `dh_terrain.vsh` and `dh_terrain.fsh` beside it"));
}

}  // namespace shaderpack
