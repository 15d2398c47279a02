#include "validator/check.h"

#include <deque>
#include <mutex>

#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "validator/coverage.h"
#include "validator/findings.h"
#include "validator/program_checker.h"

namespace shaderpack {
namespace {

using Results = std::map<const Program*, std::shared_ptr<const ProgramResult>>;

Results check_programs(std::span<const Plan* const> plans, const CheckOptions& options) {
    std::vector<const Setup*> setups;
    for (const Plan* plan : plans) {
        for (const Setup& setup : plan->setups) setups.push_back(&setup);
    }
    const auto groups = group_programs(setups);
    ProofLog proofs;
    std::deque<ProgramChecker> checkers;
    while (checkers.size() < std::min<std::size_t>(thread_count(options.threads), groups.size()))
        checkers.emplace_back(proofs);

    Results results;
    std::mutex mutex;
    std::size_t done = 0;
    parallel_for(groups.size(), options.threads, [&](std::size_t group, unsigned thread) {
        Results own;
        for (const ProgramUse& use : groups[group]) {
            if (!use.program->is_incomplete())
                own[use.program] = checkers[thread].check(use.setup->configuration, *use.program);
        }
        checkers[thread].end_group();
        const std::lock_guard lock(mutex);
        results.merge(own);
        if (options.progress) options.progress(++done, groups.size());
    });
    return results;
}

void check_frame(const Sighting& where, const ProgramSet& set, const Results& results,
                 const ProgramCheck& further, Findings& findings) {
    std::vector<const ProgramFacts*> facts;
    for (const Program& program : set.programs) {
        const auto result = results.find(&program);
        facts.push_back(result != results.end() ? &result->second->facts : nullptr);
        if (result != results.end())
            findings.add(result->second->diagnostics,
                         {where.plan, where.setup, where.folder, &program});
        if (further && result != results.end() && !has_errors(result->second->diagnostics))
            findings.add(further(where.setup->configuration, program),
                         {where.plan, where.setup, where.folder, &program});
    }
    FrameDiagnostics diagnostics;
    check_frame_rules({where.setup->configuration, set, facts}, diagnostics);
    for (const auto& [program, diagnostic] : diagnostics)
        findings.add({diagnostic}, {where.plan, where.setup, where.folder, program});
}

}  // namespace

Report check(std::span<const Plan* const> plans, const CheckOptions& options) {
    const Results results = check_programs(plans, options);
    Findings findings;
    for (const Plan* plan : plans) {
        Diagnostics of_pack = plan->pack->diagnostics;
        check_pack_rules(*plan->pack, of_pack);
        findings.add(of_pack, {plan});
        for (const Setup& setup : plan->setups) {
            Diagnostics of_setup = setup.configuration.diagnostics;
            check_configuration_rules(setup.configuration, of_setup);
            check_id_map_rules(*plan->pack, setup.configuration.settings, of_setup);
            findings.add(of_setup, {plan, &setup});
            for (const auto& [folder, set] : setup.folders)
                check_frame({plan, &setup, &folder}, set, results, options.further, findings);
        }
    }
    return {findings.finish(), describe_coverage(plans)};
}

}  // namespace shaderpack
