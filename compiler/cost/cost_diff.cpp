#include "compiler/cost/cost_diff.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool costs_the_same(const PassCost& a, const PassCost& b) {
    return a.counts == b.counts && a.samplers == b.samplers && a.reads == b.reads &&
           a.writes == b.writes && a.estimate.work == b.estimate.work;
}

FrameChange compare_frames(const FrameCost& before, const FrameCost& after) {
    FrameChange change{&before, &after};
    for (const PassCost& pass : after.passes) {
        const PassCost* old = find_named(std::span(before.passes), pass.name);
        if (old == nullptr || !costs_the_same(*old, pass)) change.passes.push_back({old, &pass});
    }
    for (const PassCost& old : before.passes) {
        if (find_named(std::span(after.passes), old.name) == nullptr)
            change.passes.push_back({&old, nullptr});
    }
    for (const Allocation& each : after.allocations) {
        const Allocation* old = find_named(std::span(before.allocations), each.name);
        if (old == nullptr || old->bytes != each.bytes || old->layout != each.layout)
            change.allocations.push_back({old != nullptr ? *old : Allocation{each.name}, each});
    }
    for (const Allocation& old : before.allocations) {
        if (find_named(std::span(after.allocations), old.name) == nullptr)
            change.allocations.push_back({old, {old.name}});
    }
    return change;
}

bool has_one_profile(const PackCost& cost) {
    return cost.frames.front().profile == cost.frames.back().profile;
}

}  // namespace

CostDiff compare_costs(const PackCost& before, const PackCost& after) {
    CostDiff diff{before.name, after.name, before.screen};
    const bool any_profile = has_one_profile(before) || has_one_profile(after);
    for (const FrameCost& old : before.frames) {
        for (const FrameCost& frame : after.frames) {
            if (old.dimension == frame.dimension && (any_profile || old.profile == frame.profile))
                diff.frames.push_back(compare_frames(old, frame));
        }
    }
    for (const PackCost* side : {&before, &after}) {
        for (const FrameCost& frame : side->frames) {
            const auto has_it = [&](const FrameChange& each) {
                return each.before == &frame || each.after == &frame;
            };
            if (std::none_of(diff.frames.begin(), diff.frames.end(), has_it))
                diff.remarks.push_back(fmt::format("only {} has {} in {}", side->name,
                                                   frame.profile, frame.dimension));
        }
        for (const std::string& line : side->not_priced)
            add_once(diff.remarks, "not priced: " + line);
    }
    return diff;
}

}  // namespace shaderpack
