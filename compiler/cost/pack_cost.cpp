#include "compiler/cost/pack_cost.h"

#include <set>

#include "compiler/cost/estimator.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

void note_failures(const BatchProgram& program, PackCost& cost) {
    const Program& listed = *program.use.program;
    const auto note = [&](std::size_t stage, const std::string& reason) {
        add_once(cost.not_priced, listed.stages[stage].file->source->path() + ": " + reason);
    };
    const auto note_error = [&](std::size_t stage) {
        cost.has_errors = true;
        note(stage, "its program does not compile; `shaderpack check` says why");
    };
    if (program.stages.empty()) note_error(listed.stages.size() - 1);
    for (std::size_t i = 0; i < program.stages.size(); ++i) {
        if (program.stages[i]->complaint.empty()) continue;
        const std::optional<Diagnostic> explained = explain_complaint(program, i);
        explained ? note(i, explained->message.text()) : note_error(i);
    }
}

}  // namespace

PackCost price_pack(const Plan& plan, Resolution screen, unsigned threads, Memo& memo) {
    const Project& project = plan.pack->project;
    PackCost cost{project.name + (project.version.empty() ? "" : " ") + project.version, screen};
    const std::vector<const Setup*> setups = distinct_setups(plan);
    SpirvBatch batch(setups, threads);
    batch.compile_optimized(batch.all(), memo);
    Estimator estimator(threads, memo);
    for (const Setup* setup : setups) {
        for (const Dimension& dimension : plan.dimensions)
            cost.frames.push_back(price_frame(batch, *setup, dimension, screen, &estimator));
    }
    for (const FrameCost& frame : cost.frames) {
        for (const PassCost& pass : frame.passes) {
            if (!pass.estimate.failure.empty())
                add_once(cost.not_priced, pass.program->stages.back().file->source->path() +
                                              ": its code is not in the estimate, since " +
                                              pass.estimate.failure);
        }
    }
    // Explaining a failure compiles its program again, and most profiles share it.
    std::set<std::pair<const GraphFile*, std::vector<const BatchStage*>>> noted;
    for (const BatchProgram& program : batch.programs()) {
        const Program& listed = *program.use.program;
        if (!listed.patches.empty() &&
            noted.emplace(listed.stages.back().file, program.stages).second)
            note_failures(program, cost);
    }
    return cost;
}

}  // namespace shaderpack
