#include "compiler/cost/estimator.h"

#include "compiler/cost/pass_model.h"
#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"

namespace shaderpack {

Estimator::Estimator(unsigned threads) : frontends_(thread_count(threads)) {}

void Estimator::estimate(const Configuration& configuration, const FramePlan& plan,
                         Resolution screen, std::span<PassCost> passes) {
    const TypicalFrame frame(plan, screen);
    parallel_for(passes.size(), frontends_.size(), [&](std::size_t index, unsigned thread) {
        passes[index].estimate =
            estimate_pass(frontends_[thread], configuration, frame, plan.passes[index]);
        frontends_[thread].forget_stages();
    });
}

Estimate Estimator::estimate_pass(Frontend& frontend, const Configuration& configuration,
                                  const TypicalFrame& frame, const PlannedPass& pass) {
    const Program& program = *pass.program;
    if (program.is_incomplete() || (program.draws_geometry && frame.geometry_of(pass).draws == 0))
        return {};
    Diagnostics reported_by_check;
    const std::vector<StageTree> lowered =
        frontend.lower(frontend.parse(configuration, program), configuration, program,
                       program.patches.front(), reported_by_check);
    if (lowered.empty()) return {};
    try {
        const PassModel model(lowered, frame, pass);
        const PassLoad& load = model.predicted_load;
        return {load, model.overhead(load) + model.work_of_code(load, model.predicted.runs),
                model.work_of_code(load, model.predicted.guessed_runs).milliseconds()};
    } catch (const Failure& limit) {
        return {.failure = limit.what()};
    }
}

}  // namespace shaderpack
