#include "validator/report/cost_words.h"

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Names = std::vector<std::string>;

/// "colortex0,1,4 depthtex0".
std::string buffer_list(const Names& buffers) {
    std::string text;
    std::string_view family;
    for (const std::string_view name : buffers) {
        const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        const bool continues = stem == family && stem != name;
        text += continues ? "," : text.empty() ? "" : " ";
        text += name.substr(continues ? stem.size() : 0);
        family = stem != name ? stem : "";
    }
    return text;
}

/// "+colortex4 -colortex7".
std::string list_changes(const Names& before, const Names& after) {
    Names changes;
    for (const std::string& name : after) {
        if (!contains(before, name)) changes.push_back('+' + name);
    }
    for (const std::string& name : before) {
        if (!contains(after, name)) changes.push_back('-' + name);
    }
    return join(changes, " ");
}

std::string difference(std::int64_t before, std::int64_t after,
                       std::string (*spell)(std::int64_t) = with_commas) {
    return before == after ? "" : (after > before ? "+" : "-") + spell(std::abs(after - before));
}

/// "120 (+20)".
std::string changed(std::int64_t before, std::int64_t after) {
    return with_commas(after) + (before == after ? "" : " (" + difference(before, after) + ')');
}

std::string guessed_share(const Estimate& estimate) {
    const double time = estimate.milliseconds();
    return time > 0 ? fmt::format("{:.0f}%", 100 * estimate.guessed_milliseconds / time) : "";
}

/// "+1.20 ms (+4.0%)".
std::string time_difference(double before, double after) {
    if (before == after) return "";
    return with_sign(in_milliseconds(after - before)) +
           (before > 0 ? " (" + with_sign(percentage(after - before, before)) + ')' : "");
}

std::vector<const PassCost*> dearest_first(const FrameCost& frame) {
    std::vector<const PassCost*> passes;
    for (const PassCost& pass : frame.passes) passes.push_back(&pass);
    std::ranges::stable_sort(passes, std::greater(),
                             [](const PassCost* pass) { return pass->estimate.milliseconds(); });
    return passes;
}

}  // namespace

std::string cost_note(Resolution screen) {
    return fmt::format(
        "Times are estimates for a typical frame at {}x{}, on a GPU as fast as an integrated one. "
        "Their ratios are surer than the times. `guessed` is the part that rests on "
        "branches and loops that only drawing can settle; `shaderpack profile` does that. "
        "Instructions, fetches and loops are static counts from optimised SPIR-V.",
        screen.width, screen.height);
}

const FrameCost& yardstick_for(const FrameCost& frame, const PackCost& cost) {
    return *std::ranges::find(cost.frames, frame.dimension, &FrameCost::dimension);
}

std::string title_of(const FrameCost& frame) {
    return frame.profile + " in " + frame.dimension;
}

std::string title_of(const FrameChange& change) {
    const bool is_same = change.before->profile == change.after->profile;
    return (is_same ? "" : "from " + change.before->profile + " to ") + title_of(*change.after);
}

ReportTable summary_table(const PackCost& cost) {
    ReportTable table{"<<>>><>>>",
                      {{"profile", "dimension", "relative", "estimate", "guessed", "dearest pass",
                        "most samplers", "memory", "shadow texels"}},
                      {{3}, {7}}};
    for (const FrameCost& frame : cost.frames) {
        const double time = frame.estimate().milliseconds();
        const double usual = yardstick_for(frame, cost).estimate().milliseconds();
        const std::vector<const PassCost*> passes = dearest_first(frame);
        table.add(
            {frame.profile, frame.dimension, usual > 0 ? fmt::format("{:.2f}x", time / usual) : "",
             in_milliseconds(time), guessed_share(frame.estimate()),
             time > 0 ? fmt::format("{} ({})", passes[0]->name,
                                    percentage(passes[0]->estimate.milliseconds(), time))
                      : "",
             with_commas(frame.most_samplers()), mebibytes(frame.memory()),
             with_commas(frame.shadow_texels)},
            {time, double(frame.memory())});
    }
    return table;
}

ReportTable pass_table(const FrameCost& frame) {
    ReportTable table{"<>>>>>>><<",
                      {{"pass", "share", "estimate", "guessed", "instructions", "fetches", "loops",
                        "samplers", "writes", "reads"}},
                      {{1}}};
    const double total = frame.estimate().milliseconds();
    for (const PassCost* pass : dearest_first(frame)) {
        const double time = pass->estimate.milliseconds();
        table.add({pass->name + (pass->is_exact ? "" : " (not priced)"),
                   time > 0 ? percentage(time, total) : "-", time > 0 ? in_milliseconds(time) : "-",
                   guessed_share(pass->estimate), with_commas(pass->counts.instructions),
                   with_commas(pass->counts.fetches), with_commas(pass->counts.loops),
                   with_commas(std::ssize(pass->samplers)), buffer_list(pass->writes),
                   buffer_list(pass->reads)},
                  {time});
    }
    return table;
}

ReportTable memory_table(const FrameCost& frame) {
    ReportTable table{"<><", {{"buffer", "memory", "layout"}}, {{1}}};
    for (const Allocation& each : frame.allocations)
        table.add({each.name, mebibytes(each.bytes), each.layout}, {double(each.bytes)});
    return table;
}

ReportTable summary_table(const FrameChange& change) {
    const FrameCost& before = *change.before;
    const FrameCost& after = *change.after;
    ReportTable table{"<>>>", {{"total", "before", "after", "change"}}};
    const auto add = [&](const char* name, std::int64_t a, std::int64_t b,
                         std::string (*spell)(std::int64_t) = with_commas) {
        table.rows.push_back({name, spell(a), spell(b), difference(a, b, spell)});
    };
    const double was = before.estimate().milliseconds();
    const double now = after.estimate().milliseconds();
    table.add({"estimate", in_milliseconds(was), in_milliseconds(now), time_difference(was, now)});
    add("passes", std::ssize(before.passes), std::ssize(after.passes));
    add("instructions", before.counts().instructions, after.counts().instructions);
    add("fetches", before.counts().fetches, after.counts().fetches);
    add("loops", before.counts().loops, after.counts().loops);
    add("most samplers", before.most_samplers(), after.most_samplers());
    add("memory", before.memory(), after.memory(), mebibytes);
    add("shadow texels", before.shadow_texels, after.shadow_texels);
    return table;
}

ReportTable pass_table(const FrameChange& change) {
    ReportTable table{
        "<>>>>><<",
        {{"pass", "estimate", "instructions", "fetches", "loops", "samplers", "writes", "reads"}},
        {{1, {}, true}}};
    const PassCost absent;
    for (const PassChange& pass : change.passes) {
        const PassCost& a = pass.before != nullptr ? *pass.before : absent;
        const PassCost& b = pass.after != nullptr ? *pass.after : absent;
        table.add(
            {pass.name() + (&a == &absent   ? " (added)"
                            : &b == &absent ? " (removed)"
                                            : ""),
             time_difference(a.estimate.milliseconds(), b.estimate.milliseconds()),
             changed(a.counts.instructions, b.counts.instructions),
             changed(a.counts.fetches, b.counts.fetches), changed(a.counts.loops, b.counts.loops),
             changed(std::ssize(a.samplers), std::ssize(b.samplers)),
             list_changes(a.writes, b.writes), list_changes(a.reads, b.reads)},
            {b.estimate.milliseconds() - a.estimate.milliseconds()});
    }
    return table;
}

ReportTable memory_table(const FrameChange& change) {
    ReportTable table{"<><<", {{"buffer", "memory", "before", "after"}}, {{1, {}, true}}};
    for (const auto& [before, after] : change.allocations) {
        table.add({after.name, difference(before.bytes, after.bytes, mebibytes),
                   before.layout.empty() ? "none" : before.layout,
                   after.layout.empty() ? "none" : after.layout},
                  {double(after.bytes - before.bytes)});
    }
    return table;
}

}  // namespace shaderpack
