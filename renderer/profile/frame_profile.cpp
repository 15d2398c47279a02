#include "renderer/profile/frame_profile.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

CallTree& callee_named(CallTree& caller, const FunctionName& function) {
    const auto known = std::ranges::find(caller.callees, function, &CallTree::function);
    return known != caller.callees.end() ? *known : caller.callees.emplace_back(CallTree{function});
}

void sort_callees(CallTree& tree) {
    std::ranges::stable_sort(tree.callees, std::greater(), &CallTree::time);
    for (CallTree& callee : tree.callees) sort_callees(callee);
}

/// What else would go if some calls did nothing.
Work work_feeding(const CountedProgram& counted, std::span<const std::uint32_t> calls) {
    const dataflow::Graph& graph = counted.model->graph;
    std::vector<bool> stubbed(graph.calls.size());
    for (const std::uint32_t call : calls) stubbed[call] = true;
    for (std::size_t call = 0; call < stubbed.size(); ++call) {
        if (graph.calls[call].caller != no_index && stubbed[graph.calls[call].caller])
            stubbed[call] = true;
    }
    const std::vector<bool> still_live = find_live(graph, SIZE_MAX, stubbed);
    Work work;
    for (dataflow::Id id = 0; id < still_live.size(); ++id) {
        if (counted.model->live[id] && !still_live[id] && !stubbed[graph[id].call])
            work += counted.work_of(id);
    }
    return work;
}

}  // namespace

SourceLine line_of(const CountedProgram& counted, const dataflow::Call& call, Site site,
                   const SourceMap& sources) {
    const StageTree& tree = counted.lowered[call.stage];
    if (site.item == no_index || counted.program->is_stand_in) return {};
    const std::uint32_t origin = tree.items[site.item].origin(site.token);
    if (origin == no_index) return {};
    Place place = sources.place(tree.source->site_of(tree.source->tokens[origin]), 0);
    return {std::move(place.file), place.line};
}

FunctionName function_of(const CountedProgram& counted, const dataflow::Call& call,
                         const SourceMap& sources) {
    const Declaration& syntax = *counted.lowered[call.stage].items[call.function].syntax;
    return {std::string(syntax.function.text()),
            line_of(counted, call, {call.function, syntax.root().token()}, sources)};
}

FrameProfile::FrameProfile(const FrameReading& reading, const RunCounter& counter,
                           const SourceMap& sources)
    : Timing(reading) {
    for (const PassReading& each : reading.passes) {
        PassProfile& pass =
            passes.emplace_back(PassProfile{each, {}, {}, {{each.name}, each.milliseconds}});
        std::vector<const CountedProgram*> own;
        for (const CountedProgram* counted : counter.counted()) {
            if (counted->program->name != pass.name) continue;
            pass.load += counted->load;
            pass.work += counted->work();
            if (counted->model) own.push_back(counted);
            if (!counted->failure.empty())
                add_once(notes, fmt::format("{} is {}, since {}", pass.name,
                                            counted->model ? "predicted and not counted"
                                                           : "not broken down",
                                            counted->failure));
        }
        for (const CountedProgram* counted : own) {
            callee_named(pass.calls, {"(rasterising and writing)"}).time +=
                pass.pace() * counted->model->overhead(counted->load).milliseconds();
            add_code(*counted, pass, sources);
        }
        sort_callees(pass.calls);
    }
    std::ranges::stable_sort(passes, std::greater(), &PassProfile::milliseconds);
}

void FrameProfile::allow_for_drift(const FrameReading& again) {
    noise = std::max(noise, std::abs(again.milliseconds - milliseconds));
    for (PassProfile& pass : passes) {
        if (const PassReading* other = find_named(std::span(again.passes), pass.name))
            pass.noise = std::max(pass.noise, std::abs(other->milliseconds - pass.milliseconds));
    }
}

const PassProfile* FrameProfile::find(const CountedProgram& counted) const {
    return counted.model ? find_named(std::span(passes), counted.program->name) : nullptr;
}

void FrameProfile::add_code(const CountedProgram& counted, PassProfile& pass,
                            const SourceMap& sources) {
    const dataflow::Graph& graph = counted.model->graph;
    const double pace = pass.pace();
    // By call and line.
    std::map<std::pair<std::uint32_t, SourceLine>, LineProfile> own_lines;
    std::vector<Work> own(graph.calls.size());
    for (dataflow::Id id = 1; id < graph.operations.size(); ++id) {
        const Work work = counted.work_of(id);
        const double time = pace * work.milliseconds();
        if (time == 0) continue;
        const dataflow::Operation& operation = graph[id];
        own[operation.call] += work;
        LineProfile& line = own_lines[{operation.call, line_of(counted, graph.calls[operation.call],
                                                               operation.site, sources)}];
        line.own_time += time;
        line.runs = std::max(line.runs, counted.own_runs[operation.region] *
                                            counted.load.invocations(graph.stage_of(operation)));
    }
    std::vector<Work> total = own;
    for (std::size_t index = total.size(); index-- > 0;) {
        if (graph.calls[index].caller != no_index) total[graph.calls[index].caller] += total[index];
    }

    std::vector<FunctionName> names(graph.calls.size());
    std::map<FunctionName, std::vector<std::uint32_t>> calls_of;
    for (std::uint32_t index = 0; index < graph.calls.size(); ++index) {
        const dataflow::Call& call = graph.calls[index];
        const double time = pace * total[index].milliseconds();
        if (time == 0 || call.function == no_index) continue;
        names[index] = function_of(counted, call, sources);
        FunctionProfile& function = functions[names[index]];
        function.time += time;
        function.work += total[index];
        function.own_time += pace * own[index].milliseconds();
        function.passes[pass.name] += time;
        if (call.caller == no_index) {
            names[index].name += fmt::format(" ({})", info(graph.stages[call.stage]).name);
        } else {
            const Site site{call.item,
                            counted.lowered[call.stage].items[call.item]->node(call.node).token()};
            const SourceLine place = line_of(counted, call, site, sources);
            calls_of[names[index]].push_back(index);
            function.callers[{names[call.caller].name, place}] += time;
            lines[place].time += time;
            lines[place].function = names[call.caller].name;
        }
        std::vector<std::uint32_t> chain;
        for (std::uint32_t at = index; at != no_index; at = graph.calls[at].caller)
            chain.push_back(at);
        CallTree* tree = &pass.calls;
        for (; !chain.empty(); chain.pop_back()) tree = &callee_named(*tree, names[chain.back()]);
        tree->time += time;
    }
    for (const auto& [name, calls] : calls_of)
        functions[name].feeding_time += pace * work_feeding(counted, calls).milliseconds();
    for (const auto& [key, part] : own_lines) {
        LineProfile& line = lines[key.second];
        line.time += part.own_time;
        line.own_time += part.own_time;
        line.runs += part.runs;
        line.function = names[key.first].name;
    }
}

}  // namespace shaderpack
