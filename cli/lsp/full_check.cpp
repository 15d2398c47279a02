#include "cli/lsp/full_check.h"

#include <algorithm>

#include "cli/plans.h"
#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "validator/check.h"

namespace shaderpack::lsp {
namespace {

/// The game may be running beside the editor.
constexpr unsigned most_check_threads = 4;

}  // namespace

std::vector<Finding> check_fully(const Revision& revision, ProofLog& proofs,
                                 const std::stop_token& stop) {
    const Policy policy(revision.pack, revision.arguments.baseline);
    const unsigned threads = std::min(thread_count(0), most_check_threads);
    Plans others;
    std::vector<const Plan*> plans = {&revision.plan};
    for (const Environment& target : std::span(revision.targets).subspan(1))
        plans.push_back(
            &others.add(revision.pack.files, target, revision.arguments.selection, threads));
    CheckOptions options;
    options.threads = threads;
    options.proofs = &proofs;
    options.progress = [&](std::size_t, std::size_t) {
        if (stop.stop_requested()) throw Failure("a newer edit has replaced this one");
    };
    return policy.apply(check(plans, options)).findings;
}

}  // namespace shaderpack::lsp
