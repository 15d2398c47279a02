#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "renderer/profile/waste_finders.h"

namespace shaderpack {
namespace {

constexpr unsigned every_channel = 15;

PassAccess access_of(std::span<const StageTree> lowered, const FramePlan& plan,
                     const PlannedPass& pass) {
    using dataflow::Op;
    PassAccess access{.has_other_effects = pass.program->draws_geometry};
    const auto texture = [&](Symbol name) { return plan.bind(pass, name).texture; };
    dataflow::Graph graph;
    try {
        graph = dataflow::trace_program(lowered);
    } catch (const Failure&) {
        // `FrameProfile` says so if it runs. It may do anything with what it names.
        for (const Symbol name : pass.uses.samplers)
            access.channels_read[texture(name)] = every_channel;
        access.has_other_effects = true;
    }
    const std::vector<bool> live = find_live(graph);
    for (dataflow::Id id = 0; id < live.size(); ++id) {
        const dataflow::Operation& operation = graph[id];
        if (live[id] && operation.op == Op::Texel) {
            const bool is_gathered = operation.operands[1] != dataflow::undefined;
            access.channels_read[texture(graph[operation.operands[0]].name)] |=
                is_gathered ? every_channel : 1U << static_cast<unsigned>(operation.number);
        } else if (live[id] && operation.op == Op::Store) {
            access.has_other_effects |= !operation.name;
            if (operation.name) add_once(access.images_written, texture(operation.name));
            if (operation.number != 0 && operation.name)
                access.channels_read[texture(operation.name)] = every_channel;
        }
    }
    return access;
}

}  // namespace

std::vector<Waste> find_waste(Meter& meter, const FrameProfile& profile) {
    PackPrograms& programs = meter.session.programs();
    WasteSearch search{programs, meter.count(), profile, programs.configuration().pack->sources};
    const std::vector<PlannedPass>& passes = programs.plan().passes;
    std::vector<std::vector<StageTree>> lowered;
    for (const PlannedPass& pass : passes) {
        lowered.push_back(programs.lowered({pass, pass.program->patches.front()}));
        search.accesses[&pass];
    }
    parallel_for(passes.size(), 0, [&](std::size_t index, unsigned) {
        search.accesses.at(&passes[index]) =
            access_of(lowered[index], programs.plan(), passes[index]);
    });

    find_repeated_work(search);
    find_unused_results(search);
    find_wide_formats(search, meter);
    std::erase_if(search.found, [&](const Waste& waste) {
        return waste.milliseconds < least_waste * profile.milliseconds;
    });
    std::ranges::stable_sort(search.found, std::greater(), &Waste::milliseconds);
    return std::move(search.found);
}

}  // namespace shaderpack
