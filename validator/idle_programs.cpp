#include "validator/idle_programs.h"

#include <algorithm>

#include "compiler/frame/frame_plan.h"

namespace shaderpack {
namespace {

bool needs_shadow_map(const Program& program, const Loader& loader) {
    if (program.pass == Pass::ShadowComposite) return true;
    // Terrain's programs are built in any case, and so are a mod's.
    return program.pass == Pass::Shadow && !loader.can(Capability::CompilesIdleShadows) &&
           std::ranges::all_of(program.patches, [](const Patch& patch) {
               return patch.family == Patch::Family::Vanilla && !patch.has(Patch::Colorwheel);
           });
}

bool may_have_shadow_map(const Configuration& configuration, const ProgramSet& set,
                         const ResultOf& result_of) {
    if (configuration.properties.flag("shadow.enabled") == true) return true;
    return std::ranges::any_of(set.programs, [&](const Program& program) {
        if (!can_ask_for_shadow_map(program)) return false;
        const auto result = result_of(program);
        return !result || !result->facts.is_complete ||
               std::ranges::any_of(result->facts.samplers, names_shadow_map, &UniformFact::name);
    });
}

/// Null if it is compiled.
const char* why_idle(const Configuration& configuration, const ProgramSet& set,
                     const Program& program, const ResultOf& result_of) {
    const Loader& loader = configuration.pack->environment.loader();
    if (!loader.can(Capability::SkipsIdlePrograms)) return nullptr;
    if (program.pass == Pass::Final && set.find("final") == nullptr)
        return "there is no `final.fsh`";
    if (program.name.starts_with("dh_") && set.find("dh_terrain") == nullptr)
        return "there is no `dh_terrain`";
    if (needs_shadow_map(program, loader) && !may_have_shadow_map(configuration, set, result_of))
        return "nothing reads a shadow map";
    return nullptr;
}

}  // namespace

ResultOf results_under(ProgramChecker& checker, const Configuration& configuration,
                       const Settings& settings) {
    return [&](const Program& other) {
        return other.is_incomplete() ? nullptr
                                     : checker.check(configuration, settings, other).result;
    };
}

Diagnostics soften_if_idle(Diagnostics diagnostics, const Configuration& configuration,
                           const ProgramSet& set, const Program& program,
                           const ResultOf& result_of) {
    const char* reason =
        has_errors(diagnostics) ? why_idle(configuration, set, program, result_of) : nullptr;
    if (reason == nullptr) return diagnostics;
    for (Diagnostic& diagnostic : diagnostics) {
        // Directives are read from every program.
        if (diagnostic.severity != Severity::Error || diagnostic.rule == Rule::InvalidDirective)
            continue;
        diagnostic.severity = Severity::Warning;
        diagnostic.help +=
            fmt::format("{}Iris does not compile this program while {}, so the pack still loads",
                        diagnostic.help.empty() ? "" : "; ", reason);
    }
    return diagnostics;
}

}  // namespace shaderpack
