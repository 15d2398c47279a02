#include <algorithm>
#include <utility>

#include "compiler/source/text.h"
#include "compiler/syntax/names.h"
#include "validator/rules/glsl/followed_variables.h"

// Follows which variables have a value along the paths of a function. It cannot tell which paths
// can be taken, so wherever two conditions could be related, it assumes that the author is right.
namespace shaderpack {
namespace {

struct State {
    SlotSet unset;  ///< On every path to here.
    SlotSet gaps;   ///< Unset on some path; includes `unset`.
    bool is_reached = true;

    SlotSet partly_set() const { return gaps & ~unset; }
    void assign(const SlotSet& variables) {
        unset &= ~variables;
        gaps &= ~variables;
    }
};

State merged(const State& a, const State& b) {
    if (!a.is_reached || !b.is_reached) return a.is_reached ? a : b;
    return {a.unset & b.unset, a.gaps | b.gaps};
}

/// The loader adds it to `main`, so it has nothing to do with the author's conditions.
bool is_alpha_test(Node condition) {
    return contains(condition.tokens(), "iris_currentAlphaTest"_sym) ||
           contains(condition.tokens(), "iris_vertexColorAlpha"_sym);
}

class Flow {
public:
    Flow(const IndexedFunction& function, FunctionNotes& notes)
        : syntax_(function.syntax), notes_(notes), followed_(function, notes) {
        state_.unset = state_.gaps = ~(~SlotSet() << followed_.slots.size());
    }

    void run() {
        const Node prototype = syntax_.root().first();
        const bool returns_value = prototype.first().symbol() != "void"_k;
        if (followed_.slots.empty() && !returns_value) return;
        statement(prototype.next());
        // With no `return` at all it does not compile.
        notes_.can_end_without_return =
            returns_value && state_.is_reached && contains(syntax_.tokens, "return"_k);
        if (!returns_value) leave(prototype.next().end_token() - 1);
        finish();
    }

private:
    struct Read {
        EarlyRead read;
        std::uint32_t slot;
        /// It is under a condition, or in a second loop, inside a loop.
        bool may_follow_iteration;
    };

    // Statements.

    void statement(Node node) {
        switch (node.kind()) {
            case NodeKind::Block:
                for (const Node child : node) statement(child);
                return;
            case NodeKind::If: return is_alpha_test(node.first()) ? void() : branch(node, false);
            case NodeKind::Switch: return select(node);
            case NodeKind::For:
            case NodeKind::While:
            case NodeKind::DoWhile: return loop(node);
            case NodeKind::Jump: return jump(node);
            default: return expression(node);
        }
    }

    /// Runs code under a condition, which may be the one under which a variable was set.
    template <typename Run>
    void conditionally(Run run) {
        const SlotSet excused = std::exchange(excused_, excused_ | state_.partly_set());
        const bool in_loop_condition = std::exchange(under_condition_in_loop_, loops_ > 0);
        run();
        excused_ = excused;
        under_condition_in_loop_ = in_loop_condition;
    }

    void branch(Node node, bool continues_chain) {
        const Node then = node.first().next();
        const Node otherwise = then.next();
        expression(node.first());
        const State before = state_;
        conditionally([&] { statement(then); });
        const State after_then = std::exchange(state_, before);
        if (otherwise)
            conditionally([&] {
                otherwise.kind() == NodeKind::If ? branch(otherwise, true) : statement(otherwise);
            });

        const bool one_leaves = after_then.is_reached != state_.is_reached;
        // What follows `if (...) break;` is under that condition too.
        under_condition_in_loop_ |= one_leaves && loops_ > 0;
        const SlotSet set_in_either = ~(after_then.gaps & state_.gaps);
        state_ = merged(after_then, state_);
        // A second condition may complete the first, or leave wherever the first did not hold.
        state_.assign(before.partly_set() & (one_leaves ? ~SlotSet() : set_in_either));
        // A chain of `else if` may well cover every case.
        // And a branch left empty beside an `else` is one that this program never takes.
        const bool is_empty = otherwise && then.kind() == NodeKind::Block && !then.first();
        if ((continues_chain && !otherwise) || is_empty)
            state_.assign(state_.partly_set() & set_in_either);
    }

    void select(Node node) {
        expression(node.first());
        const State before = state_;
        const SlotSet earlier = std::exchange(assigned_, {});
        const bool outer_breaks = std::exchange(breaks_, false);
        bool has_default = false;
        conditionally([&] {
            for (const Node child : node.first().next()) {
                if (child.kind() != NodeKind::Case) {
                    statement(child);
                    continue;
                }
                has_default |= child.symbol() == "default"_k;
                state_ = state_.is_reached ? state_ : before;
            }
        });
        resume(before, state_.is_reached || breaks_ || !has_default, earlier);
        breaks_ = outer_breaks;
    }

    void loop(Node node) {
        const bool is_for = node.kind() == NodeKind::For;
        const bool is_do = node.kind() == NodeKind::DoWhile;
        const Node condition = is_for || is_do ? node.first().next() : node.first();
        const Node body = is_do    ? node.first()
                          : is_for ? condition.next().next()
                                   : condition.next();
        if (is_for) statement(node.first());
        if (!is_do) expression(condition);

        const State before = state_;
        const std::size_t first_read = reads_.size();
        const SlotSet earlier = std::exchange(assigned_, {});
        const SlotSet earlier_fresh = std::exchange(freshly_assigned_, {});
        const bool outer_breaks = std::exchange(breaks_, false);
        const bool outer_condition = under_condition_in_loop_;
        ++loops_;

        statement(body);
        --loops_;
        under_condition_in_loop_ = outer_condition;

        state_.is_reached = before.is_reached;
        state_.assign(assigned_);
        if (is_for || is_do) expression(is_for ? condition.next() : condition);

        reads_.erase(std::remove_if(reads_.begin() + std::ptrdiff_t(first_read), reads_.end(),
                                    [&](const Read& each) {
                                        return each.may_follow_iteration &&
                                               freshly_assigned_[each.slot];
                                    }),
                     reads_.end());
        freshly_assigned_ |= earlier_fresh;
        const bool is_endless =
            condition.kind() == NodeKind::Empty ||
            (condition.kind() == NodeKind::Literal && condition.symbol() == "true"_k);
        resume(before, breaks_ || !is_endless, earlier);
        breaks_ = outer_breaks;
    }

    /// After a loop or switch, whatever it can assign counts as assigned.
    void resume(const State& before, bool can_end, const SlotSet& assigned_earlier) {
        state_ = before;
        state_.assign(assigned_);
        state_.is_reached = before.is_reached && can_end;
        assigned_ |= assigned_earlier;
    }

    void jump(Node node) {
        if (node.first()) expression(node.first());
        if (node.symbol() == "return"_k) leave(node.token());
        breaks_ |= node.symbol() == "break"_k && state_.is_reached;
        state_.is_reached = false;
    }

    void leave(std::uint32_t token) {
        // Inside a loop, an earlier round may have set anything.
        if (state_.is_reached && loops_ == 0)
            exits_.emplace_back(token, state_.gaps & followed_.results & ~excused_);
    }

    // Expressions.

    void expression(Node node) {
        if (followed_.slots.empty() || !state_.is_reached) return;
        switch (node.kind()) {
            case NodeKind::Name: return read(node, {});
            case NodeKind::Literal:
            case NodeKind::Type:
            case NodeKind::Length: return;
            case NodeKind::Assignment: return assignment(node);
            case NodeKind::Call: return call(node);
            case NodeKind::Binary: return operators(node);
            case NodeKind::Conditional:
                expression(node.first());
                return conditionally([&] {
                    for (Node choice = node.first().next(); choice; ++choice) expression(choice);
                });
            case NodeKind::Member:
            case NodeKind::Index:
            case NodeKind::Postfix: return expression(indices(node));
            default:
                for (const Node child : node) expression(child);
        }
    }

    // Chains of operators lean left without any bracket, so these two do not recurse that way.

    void operators(Node node) {
        const std::size_t first = chain_.size();
        for (; node.kind() == NodeKind::Binary; node = node.first()) chain_.push_back(node);
        expression(node);
        while (chain_.size() > first) {
            const Node sign = chain_.back();
            chain_.pop_back();
            if (sign.symbol() == "&&"_k || sign.symbol() == "||"_k) {
                conditionally([&] { expression(sign.first().next()); });
            } else {
                expression(sign.first().next());
            }
        }
    }

    /// Follows the indices of `a[i].b[j]`, and returns `a`.
    Node indices(Node node) {
        for (; node.kind() == NodeKind::Member || node.kind() == NodeKind::Index ||
               node.kind() == NodeKind::Postfix || node.kind() == NodeKind::Group;
             node = node.first()) {
            if (node.kind() == NodeKind::Index) expression(node.first().next());
        }
        return node;
    }

    void assignment(Node node) {
        const SlotSet earlier = std::exchange(read_in_value_, {});
        expression(node.first().next());
        const Node variable = variable_of(indices(node.first()));
        if (variable && node.symbol() != "="_k) read(variable, {});
        write(followed_.slot_of(variable));
        read_in_value_ |= earlier;
    }

    void call(Node node) {
        const bool may_write = can_write_arguments(node.symbol());
        std::uint32_t position = 0;
        for (const Node argument : node) {
            const Node variable = may_write ? variable_of(argument) : Node();
            if (variable) {
                const SlotSet earlier = read_in_value_;
                read(indices(argument), {.callee = node.symbol(), .argument = position});
                read_in_value_ = earlier;
                write(followed_.slot_of(variable));
            } else {
                expression(argument);
            }
            ++position;
        }
    }

    void read(Node variable, EarlyRead early) {
        const std::uint32_t slot = followed_.slot_of(variable);
        if (slot == no_index) return;
        read_in_value_[slot] = true;
        if (!state_.gaps[slot] || (excused_[slot] && !state_.unset[slot])) return;
        early.token = variable.token();
        early.declared = followed_.slots[slot].is_global ? no_index : followed_.slots[slot].token;
        early.on_every_path = state_.unset[slot];
        reads_.push_back(
            {early, slot,
             under_condition_in_loop_ || loops_ > 1 || (loops_ > 0 && !early.on_every_path)});
    }

    void write(std::uint32_t slot) {
        if (slot == no_index) return;
        state_.unset[slot] = state_.gaps[slot] = false;
        assigned_[slot] = true;
        if (!read_in_value_[slot]) freshly_assigned_[slot] = true;
    }

    void finish() {
        SlotSet reported;
        for (const Read& each : reads_) {
            const std::uint32_t parameter = followed_.slots[each.slot].inout_parameter;
            if (parameter != no_index) {
                if (!each.read.callee) notes_.note_parameter_read(parameter);
            } else if (!reported[each.slot]) {
                notes_.early_reads.push_back(each.read);
                reported[each.slot] = !each.read.callee;
            }
        }
        for (const auto& [token, unset] : exits_) {
            EarlyExit exit{token};
            for (std::size_t slot = 0; slot < followed_.slots.size(); ++slot) {
                if (unset[slot] && !reported[slot])
                    exit.variables.push_back({followed_.slots[slot].token, !assigned_[slot]});
            }
            if (!exit.variables.empty()) notes_.early_exits.push_back(std::move(exit));
        }
    }

    const Declaration& syntax_;
    FunctionNotes& notes_;
    const FollowedVariables followed_;

    State state_;
    SlotSet excused_;           ///< Partly set before the conditions that are open.
    SlotSet assigned_;          ///< In the innermost loop or switch, on any path.
    SlotSet freshly_assigned_;  ///< In the innermost loop, and not from their own value.
    SlotSet read_in_value_;     ///< In the assignment that is being followed.
    int loops_ = 0;
    bool under_condition_in_loop_ = false;
    bool breaks_ = false;
    std::vector<Node> chain_;
    std::vector<Read> reads_;
    std::vector<std::pair<std::uint32_t, SlotSet>> exits_;
};

}  // namespace

void note_flow(const IndexedFunction& function, FunctionNotes& notes) {
    Flow(function, notes).run();
}

}  // namespace shaderpack
