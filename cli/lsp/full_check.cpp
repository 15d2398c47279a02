#include "cli/lsp/full_check.h"

#include <algorithm>

#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"

namespace shaderpack::lsp {
namespace {

/// The game may be running beside the editor.
constexpr unsigned most_check_threads = 4;

}  // namespace

std::vector<Finding> check_fully(const Revision& revision, ProofLog& proofs,
                                 const std::stop_token& stop) {
    const Policy policy(revision.pack, revision.arguments.baseline);
    std::deque<Pack> other_packs;
    std::deque<Plan> other_plans;
    std::vector<const Plan*> plans = {&revision.plan};
    for (const Environment& target : std::span(revision.targets).subspan(1)) {
        const Pack& pack = other_packs.emplace_back(revision.pack.files, target);
        plans.push_back(&other_plans.emplace_back(make_plan(pack, revision.arguments.selection)));
    }
    CheckOptions options;
    options.threads = std::min(thread_count(0), most_check_threads);
    options.proofs = &proofs;
    options.progress = [&](std::size_t, std::size_t) {
        if (stop.stop_requested()) throw Failure("a newer edit has replaced this one");
    };
    return policy.apply(check(plans, options)).findings;
}

}  // namespace shaderpack::lsp
