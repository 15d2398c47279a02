#include "compiler/pack/uniform_table.h"
#include "compiler/source/text.h"
#include "compiler/syntax/names.h"
#include "renderer/profile/waste_finders.h"

namespace shaderpack {
namespace {

/// The operations that could be done once and handed over. A value that changes with the turn of a
/// loop cannot, unless the whole loop can.
std::vector<bool> find_movable(const PassModel& model) {
    const dataflow::Graph& graph = model.graph;
    std::vector<bool> movable(graph.operations.size());
    std::vector<dataflow::Id> pending;
    for (dataflow::Id id = 0; id < movable.size(); ++id) {
        const dataflow::Operation& operation = graph[id];
        const bool is_value =
            operation.op != dataflow::Op::Interpolate &&
            (operation.op < dataflow::Op::Branch || operation.op > dataflow::Op::Test);
        if (model.live[id] && is_value && operation.loop == no_index &&
            operation.variance == dataflow::Variance::Uniform)
            pending.push_back(id);
    }
    while (!pending.empty()) {
        const dataflow::Id id = pending.back();
        pending.pop_back();
        if (movable[id] || graph[id].op <= dataflow::Op::Interpolate) continue;
        movable[id] = true;
        pending.insert(pending.end(), graph[id].operands.begin(), graph[id].operands.end());
    }
    return movable;
}

/// The operations that follow from a texture, or from a uniform that is hidden from custom ones.
std::vector<bool> find_glsl_only(const dataflow::Graph& graph, const ShaderProperties& properties) {
    std::vector<bool> glsl_only(graph.operations.size());
    for (dataflow::Id id = 1; id < glsl_only.size(); ++id) {
        const dataflow::Operation& operation = graph[id];
        if (operation.op == dataflow::Op::Uniform) {
            const BuiltinUniform* builtin = find_builtin_uniform(operation.name.text());
            glsl_only[id] = builtin != nullptr ? !builtin->in_expressions
                                               : find_named(std::span(properties.uniforms),
                                                            operation.name.text()) == nullptr;
        } else {
            glsl_only[id] =
                operation.op == dataflow::Op::Fetch || operation.op == dataflow::Op::Extent ||
                std::ranges::any_of(operation.operands,
                                    [&](dataflow::Id each) -> bool { return glsl_only[each]; });
        }
    }
    return glsl_only;
}

/// The one that the code around a token gives a value to.
std::string variable_around(const StageTree& tree, Site site) {
    const Declaration& syntax = *tree.items[site.item].syntax;
    for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) {
        const Node node = syntax.node(index);
        const Node variable = node.kind() == NodeKind::Assignment   ? variable_of(node.first())
                              : node.kind() == NodeKind::Declarator ? node
                                                                    : Node();
        if (variable && node.first_token() <= site.token && site.token < node.end_token() &&
            tree.items[site.item].origin(variable.token()) != no_index)
            return std::string(variable.symbol().text());
    }
    return {};
}

bool is_matrix_product(const StageTree& tree, Site site) {
    const Declaration& syntax = *tree.items[site.item].syntax;
    const auto found = std::ranges::find_if(syntax.nodes, [&](const NodeData& node) {
        return node.token == site.token && node.kind == NodeKind::Binary;
    });
    if (syntax.tokens[site.token] != "*"_k || found == syntax.nodes.end()) return false;
    const TreeScope scope(tree);
    const Node left = syntax.node(found->first_child);
    return type_of(left, syntax, &scope).columns > 0 &&
           type_of(left.next(), syntax, &scope).columns > 0;
}

struct RepeatedWork {
    Waste waste;
    std::map<SourceLine, WastedLine> lines;
};

/// By stage, function and file, since the initial values of globals are in many files.
using RepeatedGroups = std::map<std::tuple<Waste::Kind, std::string, std::string>, RepeatedWork>;

void add_repeated(const CountedProgram& counted, const PassProfile& pass, const WasteSearch& search,
                  RepeatedGroups& groups) {
    const dataflow::Graph& graph = counted.model->graph;
    const std::vector<bool> movable = find_movable(*counted.model);
    const std::vector<bool> glsl_only =
        find_glsl_only(graph, search.programs.configuration().properties);
    std::vector<double> times(movable.size());
    std::map<std::pair<std::uint32_t, Site>, bool> products;
    std::vector<bool> has_other_work(graph.calls.size());
    for (dataflow::Id id = 1; id < times.size(); ++id) {
        times[id] = counted.work_of(id).milliseconds();
        if (movable[id] || !counted.model->live[id] ||
            graph[id].variance != dataflow::Variance::Varying || times[id] == 0)
            continue;
        for (auto call = graph[id].call; call != no_index; call = graph.calls[call].caller)
            has_other_work[call] = true;
    }
    for (dataflow::Id id = 1; id < times.size(); ++id) {
        if (!movable[id] || times[id] == 0) continue;
        // A call that does nothing else is moved whole.
        const dataflow::Call* call = &graph.calls[graph[id].call];
        Site site = graph[id].site;
        const StageTree& tree = counted.lowered[call->stage];
        for (; call->caller != no_index && !has_other_work[call - graph.calls.data()];
             call = &graph.calls[call->caller])
            site = {call->item, tree.items[call->item]->node(call->node).token()};
        const SourceLine line = line_of(counted, *call, site, search.sources);
        if (line.file.empty()) continue;
        if (!products.contains({call->stage, site}))
            products[{call->stage, site}] = is_matrix_product(tree, site);
        const Waste::Kind kind = products[{call->stage, site}] ? Waste::Kind::MatrixProduct
                                 : call->stage + 1 == graph.stages.size()
                                     ? Waste::Kind::SameForEveryPixel
                                     : Waste::Kind::SameForEveryVertex;
        // Nothing comes before the vertex stage that could do it.
        if (kind == Waste::Kind::SameForEveryVertex && glsl_only[id]) continue;
        const std::string function(tree.items[site.item]->function.text());
        RepeatedWork& group = groups[{kind, function, line.file}];
        group.waste.kind = kind;
        group.waste.subject = function;
        group.waste.milliseconds += pass.pace() * times[id];
        add_once(group.waste.passes, pass.name);
        const auto [entry, is_new] = group.lines.try_emplace(line, WastedLine{line});
        if (is_new) entry->second.variable = variable_around(tree, site);
        entry->second.milliseconds += pass.pace() * times[id];
        entry->second.needs_glsl |= glsl_only[id];
    }
}

}  // namespace

void find_repeated_work(WasteSearch& search) {
    RepeatedGroups groups;
    for (const CountedProgram* counted : search.counter.counted()) {
        if (const PassProfile* pass = search.profile.find(*counted))
            add_repeated(*counted, *pass, search, groups);
    }
    for (auto& [key, group] : groups) {
        Waste& waste = search.found.emplace_back(std::move(group.waste));
        for (const auto& [place, line] : group.lines) waste.lines.push_back(line);
        std::ranges::stable_sort(waste.lines, std::greater(), &WastedLine::milliseconds);
    }
}

}  // namespace shaderpack
