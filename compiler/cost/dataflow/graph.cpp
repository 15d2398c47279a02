#include "compiler/cost/dataflow/graph.h"

#include <cmath>

namespace shaderpack::dataflow {
namespace {

template <typename Combine>
double on_bits(double a, double b, Combine combine_bits) {
    constexpr double limit = 1e18;
    if (!(std::abs(a) < limit && std::abs(b) < limit)) return NAN;
    return static_cast<double>(
        combine_bits(static_cast<std::int64_t>(a), static_cast<std::int64_t>(b)));
}

}  // namespace

std::vector<bool> find_live(const Graph& graph, std::size_t dropped,
                            const std::vector<bool>& stubbed) {
    std::vector<Id> roots = graph.effects;
    const auto add = [&](const auto& ids) { roots.insert(roots.end(), ids.begin(), ids.end()); };
    for (std::size_t location = 0; location < graph.outputs.size(); ++location) {
        if (location != dropped) add(graph.outputs[location]);
    }
    for (std::size_t call = 0; call < stubbed.size(); ++call) {
        if (stubbed[call] && !stubbed[graph.calls[call].caller])
            add(graph.calls[call].passed_through);
    }

    std::vector<bool> needed(graph.operations.size());
    while (!roots.empty()) {
        const Id id = roots.back();
        roots.pop_back();
        const Operation& operation = graph[id];
        if (needed[id] || (!stubbed.empty() && stubbed[operation.call])) continue;
        needed[id] = true;
        if (operation.op <= Op::Constant) continue;
        add(operation.operands);
        const Region& region = graph.regions[operation.region];
        roots.push_back(region.enter);
        if (region.parent != no_index) roots.push_back(graph.regions[region.parent].enter);
    }
    return needed;
}

double work_out(Op op, double a, double b, double c) {
    switch (op) {
        case Op::Add:
        case Op::Either: return a + b;
        case Op::Multiply:
        case Op::And: return a * b;
        case Op::Divide: return a / b;
        case Op::Negate: return -a;
        case Op::Abs: return std::abs(a);
        case Op::Min: return std::fmin(a, b);
        case Op::Max: return std::isnan(a + b) ? NAN : std::max(a, b);
        case Op::Clamp: return std::isnan(a) ? (b + c) / 2 : std::fmin(std::fmax(a, b), c);
        case Op::Floor: return std::floor(a);
        case Op::Trunc: return std::trunc(a);
        case Op::Reciprocal: return 1 / a;
        case Op::InverseSqrt: return 1 / std::sqrt(a);
        case Op::Sqrt: return std::sqrt(a);
        // As a float, so that a power of whole numbers is whole.
        case Op::Exp2: return std::exp2(static_cast<float>(std::clamp(a, -200.0, 127.0)));
        case Op::Log2: return std::log2(a);
        case Op::Sin: return std::sin(a);
        case Op::Cos: return std::cos(a);
        case Op::BitAnd: return on_bits(a, b, std::bit_and());
        case Op::BitOr: return on_bits(a, b, std::bit_or());
        case Op::BitXor: return on_bits(a, b, std::bit_xor());
        case Op::Less: return std::isunordered(a, b) ? NAN : a < b ? 1 : 0;
        case Op::Equal: return std::isunordered(a, b) ? NAN : a == b ? 1 : 0;
        case Op::Not: return 1 - a;
        case Op::Share: return a == 0 ? 0 : a / (a + b);
        case Op::Select: return a == 0 ? c : a == 1 ? b : a * b + (1 - a) * c;
        default: return a;
    }
}

}  // namespace shaderpack::dataflow
