#include "validator/report/cost_report.h"
#include "validator/report/cost_words.h"
#include "validator/report/json.h"

namespace shaderpack {
namespace {

Json with_counts(Json object, const Counts& counts) {
    object["instructions"] = counts.instructions;
    object["fetches"] = counts.fetches;
    object["loops"] = counts.loops;
    return object;
}

Json estimate_json(const Estimate& estimate) {
    return {{"ms", estimate.milliseconds()},
            {"guessed_ms", estimate.guessed_milliseconds},
            {"work", work_json(estimate.work)}};
}

Json pass_json(const PassCost* pass) {
    if (pass == nullptr) return nullptr;
    Json object = with_counts({{"name", pass->name}, {"estimate", estimate_json(pass->estimate)}},
                              pass->counts);
    object["samplers"] = pass->samplers;
    object["reads"] = pass->reads;
    object["writes"] = pass->writes;
    object["exact"] = pass->is_exact;
    Json& stages = object["stages"] = Json::array();
    for (const auto& [stage, counts] : pass->stages)
        stages.push_back(with_counts({{"stage", info(stage).name}}, counts));
    return object;
}

Json allocation_json(const Allocation& allocation) {
    if (allocation.layout.empty()) return nullptr;
    return {{"name", allocation.name}, {"layout", allocation.layout}, {"bytes", allocation.bytes}};
}

Json with_totals(Json object, const FrameCost& frame) {
    object["estimate"] = estimate_json(frame.estimate());
    object = with_counts(std::move(object), frame.counts());
    object["most_samplers"] = frame.most_samplers();
    object["memory_bytes"] = frame.memory();
    object["shadow_texels"] = frame.shadow_texels;
    return object;
}

Json frame_json(const FrameCost& frame, const FrameCost& yardstick) {
    Json passes = Json::array();
    Json memory = Json::array();
    Json feeds = Json::array();
    const double total = frame.estimate().milliseconds();
    for (const PassCost& pass : frame.passes)
        passes.emplace_back(pass_json(&pass))["estimate"]["share"] =
            total > 0 ? pass.estimate.milliseconds() / total : 0;
    for (const Allocation& each : frame.allocations) memory.push_back(allocation_json(each));
    for (const Feed& feed : frame.feeds) {
        feeds.push_back({{"from", frame.passes[feed.from].name},
                         {"to", frame.passes[feed.to].name},
                         {"buffer", feed.buffer},
                         {"from_last_frame", feed.is_from_last_frame()}});
    }
    Json object = with_totals({{"name", frame.dimension}}, frame);
    const double usual = yardstick.estimate().milliseconds();
    object["estimate"]["relative"] = usual > 0 ? Json(total / usual) : Json();
    object["passes"] = std::move(passes);
    object["memory"] = std::move(memory);
    object["feeds"] = std::move(feeds);
    return object;
}

Json change_json(const FrameChange& change) {
    Json passes = Json::array();
    Json memory = Json::array();
    for (const PassChange& pass : change.passes)
        passes.push_back({{"name", pass.name()},
                          {"before", pass_json(pass.before)},
                          {"after", pass_json(pass.after)}});
    for (const auto& [before, after] : change.allocations)
        memory.push_back({{"name", after.name},
                          {"before", allocation_json(before)},
                          {"after", allocation_json(after)}});
    return {{"dimension", change.after->dimension},
            {"before", with_totals({{"profile", change.before->profile}}, *change.before)},
            {"after", with_totals({{"profile", change.after->profile}}, *change.after)},
            {"passes", std::move(passes)},
            {"memory", std::move(memory)}};
}

Json heading(Resolution screen) {
    return {{"note", cost_note(screen)},
            {"resolution", {{"width", screen.width}, {"height", screen.height}}}};
}

}  // namespace

Json work_json(const Work& work) {
    Json object = Json::object();
    for (std::size_t i = 0; i < effort_table.size(); ++i)
        object[std::string(effort_table[i].name)] = std::round(work.amounts[i]);
    return object;
}

std::string cost_as_json(const PackCost& cost) {
    Json profiles = Json::array();
    for (const FrameCost& frame : cost.frames) {
        if (profiles.empty() || profiles.back()["name"] != frame.profile)
            profiles.push_back(
                {{"name", frame.profile}, {"memory_bytes", 0}, {"shadow_texels", 0}});
        Json& profile = profiles.back();
        profile["memory_bytes"] =
            std::max(profile["memory_bytes"].get<std::int64_t>(), frame.memory());
        profile["shadow_texels"] =
            std::max(profile["shadow_texels"].get<std::int64_t>(), frame.shadow_texels);
        profile["dimensions"].push_back(frame_json(frame, yardstick_for(frame, cost)));
    }
    Json object = heading(cost.screen);
    object["pack"] = cost.name;
    object["profiles"] = std::move(profiles);
    object["not_priced"] = cost.not_priced;
    return json_text(object);
}

std::string cost_as_json(const CostDiff& diff) {
    Json object = heading(diff.screen);
    object["before"] = diff.before;
    object["after"] = diff.after;
    object["remarks"] = diff.remarks;
    Json& changes = object["changes"] = Json::array();
    for (const FrameChange& change : diff.frames) changes.push_back(change_json(change));
    return json_text(object);
}

}  // namespace shaderpack
