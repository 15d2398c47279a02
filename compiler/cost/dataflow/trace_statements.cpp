#include "compiler/cost/dataflow/prediction.h"
#include "compiler/cost/dataflow/tracer.h"
#include "compiler/syntax/names.h"

namespace shaderpack::dataflow {
namespace {

/// In operations.
constexpr std::size_t least_dear_arm = 40;

bool ends_by_leaving(Node statement) {
    while (statement && statement.kind() == NodeKind::Block) {
        Node last;
        for (const Node each : statement) last = each;
        statement = last;
    }
    return statement && statement.kind() == NodeKind::Jump && statement.symbol() != "continue"_k;
}

}  // namespace

void Tracer::run(Node statement) {
    const Nesting nesting(*this, statement);
    const Node first = statement.first();
    switch (statement.kind()) {
        case NodeKind::Block: return run_in_order(statement);
        case NodeKind::Variables: return declare(statement, false);
        case NodeKind::Expression: evaluate(first); return;
        case NodeKind::If: return run_if(statement);
        case NodeKind::Switch: return run_switch(statement);
        case NodeKind::For:
            run(first);
            return run_loop(first.next(), first.next().next(), first.next().next().next(), true);
        case NodeKind::While: return run_loop(first, {}, first.next(), true);
        case NodeKind::DoWhile: return run_loop(first.next(), {}, first, false);
        case NodeKind::Jump: return jump(statement);
        default: return;
    }
}

void Tracer::run_in_order(Node block, const std::function<void(Node)>& enter_case) {
    Id reach = state_.reach;
    for (const Node statement : block) {
        if (statement.kind() == NodeKind::Case && enter_case) {
            enter_case(statement);
            reach = undefined;
        } else if (is_reached()) {
            if (std::exchange(reach, state_.reach) != state_.reach) begin_region(statement);
            run(statement);
        }
    }
}

void Tracer::begin_region(Node statement) {
    writer_.open_region(statement.index());
    writer_.enter_region(writer_.add(Op::And, outer_reach_, state_.reach));
}

void Tracer::declare(Node variables, bool is_global) {
    const Shape shared = declared_shape(variables.first());
    for (Node declarator = variables.first().next(); declarator; ++declarator) {
        const Shape shape = with_sizes(shared, declarator);
        const Node initializer = declarator.child(NodeKind::Initializer);
        const Variable variable = allocate(initializer ? initial_value(shape, initializer.first())
                                                       : construct(writer_, shape, {}));
        const auto name =
            &name_at(*scope_.syntax, declarator.token()) - scope_.syntax->names.data();
        (is_global ? globals_[declarator.symbol()] : scope_.locals[name]) = variable;
    }
}

Tracer::State Tracer::merge(State a, const State& b, Id chance_of_a) {
    if (writer_.is(b.reach, 0)) return a;
    if (writer_.is(a.reach, 0)) return b;
    if (chance_of_a == undefined) chance_of_a = writer_.add(Op::Share, a.reach, b.reach);
    a.slots.resize(std::min(a.slots.size(), b.slots.size()));
    for (std::size_t slot = 0; slot < a.slots.size(); ++slot) {
        if (a.slots[slot] != b.slots[slot])
            a.slots[slot] = writer_.add(Op::Select, chance_of_a, a.slots[slot], b.slots[slot]);
    }
    a.reach = writer_.add(Op::Either, a.reach, b.reach);
    return a;
}

void Tracer::gather(Symbol keyword, std::size_t first_jump) {
    for (std::size_t at = jumps_.size(); at-- > first_jump;) {
        if (jumps_[at].keyword != keyword) continue;
        state_ = merge(std::move(jumps_[at].state), state_);
        jumps_.erase(jumps_.begin() + static_cast<std::ptrdiff_t>(at));
    }
}

void Tracer::jump(Node statement) {
    const Symbol keyword = statement.symbol();
    if (statement.first()) {
        const Variable result = scope_.result;
        store(result, convert(writer_, result.shape, evaluate(statement.first())));
    }
    if (keyword == "discard"_k || keyword == "demote"_k) {
        writer_.add_effect(Op::Keep, state_.reach);
        ++discards_;
    } else {
        jumps_.push_back({keyword, state_});
    }
    state_.reach = writer_.constant(0);
}

void Tracer::run_if(Node statement) {
    const Node first = statement.first().next();
    const Node second = first.next();
    const Id condition = evaluate(statement.first())[0];
    const auto negation = [&](Id truth) { return writer_.add(Op::Not, truth); };
    const Id chance = scope_.loops > 0 && ends_by_leaving(first) ? writer_.add(Op::Leave, condition)
                      : scope_.loops > 0 && ends_by_leaving(second)
                          ? negation(writer_.add(Op::Leave, negation(condition)))
                          : writer_.add(Op::Branch, condition);
    if (writer_.is(chance, 1)) return run(first);
    if (writer_.is(chance, 0)) return second ? run(second) : void();

    const State before = state_;
    bool has_jumps = false;
    const auto take = [&](Node arm, Id share) {
        state_ = before;
        const Id reach = state_.reach = writer_.add(Op::And, before.reach, share);
        if (arm) {
            const std::size_t regions = writer_.open_regions();
            begin_region(arm);
            run(arm);
            writer_.close_regions(regions);
        }
        has_jumps |= state_.reach != reach;
        state_.slots.resize(before.slots.size());
        return std::move(state_);
    };
    const std::size_t start = writer_.graph.operations.size();
    State taken = take(first, chance);
    const std::size_t middle = writer_.graph.operations.size();
    const State other = take(second, negation(chance));
    // What follows an early way out is its other side.
    const auto weight = [&](const State& arm, std::size_t operations) {
        return writer_.is(arm.reach, 0) && operations < least_dear_arm ? -1.0 * least_dear_arm
                                                                       : 1.0 * operations;
    };
    const double lead =
        weight(taken, middle - start) - weight(other, writer_.graph.operations.size() - middle);
    if (Operation& branch = writer_.graph.operations[chance];
        branch.op == Op::Branch && std::abs(lead) >= least_dear_arm)
        branch.number = lead > 0 ? 1 : -1;
    state_ = merge(std::move(taken), other, chance);
    if (!has_jumps) state_.reach = before.reach;
}

void Tracer::run_switch(Node statement) {
    const Node body = statement.first().next();
    const Id chosen = evaluate(statement.first())[0];
    const State before = state_;
    std::map<std::uint32_t, Id> reaches;
    Id rest = before.reach;
    bool has_default = false;
    for (const Node label : body) {
        if (label.kind() != NodeKind::Case) continue;
        has_default |= !label.first();
        if (!label.first()) continue;
        const Id chance =
            writer_.add(Op::Branch, writer_.add(Op::Equal, chosen, evaluate(label.first())[0]));
        reaches[label.index()] = writer_.add(Op::And, rest, chance);
        rest = writer_.add(Op::And, rest, writer_.add(Op::Not, chance));
    }

    const std::size_t regions = writer_.open_regions();
    const std::size_t jumps = jumps_.size();
    const std::size_t discards = discards_;
    state_.reach = writer_.constant(0);
    // Here a `break` ends no loop.
    const int loops = std::exchange(scope_.loops, 0);
    run_in_order(body, [&](Node label) {
        writer_.close_regions(regions);
        state_ = merge({before.slots, label.first() ? reaches[label.index()] : rest}, state_);
    });
    scope_.loops = loops;
    writer_.close_regions(regions);
    gather("break"_k, jumps);
    if (!has_default) state_ = merge({before.slots, rest}, state_);
    if (jumps_.size() == jumps && discards_ == discards) state_.reach = before.reach;
}

Id Tracer::chance_of_test(Node test, bool is_first) {
    if (test.kind() == NodeKind::Empty) return writer_.constant(1);
    if (test.kind() == NodeKind::Binary && test.symbol() == "&&"_k) {
        const Nesting nesting(*this, test);
        const Id first = chance_of_test(test.first(), is_first);
        return writer_.add(Op::And, first, chance_of_test(test.first().next(), false));
    }
    if (test.kind() == NodeKind::Variables) declare(test, false);
    return writer_.add(Op::Test, evaluate(test)[0], undefined, undefined,
                       1 - 1.0 / (is_first ? guessed_turns : turns_to_an_exit));
}

/// Returns the chance that the loop's own test holds.
Id Tracer::run_turn(Node test, Node step, Node body, bool tests_first, std::uint32_t loop) {
    const std::size_t jumps = jumps_.size();
    Id holds = undefined;
    const auto take_test = [&] {
        holds = chance_of_test(test, true);
        const Id fails = writer_.add(Op::And, state_.reach, writer_.add(Op::Not, holds));
        jumps_.push_back({"break"_k, {state_.slots, fails}});
        state_.reach = writer_.add(Op::And, state_.reach, holds);
    };
    if (tests_first) take_test();
    begin_region(body);
    writer_.graph.loops[loop].body = static_cast<std::uint32_t>(writer_.graph.regions.size() - 1);
    const std::size_t regions = writer_.open_regions();
    ++scope_.loops;
    if (is_reached()) run(body);
    --scope_.loops;
    writer_.close_regions(regions);
    gather("continue"_k, jumps);
    if (step && is_reached()) evaluate(step);
    if (!tests_first) take_test();
    return holds;
}

void Tracer::run_loop(Node test, Node step, Node body, bool tests_first) {
    Graph& graph = writer_.graph;
    const State before = state_;
    const std::size_t regions = writer_.open_regions();
    const std::size_t jumps = jumps_.size();
    const std::size_t discards = discards_;
    const std::size_t effects = graph.effects.size();
    const Id one = writer_.constant(1);
    const Id outer_reach =
        std::exchange(outer_reach_, writer_.add(Op::And, outer_reach_, before.reach));
    std::set<std::size_t>& carried = carried_[{scope_.syntax, body.index(), before.slots.size()}];

    // Only following a turn shows what it changes. The attempts before the last are left dead.
    std::uint32_t loop = 0;
    Id goes_on = undefined;
    for (;;) {
        loop = writer_.open_loop();
        writer_.open_region(body.index());
        goes_on = writer_.add(Op::Carry, one);
        State head{before.slots, goes_on};
        for (const std::size_t slot : carried)
            head.slots[slot] = writer_.add(Op::Carry, before.slots[slot]);
        writer_.enter_region(writer_.add(Op::And, outer_reach_, goes_on));
        state_ = head;
        const Id holds = run_turn(test, step, body, tests_first, loop);

        const std::size_t known = carried.size();
        graph.operations[goes_on].operands[1] = state_.reach;
        for (std::size_t slot = 0; slot < head.slots.size(); ++slot) {
            if (state_.slots[slot] != head.slots[slot]) carried.insert(slot);
            if (head.slots[slot] != before.slots[slot])
                graph.operations[head.slots[slot]].operands = {
                    before.slots[slot], state_.slots[slot], writer_.is(holds, 1) ? goes_on : holds};
        }
        writer_.close_regions(regions + 1);
        if (carried.size() == known) break;
        writer_.close_regions(regions);
        writer_.close_loop();
        jumps_.resize(jumps);
        graph.effects.resize(effects);
    }

    state_.reach = writer_.constant(0);
    gather("break"_k, jumps);
    const bool always_ends_here = jumps_.size() == jumps && discards_ == discards;
    std::vector<State*> leaving = {&state_};
    for (Jump& early : std::span(jumps_).subspan(jumps)) leaving.push_back(&early.state);
    for (State* state : leaving) state->reach = writer_.add(Op::Total, state->reach);
    writer_.close_regions(regions);
    writer_.close_loop();
    graph.loops[loop].end = static_cast<Id>(graph.operations.size());
    for (State* state : leaving) {
        state->slots.resize(before.slots.size());
        for (std::size_t slot = 0; slot < before.slots.size(); ++slot) {
            if (state->slots[slot] != before.slots[slot])
                state->slots[slot] = writer_.add(Op::Exit, state->slots[slot], goes_on);
        }
        state->reach =
            writer_.add(Op::And, before.reach, writer_.add(Op::Exit, state->reach, goes_on));
    }
    if (always_ends_here) state_.reach = before.reach;
    outer_reach_ = outer_reach;
}

}  // namespace shaderpack::dataflow
