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

}  // namespace

std::string mebibytes(std::int64_t bytes) {
    return fmt::format("{:.1f} MiB", double(bytes) / (1 << 20));
}

std::string with_commas(std::int64_t number) {
    std::string text = std::to_string(number);
    for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, ",");
    return text;
}

std::string title_of(const FrameCost& frame) {
    return frame.profile + " in " + frame.dimension;
}

std::string title_of(const FrameChange& change) {
    const bool is_same = change.before->profile == change.after->profile;
    return (is_same ? "" : "from " + change.before->profile + " to ") + title_of(*change.after);
}

CostTable summary_table(const PackCost& cost) {
    CostTable table{"<<>>>>>>>",
                    {{"profile", "dimension", "passes", "instructions", "fetches", "loops",
                      "most samplers", "memory", "shadow texels"}}};
    for (const FrameCost& frame : cost.frames) {
        const Counts counts = frame.counts();
        table.rows.push_back({frame.profile, frame.dimension, with_commas(std::ssize(frame.passes)),
                              with_commas(counts.instructions), with_commas(counts.fetches),
                              with_commas(counts.loops), with_commas(frame.most_samplers()),
                              mebibytes(frame.memory()), with_commas(frame.shadow_texels)});
    }
    return table;
}

CostTable pass_table(const FrameCost& frame) {
    CostTable table{"<>>>><<",
                    {{"pass", "instructions", "fetches", "loops", "samplers", "writes", "reads"}}};
    for (const PassCost& pass : frame.passes) {
        table.rows.push_back({pass.name + (pass.is_exact ? "" : " (not priced)"),
                              with_commas(pass.counts.instructions),
                              with_commas(pass.counts.fetches), with_commas(pass.counts.loops),
                              with_commas(std::ssize(pass.samplers)), buffer_list(pass.writes),
                              buffer_list(pass.reads)});
    }
    return table;
}

CostTable memory_table(const FrameCost& frame) {
    CostTable table{"<><", {{"buffer", "memory", "layout"}}};
    for (const Allocation& each : frame.allocations)
        table.rows.push_back({each.name, mebibytes(each.bytes), each.layout});
    return table;
}

CostTable summary_table(const FrameChange& change) {
    const FrameCost& before = *change.before;
    const FrameCost& after = *change.after;
    CostTable table{"<>>>", {{"total", "before", "after", "change"}}};
    const auto add = [&](const char* name, std::int64_t a, std::int64_t b,
                         std::string (*spell)(std::int64_t) = with_commas) {
        table.rows.push_back({name, spell(a), spell(b), difference(a, b, spell)});
    };
    add("passes", std::ssize(before.passes), std::ssize(after.passes));
    add("instructions", before.counts().instructions, after.counts().instructions);
    add("fetches", before.counts().fetches, after.counts().fetches);
    add("loops", before.counts().loops, after.counts().loops);
    add("most samplers", before.most_samplers(), after.most_samplers());
    add("memory", before.memory(), after.memory(), mebibytes);
    add("shadow texels", before.shadow_texels, after.shadow_texels);
    return table;
}

CostTable pass_table(const FrameChange& change) {
    CostTable table{"<>>>><<",
                    {{"pass", "instructions", "fetches", "loops", "samplers", "writes", "reads"}}};
    const PassCost absent;
    for (const PassChange& pass : change.passes) {
        const PassCost& a = pass.before != nullptr ? *pass.before : absent;
        const PassCost& b = pass.after != nullptr ? *pass.after : absent;
        table.rows.push_back({pass.name() + (&a == &absent   ? " (added)"
                                             : &b == &absent ? " (removed)"
                                                             : ""),
                              changed(a.counts.instructions, b.counts.instructions),
                              changed(a.counts.fetches, b.counts.fetches),
                              changed(a.counts.loops, b.counts.loops),
                              changed(std::ssize(a.samplers), std::ssize(b.samplers)),
                              list_changes(a.writes, b.writes), list_changes(a.reads, b.reads)});
    }
    return table;
}

CostTable memory_table(const FrameChange& change) {
    CostTable table{"<><<", {{"buffer", "memory", "before", "after"}}};
    for (const auto& [before, after] : change.allocations) {
        table.rows.push_back({after.name, difference(before.bytes, after.bytes, mebibytes),
                              before.layout.empty() ? "none" : before.layout,
                              after.layout.empty() ? "none" : after.layout});
    }
    return table;
}

}  // namespace shaderpack
