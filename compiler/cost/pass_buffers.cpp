#include "compiler/cost/pass_buffers.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// The depth buffer that a program draws to, and the copies that are taken of it later.
std::vector<TextureId> depths_written(const Program& program, std::span<const FrameStep> steps) {
    const std::size_t first = first_draw(program, steps);
    const auto& draw = std::get<step::Draw>(steps[first]);
    if ((draw.rule.flags & DrawRule::WritesDepth) == 0) return {};
    std::vector<TextureId> depths = {draw.depth()};
    for (const FrameStep& later : steps.subspan(first)) {
        const auto* copy = std::get_if<step::Copy>(&later);
        if (copy != nullptr && copy->from == draw.depth()) depths.push_back(copy->to);
    }
    return depths;
}

}  // namespace

bool comes_before(const std::string& a, const std::string& b) {
    const auto key = [](std::string_view name) {
        return std::tuple(name.substr(0, name.find_last_not_of("0123456789") + 1), name.size(),
                          name);
    };
    return key(a) < key(b);
}

std::size_t first_draw(const Program& program, std::span<const FrameStep> steps) {
    const auto find = [&](std::string_view name) -> std::size_t {
        return std::ranges::find_if(steps,
                                    [&](const FrameStep& each) {
                                        const auto* draw = std::get_if<step::Draw>(&each);
                                        return draw != nullptr && draw->draw->program == name;
                                    }) -
               steps.begin();
    };
    if (const std::size_t own = find(program.name); own < steps.size()) return own;
    return find(program.pass == Pass::Shadow      ? "shadow_entities"
                : program.name.starts_with("dh_") ? "dh_terrain"
                                                  : "gbuffers_entities");
}

void find_buffers(PassCost& cost, const BatchProgram& program, const FramePlan& plan,
                  std::span<const FrameStep> steps) {
    using Kind = TextureId::Kind;
    const PlannedPass& pass = *plan.find(*cost.program);
    const auto add = [&](TextureId buffer, bool reads, bool writes) {
        const bool can_change =
            buffer.is_the_packs() && buffer.kind != Kind::Custom && buffer.kind != Kind::Noise;
        if (!can_change && buffer.kind != Kind::Screen) return;
        if (reads) add_once(cost.reads, plan.name_of(buffer));
        if (writes) add_once(cost.writes, plan.name_of(buffer));
    };
    const auto add_image = [&](const std::string& name, bool reads, bool writes) {
        const Binding binding = plan.bind(pass, Symbol::intern(name));
        if (binding.gap == Binding::Gap::None) add(binding.texture, reads, writes);
    };

    for (const std::string& name : cost.samplers)
        add(plan.bind(pass, Symbol::intern(name)).texture, true, false);
    for (const TextureId target : pass.targets) add(target, false, true);
    if (pass.program->draws_geometry) {
        for (const TextureId depth : depths_written(*pass.program, steps)) add(depth, false, true);
    }
    for (const BatchStage* stage : program.stages) {
        if (stage->module.empty()) {
            for (const std::string& image : stage->outline.images) add_image(image, true, true);
        }
        for (const InterfaceVariable& image : stage->interface.images)
            add_image(image.name, image.is_read, image.is_written);
        for (const InterfaceVariable& buffer : stage->interface.buffers) {
            if (buffer.type == "storage")
                add({Kind::Storage, static_cast<int>(buffer.declared.value_or(0))}, buffer.is_read,
                    buffer.is_written);
        }
    }
    std::ranges::sort(cost.reads, comes_before);
    std::ranges::sort(cost.writes, comes_before);
}

}  // namespace shaderpack
