#include "compiler/frame/shadow_culling.h"

#include <cmath>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool seems_to_voxelize(const FramePlan& plan) {
    const Program* program = plan.programs.resolve("shadow_solid");
    const PlannedPass* pass = program != nullptr ? plan.find(*program) : nullptr;
    const auto is_image = [&](Symbol name) {
        const BuiltinSampler* builtin = builtin_sampler(name);
        return builtin != nullptr ? builtin->is_image
                                  : find_named(std::span(plan.configuration.properties.images),
                                               name.text()) != nullptr;
    };
    return pass != nullptr &&
           (std::ranges::count(program->stages, Stage::Geometry, &ProgramStage::stage) > 0 ||
            std::ranges::any_of(pass->uses.samplers, is_image));
}

}  // namespace

ShadowCulling::ShadowCulling(const FramePlan& plan) {
    const std::string_view mode = plan.configuration.properties.text("shadow.culling");
    const bool has_safe_zone = mode == "reversed" || mode == "safe_zone";
    keeps_only_casters = has_safe_zone || parse_flag(mode).value_or(!seems_to_voxelize(plan));
    double factor = plan.directives.number("shadowDistanceRenderMul", -1);
    if (has_safe_zone && factor < 0) factor = 1;
    safe_zone = has_safe_zone ? plan.directives.number("voxelDistance", 0) * factor : -1;
    reach = factor < 0 ? INFINITY : plan.directives.number("shadowDistance", 160) * factor;
}

}  // namespace shaderpack
