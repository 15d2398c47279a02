#include "compiler/cost/estimator.h"

#include <cereal/types/array.hpp>

#include "compiler/cost/pass_model.h"
#include "compiler/frame/buffers.h"
#include "compiler/source/bytes.h"
#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Of all that a `PassModel` reads.
LastingKey key_of(const BatchProgram& program, const TypicalFrame& frame, const PlannedPass& pass) {
    const PassLoad load = frame.geometry_of(pass);
    const auto groups = pass.work_groups({frame.screen.width, frame.screen.height}, {1, 1, 1});
    LastingKey key = LastingKey::of(
        "estimate", frame.key(), pass.program->pass, groups, pass.indirect.has_value(),
        pass.directives().find("workGroups") != nullptr, std::ssize(pass.targets),
        fmt::format("{} {} {} {} {} {}", load.draws, load.vertices, load.fragments,
                    pass.viewport.scale, pass.viewport.x, pass.viewport.y));
    const auto add = [&](TextureId id) {
        key.add(id.kind, contains(pass.mipmapped, id));
        if (!id.is_the_packs()) return;
        const PlannedBuffer buffer = describe_buffer(frame.plan, id);
        key.add(buffer.size(frame.screen), buffer.texel_bytes);
    };
    std::ranges::for_each(pass.targets, add);
    std::ranges::for_each(pass.mipmapped, add);
    for (const step::Draw* draw : frame.draws_of(pass)) key.add(draw->rule.geometry);
    if (pass.program->pass == Pass::Shadow) add({TextureId::Kind::ShadowDepth});
    for (const BatchStage* stage : program.stages) {
        key.add(stage->key);
        for (const auto* names : {&stage->outline.samplers, &stage->outline.images}) {
            for (const std::string& name : *names)
                add(frame.plan.bind(pass, Symbol::intern(name)).texture);
        }
    }
    return key;
}

Estimate estimate_pass(Frontend& frontend, const Configuration& configuration,
                       const TypicalFrame& frame, const PlannedPass& pass) {
    const Program& program = *pass.program;
    Diagnostics reported_by_check;
    const std::vector<StageTree> lowered =
        frontend.lower(frontend.parse(configuration, program), configuration, program,
                       program.patches.front(), reported_by_check);
    frontend.forget_stages();
    try {
        const PassModel model(lowered, frame, pass);
        const PassLoad& load = model.predicted_load;
        return {model.overhead(load) + model.work_of_code(load, model.predicted.runs),
                model.work_of_code(load, model.predicted.guessed_runs).milliseconds()};
    } catch (const Failure& limit) {
        return {.failure = limit.what()};
    }
}

}  // namespace

Estimator::Estimator(unsigned threads, Memo& memo)
    : frontends_(thread_count(threads)), memo_(memo) {}

void Estimator::estimate(const FramePlan& plan, Resolution screen,
                         std::span<const BatchProgram* const> programs,
                         std::span<PassCost> passes) {
    if (programs.empty()) return;
    const Configuration& configuration = programs.front()->use.setup->configuration;
    const TypicalFrame frame(plan, configuration.settings, screen);
    parallel_for(passes.size(), frontends_.size(), [&](std::size_t index, unsigned thread) {
        const BatchProgram& program = *programs[index];
        const PlannedPass& pass = plan.passes[index];
        if (program.stages.empty() ||
            (pass.program->draws_geometry && frame.geometry_of(pass).draws == 0))
            return;
        Estimate& estimate = passes[index].estimate;
        const LastingKey key = key_of(program, frame, pass);
        if (const std::string* known = memo_.find(key))
            return from_bytes(*known, estimate.work.amounts, estimate.guessed_milliseconds,
                              estimate.failure);
        estimate = estimate_pass(frontends_[thread], configuration, frame, pass);
        memo_.add(key,
                  to_bytes(estimate.work.amounts, estimate.guessed_milliseconds, estimate.failure));
    });
}

}  // namespace shaderpack
