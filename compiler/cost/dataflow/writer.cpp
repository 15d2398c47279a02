#include "compiler/cost/dataflow/writer.h"

#include <bit>
#include <cmath>

#include "compiler/source/failure.h"

namespace shaderpack::dataflow {
namespace {

/// Thirty times the largest in a public pack, and 150 MB.
constexpr std::size_t most_operations = 3'000'000;

Variance own_variance(Op op) {
    switch (op) {
        case Op::Undefined:
        case Op::Input:
        case Op::Store: return Variance::Varying;
        case Op::Uniform:
        case Op::Extent:
        case Op::Fetch: return Variance::Uniform;
        case Op::Carry: return Variance::Counter;
        default: return Variance::Constant;
    }
}

}  // namespace

Id Writer::constant(double number) {
    return add(Op::Constant, undefined, undefined, undefined, number);
}

std::optional<double> Writer::constant_at(Id id) const {
    return graph[id].op == Op::Constant ? std::optional(graph[id].number) : std::nullopt;
}

std::optional<Id> Writer::simplify(Op op, Id a, Id b, Id c) {
    const auto value = [&](Id id) { return id == undefined ? 0 : constant_at(id); };
    if (constant_at(a) && value(b) && value(c) && op != Op::Select) {
        if (can_work_out(op)) return constant(work_out(op, *value(a), *value(b), *value(c)));
        if (op == Op::Interpolate) return a;
    }
    switch (op) {
        case Op::Multiply:
        case Op::And:
            if (is(a, 0) || is(b, 1)) return a;
            if (is(b, 0) || is(a, 1)) return b;
            break;
        case Op::Add:
        case Op::Either:
            if (is(a, 0) || is(b, 0)) return is(a, 0) ? b : a;
            break;
        case Op::Divide:
            if (is(a, 0) || is(b, 1)) return a;
            break;
        case Op::Not:
        case Op::Negate:
            if (graph[a].op == op) return graph[a].operands[0];
            break;
        case Op::Select:
            if (is(a, 1) || b == c || c == undefined) return b;
            if (is(a, 0) || b == undefined) return c;
            break;
        case Op::Join:
            if (a == b || b == undefined) return a;
            if (a == undefined) return b;
            break;
        default: break;
    }
    return std::nullopt;
}

void Writer::place(Operation& operation) const {
    operation.site = site;
    operation.call = call;
    operation.region = open_.empty() ? 0 : open_.back();
    std::size_t depth = operation.op >= Op::Store ? loops_.size() : 0;
    for (const Id operand : operation.operands) {
        if (graph[operand].loop != no_index)
            depth = std::max<std::size_t>(depth, graph.loops[graph[operand].loop].depth);
    }
    depth = std::min(depth, loops_.size());
    if (depth > 0) operation.loop = loops_[depth - 1];
    if (depth < loops_.size()) operation.lifted_from = loops_[depth];
}

Id Writer::add(Op op, Id a, Id b, Id c, double number, Symbol name) {
    if (const std::optional<Id> simpler = simplify(op, a, b, c)) return *simpler;
    if ((op == Op::Add || op == Op::Multiply) && a > b) std::swap(a, b);
    const auto id = static_cast<Id>(graph.operations.size());
    if (op < Op::Store) {
        const std::uint64_t parts[] = {static_cast<std::uint64_t>(op),      a, b, c, name.id(),
                                       std::bit_cast<std::uint64_t>(number)};
        Id& known = known_[hash_bytes(parts, sizeof(parts))];
        if (known != undefined && (op == Op::Constant || is_open_[graph[known].region]))
            return known;
        known = id;
    }
    if (id > most_operations)
        throw Failure("with its calls inlined it is over the limit of 3 million operations");
    Operation operation{op, own_variance(op), {a, b, c}, number, name};
    place(operation);
    graph.operations.push_back(operation);
    return id;
}

Id Writer::join(std::span<const Id> ids) {
    Id all = undefined;
    for (const Id id : ids) all = add(Op::Join, all, id);
    return all;
}

std::uint32_t Writer::open_region(std::uint32_t statement) {
    graph.regions.push_back({call, statement, open_.empty() ? no_index : open_.back()});
    is_open_.push_back(true);
    return open_.emplace_back(graph.regions.size() - 1);
}

void Writer::enter_region(Id chance) {
    graph.regions[open_.back()].enter = add(Op::Enter, chance);
}

void Writer::close_regions(std::size_t left_open) {
    for (; open_.size() > left_open; open_.pop_back()) is_open_[open_.back()] = false;
}

std::uint32_t Writer::open_loop() {
    graph.loops.push_back({.first = static_cast<Id>(graph.operations.size()),
                           .outside = open_.back(),
                           .depth = static_cast<std::uint32_t>(loops_.size() + 1)});
    return loops_.emplace_back(graph.loops.size() - 1);
}

Graph Writer::finish() && {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (Operation& operation : graph.operations) {
            for (std::size_t i = 0; i < operation.operands.size(); ++i) {
                const Id operand = operation.operands[i];
                // Only a first operand is never left out.
                const bool is_absent =
                    operand == undefined && (i > 0 || !can_work_out(operation.op));
                if (is_absent || graph[operand].variance <= operation.variance) continue;
                operation.variance = graph[operand].variance;
                has_changed = true;
            }
        }
    }
    return std::move(graph);
}

}  // namespace shaderpack::dataflow
