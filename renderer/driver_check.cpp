#include "renderer/driver_check.h"

#include <fmt/core.h>

#include "compiler/source/crash_report.h"
#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"
#include "renderer/pipeline/driver_compiler.h"

namespace shaderpack {

void fit_to_driver(Environment& environment, const Driver& driver) {
    Target& target = environment.target;
    if (target.name != "iris") {
        std::erase_if(target.extensions,
                      [&](const std::string& name) { return !contains(driver.extensions, name); });
        return;
    }
    target.extensions = driver.extensions;
    for (const char* vendor : {"NVIDIA", "AMD", "ATI", "INTEL", "MESA"}) {
        if (to_upper(driver.vendor).starts_with(vendor)) target.vendor = vendor;
    }
}

Diagnostics DriverCheck::check(const Configuration& configuration, const Program& program,
                               const Diagnostics& found) {
    const std::optional<Diagnostics> refusals = ask(configuration, program);
    if (!refusals) return {};
    if (!has_errors(found)) return *refusals;
    Diagnostics notes;
    for (const Diagnostic& ours : found) {
        // The loader counts these itself, after the driver has linked the program.
        if (!refusals->empty() || ours.severity != Severity::Error ||
            ours.rule == Rule::TooManySamplers)
            continue;
        notes.push_back(
            note(Rule::DriverAccepts, ours.place,
                 Message("the installed driver accepts what is an error on the target: {}",
                         ours.message)));
    }
    return notes;
}

std::optional<Diagnostics> DriverCheck::ask(const Configuration& configuration,
                                            const Program& program) {
    const Activity activity(fmt::format("the driver compiled {}", program.name));
    const ParsedProgram parsed = frontend_.parse(configuration, program);
    if (std::ranges::any_of(parsed,
                            [](const auto& stage) { return has_errors(stage->diagnostics); }))
        return std::nullopt;
    for (const Patch& patch : program.patches) {
        Diagnostics reported_elsewhere;
        const auto lowered =
            frontend_.lower(parsed, configuration, program, patch, reported_elsewhere);
        if (lowered.empty()) return std::nullopt;
        // A fault is placed in the files of the first program that has it, so the name is in the
        // key.
        std::vector<Hash> key = {hash_of(program.name)};
        for (const StageTree& stage : lowered) key.push_back(stage.hash());
        const auto [verdict, is_new] = verdicts_.try_emplace(key);
        try {
            if (is_new) link_on_driver(program, lowered, configuration.pack->sources);
        } catch (const LoadError& refused) {
            verdict->second = refused.diagnostics;
        }
        if (!verdict->second.empty()) return verdict->second;
    }
    return Diagnostics();
}

}  // namespace shaderpack
