#include <set>

#include "compiler/frame/buffers.h"
#include "compiler/source/text.h"
#include "renderer/profile/waste_finders.h"

namespace shaderpack {
namespace {

const PlannedPass* pass_of(const FrameStep& each) {
    if (const auto* run = std::get_if<step::Run>(&each)) return run->pass;
    const auto* draw = std::get_if<step::Draw>(&each);
    return draw != nullptr && draw->is_on ? draw->pass : nullptr;
}

/// Tells which writes nothing can read, in any scene.
class ResultUse {
public:
    explicit ResultUse(const WasteSearch& search)
        : search_(search), plan_(search.programs.plan()), steps_(search.programs.steps()) {}

    bool is_used(const PlannedPass& writer, TextureId buffer) const {
        if (!buffer.is_color() && buffer.kind != TextureId::Kind::StorageImage) return true;
        for (std::size_t at = 0; at < steps_.size(); ++at) {
            if (pass_of(steps_[at]) == &writer && is_read_after(at, buffer)) return true;
        }
        return false;
    }

    bool is_used(const PlannedPass& pass) const {
        const PassAccess& access = search_.accesses.at(&pass);
        const auto is_read = [&](TextureId buffer) { return is_used(pass, buffer); };
        return access.has_other_effects || std::ranges::any_of(pass.targets, is_read) ||
               std::ranges::any_of(access.images_written, is_read) ||
               std::ranges::any_of(pass.mipmapped, is_read);
    }

private:
    bool is_read_after(std::size_t first, TextureId buffer) const {
        const bool is_followed = takes_turns(buffer);
        const bool is_cleared = describe_buffer(plan_, buffer).is_cleared;
        for (std::size_t ahead = 1; ahead <= steps_.size(); ++ahead) {
            const FrameStep& next = steps_[(first + ahead) % steps_.size()];
            const auto* copy = std::get_if<step::Copy>(&next);
            const auto* clear = std::get_if<step::Clear>(&next);
            const PlannedPass* pass = pass_of(next);
            if (copy != nullptr && copy->from == buffer) return true;
            if (pass != nullptr && search_.accesses.at(pass).channels_read.contains(buffer))
                return true;
            const bool is_replaced =
                pass != nullptr ? !pass->program->draws_geometry && contains(pass->targets, buffer)
                                : clear != nullptr && clear->kind == buffer.kind && is_cleared;
            if (is_followed && is_replaced) return false;
        }
        return false;
    }

    /// Whether each full-screen write of a buffer is whole, and is what the next pass finds.
    /// Otherwise an older one can show through from the buffer's other side.
    bool takes_turns(TextureId buffer) const {
        const auto is_flipped = [&](const FlipOverride& flip) {
            return flip.buffer == buffer.index;
        };
        if (buffer.kind != TextureId::Kind::Color ||
            std::ranges::any_of(plan_.configuration.properties.flips, is_flipped))
            return false;
        return std::ranges::all_of(search_.counter.counted(), [&](const CountedProgram* counted) {
            const PlannedPass& pass = counted->program->pass;
            if (pass.program->draws_geometry || !contains(pass.targets, buffer)) return true;
            const auto [width, height, depth] =
                describe_buffer(plan_, buffer).size(search_.counter.frame().screen);
            const auto is_discard = [&](dataflow::Id id) {
                return counted->model->graph[id].op == dataflow::Op::Keep;
            };
            return counted->model && !pass.blend.value_or(Blend()) &&
                   counted->load.fragments >= 1.0 * width * height &&
                   std::ranges::none_of(counted->model->graph.effects, is_discard);
        });
    }

    const WasteSearch& search_;
    const FramePlan& plan_;
    std::span<const FrameStep> steps_;
};

/// Writing one output, and computing what only it needs.
Work work_for_output(const CountedProgram& counted, std::size_t location) {
    const std::vector<bool> without = find_live(counted.model->graph, location);
    Work work =
        counted.model->work_of_writing(counted.program->pass.targets[location], counted.load);
    for (dataflow::Id id = 0; id < without.size(); ++id) {
        if (!without[id]) work += counted.work_of(id);
    }
    return work;
}

SourceLine line_of_targets(const PlannedPass& pass) {
    if (pass.uses.directives == nullptr || !pass.uses.directives->targets)
        return {pass.program->stages.back().file->source->path()};
    const Place& place = pass.uses.directives->targets->place;
    return {place.file, place.line};
}

}  // namespace

void find_unused_results(WasteSearch& search) {
    const ResultUse use(search);
    std::set<const PlannedPass*> unused;
    // What only an unused pass reads is unused too.
    for (std::size_t known = SIZE_MAX; std::exchange(known, unused.size()) != unused.size();) {
        for (auto& [pass, access] : search.accesses) {
            if (!use.is_used(*pass) && unused.insert(pass).second) access.channels_read.clear();
        }
    }
    std::map<TextureId, Waste> outputs;
    for (const CountedProgram* counted : search.counter.counted()) {
        const PlannedPass& pass = counted->program->pass;
        const PassProfile* timed = search.profile.find(*counted);
        if (timed == nullptr || counted->program->is_stand_in) continue;
        if (unused.contains(&pass)) {
            search.found.push_back({Waste::Kind::UnusedPass,
                                    timed->pace() * counted->work().milliseconds(),
                                    timed->name,
                                    {{line_of_targets(pass)}},
                                    {timed->name}});
            continue;
        }
        const std::size_t written =
            std::min(pass.targets.size(), counted->model->graph.outputs.size());
        // A program has at least one target, and one of shadows has two unless it says otherwise.
        for (std::size_t location = 0; location < written && pass.targets.size() > 1; ++location) {
            const TextureId target = pass.targets[location];
            if (use.is_used(pass, target)) continue;
            Waste& waste =
                outputs.try_emplace(target, Waste{Waste::Kind::UnusedOutput}).first->second;
            waste.milliseconds +=
                timed->pace() * work_for_output(*counted, location).milliseconds();
            waste.subject = search.programs.plan().name_of(target);
            if (const SourceLine line = line_of_targets(pass); !contains(waste.lines, line))
                waste.lines.push_back({line});
            add_once(waste.passes, timed->name);
        }
    }
    for (auto& [target, waste] : outputs) search.found.push_back(std::move(waste));
}

}  // namespace shaderpack
