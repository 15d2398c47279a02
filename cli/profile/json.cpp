#include "cli/profile/report.h"
#include "validator/report/cost_report.h"

namespace shaderpack::profile_report {
namespace {

Json timing_json(const Timing& timing) {
    return {{"ms", timing.milliseconds}, {"noise_ms", timing.noise}};
}

Json with_place(Json object, const SourceLine& place) {
    object["file"] = place.file.empty() ? Json() : Json(place.file);
    object["line"] = place.line == 0 ? Json() : Json(place.line);
    return object;
}

template <typename Range, typename Describe>
Json list_of(const Range& range, Describe describe) {
    Json list = Json::array();
    for (const auto& each : range) list.push_back(describe(each));
    return list;
}

Json dearest_first(Json list, const char* key) {
    std::stable_sort(list.begin(), list.end(),
                     [&](const Json& a, const Json& b) { return a[key] > b[key]; });
    return list;
}

Json tree_json(const CallTree& tree) {
    Json object =
        with_place({{"name", tree.function.name}, {"ms", tree.time}}, tree.function.place);
    object["calls"] = list_of(tree.callees, tree_json);
    return object;
}

Json wasted_line_json(const WastedLine& line) {
    Json object = with_place(Json::object(), line);
    if (line.milliseconds > 0)
        object.update({{"ms", line.milliseconds},
                       {"variable", line.variable.empty() ? Json() : Json(line.variable)},
                       {"needs_glsl", line.needs_glsl}});
    return object;
}

Json picture_json(const PictureChange& change) {
    return {{"mean", change.mean}, {"plain", change.plain}, {"visible", change.is_visible()}};
}

Json trial_json(const OptionTrial& trial) {
    constexpr std::string_view outcomes[] = {"measured", "no-effect", "does-not-load"};
    Json object = Json::object();
    if (trial.option != nullptr)
        object = {{"name", trial.option->name.text()}, {"from", trial.from}, {"to", trial.to}};
    object["outcome"] = outcomes[static_cast<int>(trial.outcome)];
    object["change"] = timing_json(trial.change);
    object["picture"] = picture_json(trial.picture);
    if (!trial.error.empty()) object["error"] = trial.error;
    return object;
}

Json change_json(const TimeChange& each) {
    Json object = {{"name", each.name},
                   {"before_ms", each.before},
                   {"after_ms", each.after},
                   {"change", timing_json(each.change)}};
    if (!each.file.empty()) object["file"] = each.file;
    return object;
}

}  // namespace

Json as_json(const Subject& subject) {
    return {{"note", subject.method()},
            {"selection", subject.selection},
            {"scene", subject.scene},
            {"width", subject.size.x},
            {"height", subject.size.y},
            {"driver", subject.driver},
            {"times", subject.has_clock ? "clock" : "counted"},
            {"remarks", subject.notes}};
}

Json as_json(const Breakdown& breakdown) {
    const FrameProfile& profile = breakdown.profile;
    const auto priced = [&](Json object, double time) {
        object["ms"] = time;
        object["share"] = profile.milliseconds > 0 ? time / profile.milliseconds : 0;
        return object;
    };
    const auto pass_json = [&](const PassProfile& pass) {
        Json object = priced({{"name", pass.name}}, pass.milliseconds);
        object.update({{"noise_ms", pass.noise},
                       {"work", work_json(pass.work)},
                       {"calls", list_of(pass.calls.callees, tree_json)}});
        return object;
    };
    const auto caller_json = [](const auto& entry) {
        return with_place({{"name", entry.first.name}, {"ms", entry.second}}, entry.first.place);
    };
    const auto function_json = [&](const auto& entry) {
        const auto& [name, function] = entry;
        Json object = priced(with_place({{"name", name.name}}, name.place), function.time);
        object.update({{"own_ms", function.own_time},
                       {"with_inputs_ms", function.time + function.feeding_time},
                       {"work", work_json(function.work)},
                       {"passes", function.passes},
                       {"callers", dearest_first(list_of(function.callers, caller_json), "ms")}});
        return object;
    };
    const auto line_json = [&](const auto& entry) {
        const auto& [place, line] = entry;
        Json object = priced(with_place(Json::object(), place), line.time);
        object.update({{"own_ms", line.own_time},
                       {"runs", std::round(line.runs)},
                       {"function", line.function}});
        return object;
    };
    const auto waste_json = [&](const Waste& waste) {
        constexpr std::string_view kinds[] = {"same-for-every-pixel", "same-for-every-vertex",
                                              "matrix-product",       "unused-pass",
                                              "unused-output",        "wide-format"};
        Json object =
            priced({{"kind", kinds[static_cast<int>(waste.kind)]}, {"name", waste.subject}},
                   waste.milliseconds);
        object.update({{"message", waste_text(waste)},
                       {"passes", waste.passes},
                       {"lines", list_of(waste.lines, wasted_line_json)}});
        if (waste.kind == Waste::Kind::WideFormat) object["narrower"] = waste.narrower;
        return object;
    };
    return {{"frame", timing_json(profile)},
            {"passes", list_of(profile.passes, pass_json)},
            {"functions", dearest_first(list_of(profile.functions, function_json), "ms")},
            {"lines", dearest_first(list_of(profile.lines, line_json), "own_ms")},
            {"waste", list_of(breakdown.waste, waste_json)}};
}

Json as_json(const OptionCosts& costs) {
    return {{"frame", timing_json(costs.frame)},
            {"advice", list_of(costs.advice, trial_json)},
            {"together", costs.advice.empty() ? Json() : trial_json(costs.together)},
            {"options", list_of(costs.trials, trial_json)}};
}

Json as_json(const ProfileDiff& diff) {
    return {{"frame", change_json(diff.frame)},
            {"picture", picture_json(diff.picture)},
            {"passes", list_of(diff.passes, change_json)},
            {"functions", list_of(diff.functions, change_json)}};
}

}  // namespace shaderpack::profile_report
