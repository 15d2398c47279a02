#include "compiler/instrument/run_counts.h"

#include <fmt/core.h>

#include "compiler/instrument/runtime.h"
#include "compiler/source/failure.h"

namespace shaderpack {
namespace {

/// Each invocation has them all in its own memory.
constexpr std::uint32_t most_counters = 8192;

/// Numbers the counters of one stage. A function's own come first, then those of each call in it,
/// so every chain of calls has its own.
class CounterLayout {
public:
    CounterLayout(const StageTree& tree, const dataflow::Graph& graph, std::uint32_t stage,
                  std::span<const double> picoseconds)
        : tree_(tree), graph_(graph) {
        for (std::uint32_t index = 0; index < graph.regions.size(); ++index) {
            const dataflow::Region& region = graph.regions[index];
            if (graph.calls[region.call].stage != stage || picoseconds[index] < 0) continue;
            if (region.statement == no_index) {
                main_ = graph.calls[region.call].function;
                entry_picoseconds = picoseconds[index];
            } else if (add_chain(region.call)) {
                Point& point =
                    functions_[graph.calls[region.call].function].points[region.statement];
                // A loop's test and its body share one.
                point.picoseconds[region.call] += picoseconds[index];
            }
        }
        counters = 1 + size_of(main_);
    }

    /// Within the stage.
    std::uint32_t counter_of(const dataflow::Region& region) const {
        if (region.statement == no_index) return 0;
        const auto function = functions_.find(graph_.calls[region.call].function);
        if (function == functions_.end() || !function->second.points.contains(region.statement))
            return no_index;
        const Point& point = function->second.points.at(region.statement);
        if (!point.picoseconds.contains(region.call)) return no_index;
        std::uint32_t counter = 1 + point.offset;
        for (auto call = &graph_.calls[region.call]; call->caller != no_index;
             call = &graph_.calls[call->caller])
            counter +=
                functions_.at(owner_of(call->item)).callees.at({call->item, call->node}).offset;
        return counter;
    }

    void add_counts(std::uint32_t item, const GlobalScope& scope, Edits& edits,
                    SyntaxStore& store) {
        const Declaration& syntax = *tree_.items[item].syntax;
        const Function& function = functions_[owner_of(item)];
        const auto argument = [&](Node call) {
            const auto callee = function.callees.find({item, call.index()});
            return callee == function.callees.end()
                       ? fmt::format("{}u", most_counters)
                       : fmt::format("shaderpack_at + {}u", callee->second.offset);
        };
        add_last_parameter(syntax, scope, "uint shaderpack_at", argument, edits, store);
        if (syntax.kind != NodeKind::Function) return;

        // A statement in a block needs no braces, which would hide what it declares.
        std::vector<bool> is_in_block(syntax.nodes.size());
        for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) {
            const Node node = syntax.node(index);
            for (const Node child : node)
                is_in_block[child.index()] = node.kind() == NodeKind::Block;
            if (node.kind() == NodeKind::Jump && node.symbol() == "discard"_k)
                edits.replace(node, store.code("{ shaderpack_finish(); discard; }"));
        }
        for (const auto& [statement, point] : function.points) {
            if (!is_in_block[statement])
                edits.insert(syntax.node(statement).end_token(), store.code("}"));
        }
        for (const auto& [statement, point] : function.points) {
            double sum = 0;
            for (const auto& [call, picoseconds] : point.picoseconds) sum += picoseconds;
            edits.insert(
                syntax.node(statement).first_token(),
                store.code(fmt::format("{} shaderpack_count(shaderpack_at + {}u, {:.0f}.0f);",
                                       is_in_block[statement] ? "" : "{", point.offset,
                                       sum / static_cast<double>(point.picoseconds.size()))));
        }
        if (item == main_) frame_main(syntax, "", "shaderpack_finish();", edits, store);
    }

    std::uint32_t counters = 0;
    double entry_picoseconds = 0;

private:
    struct Point {
        std::uint32_t offset = 0;
        std::map<std::uint32_t, double> picoseconds;  ///< By call.
    };
    struct Callee {
        std::uint32_t function;
        std::uint32_t offset = 0;
    };
    struct Function {
        std::map<std::uint32_t, Point> points;                              ///< By statement.
        std::map<std::pair<std::uint32_t, std::uint32_t>, Callee> callees;  ///< By item and node.
        std::optional<std::uint32_t> size;
    };

    /// The initial values of globals count as part of `main`.
    std::uint32_t owner_of(std::uint32_t item) const {
        return tree_.items[item]->kind == NodeKind::Function ? item : main_;
    }

    /// False if a function in it cannot be told which call it is in.
    bool add_chain(std::uint32_t index) {
        const dataflow::Call& call = graph_.calls[index];
        if (call.caller == no_index) return true;
        if (!takes_last_parameter(tree_.items[call.function]->function) || !add_chain(call.caller))
            return false;
        functions_[owner_of(call.item)].callees.emplace(std::pair(call.item, call.node),
                                                        Callee{call.function});
        return true;
    }

    std::uint32_t size_of(std::uint32_t item) {
        Function& function = functions_[item];
        if (function.size) return *function.size;
        std::uint32_t& size = function.size.emplace(0);
        for (auto& [statement, point] : function.points) point.offset = size++;
        for (auto& [place, callee] : function.callees) {
            callee.offset = size;
            size = std::min(size + size_of(callee.function), most_counters);
        }
        if (size + 1 >= most_counters)
            throw Failure("with its calls inlined it has over {} branches", most_counters);
        return size;
    }

    const StageTree& tree_;
    const dataflow::Graph& graph_;
    std::uint32_t main_ = no_index;
    std::map<std::uint32_t, Function> functions_;  ///< By item.
};

/// These come last, after all that a stage declares about its built-in variables.
std::string closing_functions(Stage stage, std::size_t position, std::uint32_t first_counter,
                              double entry_picoseconds) {
    // Other stages count one of every 8 quads or primitives.
    const auto one_in_eight = [](std::string_view number) {
        return fmt::format("shaderpack_tile_of(uint({}), 8u * 1024u)", number);
    };
    const std::string tile =
        stage == Stage::Fragment ? "shaderpack_tile_at(uvec2(gl_FragCoord.xy))"
        : stage == Stage::Compute
            ? "shaderpack_tile_of(((gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y) * "
              "gl_NumWorkGroups.x + gl_WorkGroupID.x) * shaderpack_warps + gl_LocalInvocationIndex "
              "/ 32u, gl_NumWorkGroups.x * gl_NumWorkGroups.y * gl_NumWorkGroups.z * "
              "shaderpack_warps)"
        : stage == Stage::Vertex   ? one_in_eight("gl_VertexID / 4")
        : stage == Stage::Geometry ? one_in_eight("gl_PrimitiveIDIn")
                                   : one_in_eight("gl_PrimitiveID");
    const bool is_last = stage == Stage::Fragment || stage == Stage::Compute;
    return fmt::format(
        "uint shaderpack_choose_tile() {{ {} return {}; }}"
        "void shaderpack_finish() {{ shaderpack_send({}u, {}u, {}); {} }}",
        stage == Stage::Compute ? "const uint shaderpack_warps = (gl_WorkGroupSize.x * "
                                  "gl_WorkGroupSize.y * gl_WorkGroupSize.z + 31u) / 32u;"
                                : "",
        tile, position, first_counter, is_last,
        is_last
            ? fmt::format("shaderpack_add_heat(uvec2({}.xy), shaderpack_picoseconds + {:.0f}.0f);",
                          stage == Stage::Fragment ? "gl_FragCoord" : "gl_GlobalInvocationID",
                          entry_picoseconds)
            : "");
}

}  // namespace

CountingProgram add_run_counts(std::span<const StageTree> lowered, const dataflow::Graph& graph,
                               std::span<const double> picoseconds, SyntaxStore& store) {
    CountingProgram counting{{.writes_storage = writes_storage(lowered)},
                             std::vector(graph.regions.size(), no_index)};
    for (std::uint32_t stage = 0; stage < lowered.size(); ++stage) {
        const StageTree& tree = lowered[stage];
        CounterLayout layout(tree, graph, stage, picoseconds);
        for (std::size_t index = 0; index < graph.regions.size(); ++index) {
            const dataflow::Region& region = graph.regions[index];
            if (graph.calls[region.call].stage != stage || picoseconds[index] < 0) continue;
            if (const std::uint32_t counter = layout.counter_of(region); counter != no_index)
                counting.counter_of[index] = counting.counters + counter;
        }

        StageTree counted = tree;
        const TreeScope scope(tree);
        for (std::uint32_t item = 0; item < tree.items.size(); ++item) {
            counted.items[item] =
                store.rewrite(tree.items[item], combine(stage, item), tree.keywords,
                              [&](const Declaration&, Edits& edits) {
                                  layout.add_counts(item, scope, edits, store);
                              });
        }
        add_first(counted,
                  fmt::format("const uint shaderpack_counters = {}u;", layout.counters) +
                      runtime_glsl("run_counts"),
                  store);
        add_last(counted,
                 closing_functions(tree.stage, stage, counting.counters, layout.entry_picoseconds),
                 store);
        counting.counters += layout.counters;
        counting.program.shaders.push_back(std::move(counted));
        counting.program.shaders.push_back(
            companion_of(tree, runtime_glsl("run_report"), true, store));
    }
    return counting;
}

}  // namespace shaderpack
