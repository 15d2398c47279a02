#include "compiler/cost/frame_cost.h"

#include <algorithm>
#include <map>

#include "compiler/cost/estimator.h"
#include "compiler/cost/pass_buffers.h"
#include "compiler/frame/buffers.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Geometry keeps the order of its table, on either side of the deferred passes.
int place_in_frame(const Program& program, std::span<const FrameStep> steps) {
    const auto is_end_of_opaque = [](const FrameStep& each) {
        return std::holds_alternative<step::Mark>(each);
    };
    const bool is_late =
        program.draws_geometry &&
        std::ranges::any_of(steps.first(first_draw(program, steps)), is_end_of_opaque);
    return is_late ? 2 * int(Pass::Deferred) + 1 : 2 * int(program.pass);
}

ProgramUses uses_of(const BatchProgram& program) {
    ProgramUses uses{&program.directives};
    const auto add = [&](const std::string& name) {
        add_once(uses.samplers, Symbol::intern(name));
    };
    for (const BatchStage* stage : program.stages) {
        if (stage->module.empty()) {
            std::ranges::for_each(stage->outline.samplers, add);
            std::ranges::for_each(stage->outline.images, add);
        }
        std::ranges::for_each(stage->interface.samplers, add, &InterfaceVariable::name);
        std::ranges::for_each(stage->interface.images, add, &InterfaceVariable::name);
    }
    return uses;
}

Allocation describe_allocation(const PlannedBuffer& buffer, Resolution screen) {
    const auto [width, height, depth] = buffer.size(screen);
    const std::string layout =
        buffer.format != nullptr
            ? fmt::format("{}x{}{} {}{}{}", width, height,
                          depth > 1 ? fmt::format("x{}", depth) : "", buffer.format->name,
                          buffer.copies() > 1 ? ", 2 copies" : "",
                          buffer.has_mipmaps ? ", mipmaps" : "")
        : buffer.extents[0].relative
            ? fmt::format("{}x{}, {} bytes each", width, height, buffer.texel_bytes)
            : "storage buffer";
    return {buffer.name, layout, buffer.bytes(screen)};
}

PassCost count_pass(const BatchProgram& program) {
    const Program& listed = *program.use.program;
    PassCost pass{listed.name + (listed.is_compute() ? ".csh" : ""), &listed};
    pass.is_exact = !program.stages.empty();
    for (const BatchStage* stage : program.stages) {
        Counts counts{.fetches = static_cast<std::int64_t>(stage->outline.fetches)};
        if (stage->module.empty()) {
            pass.is_exact = false;
            for (const std::string& name : stage->outline.samplers) add_once(pass.samplers, name);
        } else {
            counts = count_code(stage->module);
            for (const InterfaceVariable& each : stage->interface.samplers)
                add_once(pass.samplers, each.name);
        }
        pass.stages.emplace_back(stage->stage, counts);
        pass.counts += counts;
    }
    std::sort(pass.samplers.begin(), pass.samplers.end());
    return pass;
}

std::vector<Feed> find_feeds(const std::vector<PassCost>& passes,
                             std::span<const PlannedBuffer> buffers) {
    std::map<std::string, std::vector<std::size_t>> writers;
    const auto note_writes = [&](std::size_t pass) {
        const Program& program = *passes[pass].program;
        for (const std::string& buffer : passes[pass].writes) {
            // A full-screen pass replaces a colour buffer; anything else may write only a part.
            const bool is_color =
                buffer.starts_with("colortex") || buffer.starts_with("shadowcolor");
            if (is_color && !program.draws_geometry && !program.is_compute())
                writers[buffer].clear();
            add_once(writers[buffer], pass);
        }
    };
    for (std::size_t pass = 0; pass < passes.size(); ++pass) note_writes(pass);
    std::erase_if(writers, [&](const auto& entry) {
        const PlannedBuffer* buffer = find_named(buffers, entry.first);
        return buffer == nullptr || buffer->is_cleared || buffer->format == &depth_format;
    });

    std::vector<Feed> feeds;
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
        for (const std::string& buffer : passes[pass].reads) {
            for (const std::size_t writer : writers[buffer])
                feeds.push_back({writer, pass, buffer});
        }
        note_writes(pass);
    }
    return feeds;
}

}  // namespace

Estimate FrameCost::estimate() const {
    Estimate total;
    for (const PassCost& pass : passes) {
        total.work += pass.estimate.work;
        total.guessed_milliseconds += pass.estimate.guessed_milliseconds;
    }
    return total;
}

Counts FrameCost::counts() const {
    Counts total;
    for (const PassCost& pass : passes) total += pass.counts;
    return total;
}

std::int64_t FrameCost::memory() const {
    std::int64_t bytes = 0;
    for (const Allocation& each : allocations) bytes += each.bytes;
    return bytes;
}

std::int64_t FrameCost::most_samplers() const {
    std::int64_t most = 0;
    for (const PassCost& pass : passes)
        most = std::max<std::int64_t>(most, std::ssize(pass.samplers));
    return most;
}

FrameCost price_frame(const SpirvBatch& batch, const Setup& setup, const Dimension& dimension,
                      Resolution screen, Estimator* estimator) {
    const std::span<const BatchProgram> programs = batch.frame(setup, dimension.folder);
    const ProgramSet& set = setup.folders.at(dimension.folder);
    std::vector<ProgramUses> uses;
    std::ranges::transform(programs, std::back_inserter(uses), uses_of);
    const FramePlan plan(setup.configuration, set, std::move(uses));
    const std::vector<FrameStep> steps = list_steps(plan);

    FrameCost frame{setup.label(), dimension.name};
    std::vector<const BatchProgram*> running;
    for (const PlannedPass& pass : plan.passes) {
        const BatchProgram& program = programs[pass.program - set.programs.data()];
        running.push_back(&program);
        find_buffers(frame.passes.emplace_back(count_pass(program)), program, plan, steps);
    }
    if (estimator != nullptr) estimator->estimate(plan, screen, running, frame.passes);
    std::ranges::stable_sort(frame.passes, {}, [&](const PassCost& pass) {
        return place_in_frame(*pass.program, steps);
    });

    const std::vector<PlannedBuffer> buffers = list_buffers(plan);
    frame.feeds = find_feeds(frame.passes, buffers);
    for (const PlannedBuffer& buffer : buffers)
        frame.allocations.push_back(describe_allocation(buffer, screen));
    if (plan.draws_shadows) {
        const auto size = describe_buffer(plan, {TextureId::Kind::ShadowDepth}).size(screen);
        frame.shadow_texels = std::int64_t{size[0]} * size[1];
    }
    return frame;
}

}  // namespace shaderpack
