#include "compiler/cost/frame_cost.h"

#include <algorithm>
#include <map>

#include "compiler/cost/memory.h"
#include "compiler/cost/pass_buffers.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

int place_in_frame(const Program& program) {
    return is_drawn_late(program) ? 2 * int(Pass::Deferred) + 1 : 2 * int(program.pass);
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

bool outlasts_frame(const std::string& buffer, const Directives& directives,
                    const ShaderProperties& properties) {
    if (const CustomImage* image = find_named(std::span(properties.images), buffer))
        return !image->clear;
    return buffer.starts_with("bufferObject.") || !directives.flag(buffer + "Clear", true);
}

std::vector<Feed> find_feeds(const std::vector<PassCost>& passes, const Directives& directives,
                             const ShaderProperties& properties) {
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
        return !outlasts_frame(entry.first, directives, properties);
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

Directives pack_directives(std::span<const BatchProgram> programs, const ProgramSet& set) {
    Directives directives;
    for (const Program* program : directive_order(set))
        directives.add(programs[program - set.programs.data()].directives);
    return directives;
}

}  // namespace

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
                      Resolution screen) {
    const std::span<const BatchProgram> programs = batch.frame(setup, dimension.folder);
    std::vector<const BatchProgram*> running;
    for (const BatchProgram& program : programs) {
        if (!program.use.program->patches.empty()) running.push_back(&program);
    }
    std::stable_sort(running.begin(), running.end(),
                     [](const BatchProgram* a, const BatchProgram* b) {
                         return place_in_frame(*a->use.program) < place_in_frame(*b->use.program);
                     });

    FrameCost frame{setup.label(), dimension.name};
    for (const BatchProgram* program : running) {
        PassCost pass = count_pass(*program);
        find_buffers(pass, *program, frame.passes);
        frame.passes.push_back(std::move(pass));
    }
    // Without a shadow map Iris runs none of the passes that draw it.
    if (!has_shadow_map(frame.passes, setup.configuration.properties)) {
        std::erase_if(frame.passes, [](const PassCost& pass) {
            return pass.program->pass == Pass::Shadow ||
                   pass.program->pass == Pass::ShadowComposite;
        });
    }
    const Directives directives = pack_directives(programs, setup.folders.at(dimension.folder));
    frame.feeds = find_feeds(frame.passes, directives, setup.configuration.properties);
    add_memory(frame, programs, directives, setup.configuration, screen);
    return frame;
}

}  // namespace shaderpack
