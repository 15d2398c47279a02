#include "validator/check.h"

#include <algorithm>
#include <mutex>

#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "validator/cache/program_cache.h"
#include "validator/coverage.h"
#include "validator/fixes.h"
#include "validator/idle_programs.h"
#include "validator/reduce.h"
#include "validator/sweep/sweep.h"

namespace shaderpack {
namespace {

/// Runs a group of rules for each setup, but again only where the options that it read differ.
void check_setups(
    const Plan& plan, Source source, Findings& findings,
    const std::function<std::vector<Symbol>(const Configuration&, Diagnostics&)>& run_rules) {
    struct Run {
        const Settings* settings;
        std::vector<Symbol> options;
        Diagnostics diagnostics;
    };
    std::vector<Run> runs;
    for (const Setup& setup : plan.setups) {
        const Settings& settings = setup.configuration.settings;
        auto same = std::find_if(runs.begin(), runs.end(), [&](const Run& run) {
            return agree_on(*run.settings, settings, run.options);
        });
        if (same == runs.end()) {
            same = runs.insert(same, {&settings});
            same->options = run_rules(setup.configuration, same->diagnostics);
        }
        findings.add(same->diagnostics, {.plan = &plan, .setup = &setup, .source = source});
    }
}

void check_outside_programs(const Plan& plan, Findings& findings) {
    Diagnostics of_pack = plan.pack->diagnostics;
    check_pack_rules(*plan.pack, of_pack);
    findings.add(of_pack, {&plan});
    check_setups(plan, Source::Properties, findings,
                 [](const Configuration& configuration, Diagnostics& diagnostics) {
                     diagnostics = configuration.diagnostics;
                     check_configuration_rules(configuration, diagnostics);
                     return configuration.options_read;
                 });
    check_setups(plan, Source::IdMaps, findings,
                 [](const Configuration& configuration, Diagnostics& diagnostics) {
                     return check_id_map_rules(*configuration.pack, configuration.settings,
                                               diagnostics);
                 });
}

/// The rules outside programs run alongside them, as further jobs.
ProgramOutcomes check_programs(std::span<const Plan* const> plans,
                               std::span<ProgramChecker> checkers, const CheckOptions& options,
                               Findings& findings) {
    std::vector<const Setup*> setups;
    for (const Plan* plan : plans) {
        for (const Setup& setup : plan->setups) setups.push_back(&setup);
    }
    const auto groups = group_programs(setups);
    const std::size_t jobs = plans.size() + groups.size();
    std::optional<ProgramCache> cache;
    if (options.cache) cache.emplace(*options.cache, plans);
    ProgramOutcomes recalled = cache ? cache->recall() : ProgramOutcomes();
    ProgramOutcomes outcomes;
    std::mutex mutex;
    std::size_t done = 0;
    parallel_for(jobs, checkers.size(), [&](std::size_t job, unsigned thread) {
        Findings own_findings;
        ProgramOutcomes own;
        if (job < plans.size()) {
            check_outside_programs(*plans[job], own_findings);
        } else {
            for (const auto& [setup, folder, program] : groups[job - plans.size()]) {
                if (program->is_incomplete() || recalled.contains(program)) continue;
                CheckedProgram checked = checkers[thread].check(
                    setup->configuration, setup->configuration.settings, *program);
                own[program] = {checked.result, std::move(checked.of_directives)};
            }
            checkers[thread].end_group();
        }
        const std::lock_guard lock(mutex);
        outcomes.merge(own);
        findings.merge(std::move(own_findings));
        options.hooks.advance(++done, jobs);
    });
    const bool has_news = !outcomes.empty();
    outcomes.merge(recalled);
    if (cache && has_news) cache->keep(outcomes);
    return outcomes;
}

void check_frame(Sighting where, const ProgramSet& set, const ProgramOutcomes& outcomes,
                 const ProgramCheck& further, Findings& findings) {
    const Configuration& configuration = where.setup->configuration;
    const ResultOf result_of = [&](const Program& other) {
        const auto found = outcomes.find(&other);
        return found != outcomes.end() ? found->second.result : nullptr;
    };
    std::vector<const ProgramFacts*> facts;
    for (const Program& program : set.programs) {
        const auto found = outcomes.find(&program);
        facts.push_back(found != outcomes.end() ? &found->second.result->facts : nullptr);
        if (found == outcomes.end()) continue;
        const Sighting in_program{where.plan, where.setup, where.folder, &program, Source::Program};
        findings.add(soften_if_idle(found->second.result->diagnostics, configuration, set, program,
                                    result_of),
                     in_program);
        findings.add(found->second.of_directives, in_program);
        if (further) {
            findings.add(further(configuration, program, found->second.result->diagnostics),
                         {where.plan, where.setup, where.folder, &program});
        }
    }
    FrameDiagnostics diagnostics;
    check_frame_rules({configuration, set, facts}, diagnostics);
    for (const auto& [program, diagnostic] : diagnostics)
        findings.add(diagnostic, {where.plan, where.setup, where.folder, program, Source::Frame});
}

}  // namespace

void CheckHooks::advance(std::size_t done, std::size_t total) const {
    if (stop.stop_requested()) throw Failure("the check was cancelled");
    if (progress) progress(done, total);
}

Report check(std::span<const Plan* const> all_plans, const CheckOptions& options) {
    ProofLog own_proofs;
    ProofLog& proofs = options.hooks.proofs != nullptr ? *options.hooks.proofs : own_proofs;
    std::vector<ProgramChecker> checkers;
    while (checkers.size() < thread_count(options.threads))
        checkers.emplace_back(proofs, options.sweep != SweepDepth::None);

    Findings findings;
    std::vector<const Plan*> plans;
    for (const Plan* plan : all_plans) {
        if (plan->pack->unsupported) {
            findings.add(*plan->pack->unsupported, {plan});
        } else {
            plans.push_back(plan);
        }
    }
    const ProgramOutcomes outcomes = check_programs(plans, checkers, options, findings);
    for (const Plan* plan : plans) {
        for (const Setup& setup : plan->setups) {
            for (const auto& [folder, set] : setup.folders)
                check_frame({plan, &setup, &folder}, set, outcomes, options.hooks.further,
                            findings);
        }
    }
    std::set<std::string> swept_programs;
    std::optional<SweepCoverage> swept;
    if (options.sweep != SweepDepth::None && !plans.empty())
        swept = sweep(plans, options, checkers, findings, swept_programs);
    reduce_triggers(findings, checkers);

    Report report{findings.finish(), describe_coverage(plans, swept_programs)};
    for (const Plan* plan : all_plans)
        add_once(report.coverage.targets, plan->pack->environment.target.name);
    report.coverage.sweep = std::move(swept);
    for (Finding& finding : report.findings) complete_fix(finding.fix, *all_plans.front()->pack);
    return report;
}

}  // namespace shaderpack
