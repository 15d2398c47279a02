#include <algorithm>
#include <bitset>
#include <utility>

#include "compiler/source/text.h"
#include "validator/rules/glsl/function_notes.h"

// Follows which variables have a value along the paths of a function. It cannot tell which paths
// can be taken, so wherever two conditions could be related, it assumes that the author is right.
namespace shaderpack {
namespace {

using Variables = std::bitset<128>;

struct State {
    Variables unset;  ///< On every path to here.
    Variables gaps;   ///< Unset on some path; includes `unset`.
    bool is_reached = true;

    Variables partly_set() const { return gaps & ~unset; }
    void assign(const Variables& variables) {
        unset &= ~variables;
        gaps &= ~variables;
    }
};

State merged(const State& a, const State& b) {
    if (!a.is_reached || !b.is_reached) return a.is_reached ? a : b;
    return {a.unset & b.unset, a.gaps | b.gaps};
}

class Flow {
public:
    Flow(const IndexedFunction& function, FunctionNotes& notes)
        : function_(function),
          syntax_(function.syntax),
          notes_(notes),
          slot_of_name_(syntax_.names.size(), no_index) {}

    void run() {
        const Node prototype = syntax_.root().first();
        const bool returns_value = prototype.first().symbol() != "void"_k;
        choose_variables();
        if (slots_.empty() && !returns_value) return;
        statement(prototype.next());
        // With no `return` at all it does not compile.
        notes_.can_end_without_return =
            returns_value && state_.is_reached && contains(syntax_.tokens, "return"_k);
        if (!returns_value) leave(prototype.next().end_token() - 1);
        finish();
    }

private:
    struct Slot {
        std::uint32_t token;
        bool is_global = false;
        std::uint32_t inout_parameter = no_index;
    };
    struct Read {
        EarlyRead read;
        std::uint32_t slot;
        bool
            may_follow_iteration;  ///< It is under a condition, or in a second loop, inside a loop.
    };

    // The variables that are followed.

    void choose_variables() {
        std::vector<std::uint32_t> parameters;
        const bool is_main = syntax_.function == "main"_k;
        std::vector<std::uint32_t> global_slots(notes_.written_globals.size(), no_index);
        for (std::uint32_t index = 0; index < syntax_.names.size(); ++index) {
            const Name& name = syntax_.names[index];
            if (name.role == Name::Role::DeclaresParameter) {
                choose_parameter(index, parameters.size());
                parameters.push_back(index);
            } else if (name.role == Name::Role::DeclaresVariable) {
                if (!syntax_.node(name.declarator).child(NodeKind::Initializer))
                    slot_of_name_[index] = add_slot({name.token});
            } else if (name.role == Name::Role::UsesVariable && name.local != no_index) {
                slot_of_name_[index] = slot_of_name_[name.local];
                if (name.local <= (parameters.empty() ? 0 : parameters.back()) &&
                    slot_of_name_[index] == no_index)
                    note_parameter_read(
                        std::find(parameters.begin(), parameters.end(), name.local) -
                        parameters.begin());
            } else if (name.role == Name::Role::UsesVariable && is_main) {
                const auto& globals = notes_.written_globals;
                const std::size_t at =
                    std::find(globals.begin(), globals.end(), syntax_.tokens[name.token]) -
                    globals.begin();
                if (at == globals.size()) continue;
                if (global_slots[at] == no_index)
                    global_slots[at] = add_slot({name.token, true}, true);
                slot_of_name_[index] = global_slots[at];
            }
        }
    }

    void choose_parameter(std::uint32_t index, std::uint32_t position) {
        const Name& name = syntax_.names[index];
        const Node parameter = syntax_.node(name.owner);
        if (parameter.has_qualifier("inout"_k)) {
            slot_of_name_[index] = add_slot({name.token, false, position});
        } else if (parameter.has_qualifier("out"_k) && !parameter.has_qualifier("in"_k)) {
            slot_of_name_[index] = add_slot({name.token}, true);
        }
    }

    std::uint32_t add_slot(Slot slot, bool is_result = false) {
        if (slots_.size() == state_.unset.size()) return no_index;
        state_.unset[slots_.size()] = state_.gaps[slots_.size()] = true;
        results_[slots_.size()] = is_result;
        slots_.push_back(slot);
        return slots_.size() - 1;
    }

    void note_parameter_read(std::size_t position) {
        if (position < 32) notes_.read_parameters |= 1U << position;
    }

    std::uint32_t slot_of(Node variable) const {
        return variable ? slot_of_name_[&function_.name_at(variable) - syntax_.names.data()]
                        : no_index;
    }

    // Statements.

    void statement(Node node) {
        switch (node.kind()) {
            case NodeKind::Block:
                for (const Node child : node) statement(child);
                return;
            case NodeKind::If: return branch(node, false);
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
        const Variables excused = std::exchange(excused_, excused_ | state_.partly_set());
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
        const Variables set_in_either = ~(after_then.gaps & state_.gaps);
        state_ = merged(after_then, state_);
        // A second condition may complete the first, or leave wherever the first did not hold.
        state_.assign(before.partly_set() & (one_leaves ? ~Variables() : set_in_either));
        // A chain of `else if` may well cover every case.
        // And a branch left empty beside an `else` is one that this program never takes.
        const bool is_empty = otherwise && then.kind() == NodeKind::Block && !then.first();
        if ((continues_chain && !otherwise) || is_empty)
            state_.assign(state_.partly_set() & set_in_either);
    }

    void select(Node node) {
        expression(node.first());
        const State before = state_;
        const Variables earlier = std::exchange(assigned_, {});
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
        const Variables earlier = std::exchange(assigned_, {});
        const Variables earlier_fresh = std::exchange(freshly_assigned_, {});
        const bool outer_breaks = std::exchange(breaks_, false);
        ++loops_;
        statement(body);
        --loops_;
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
    void resume(const State& before, bool can_end, const Variables& assigned_earlier) {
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
            exits_.emplace_back(token, state_.gaps & results_ & ~excused_);
    }

    // Expressions.

    void expression(Node node) {
        if (slots_.empty() || !state_.is_reached) return;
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
            case NodeKind::Postfix: return postfixes(node);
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

    void postfixes(Node node) { expression(indices(node)); }

    void assignment(Node node) {
        const Variables earlier = std::exchange(read_in_value_, {});
        expression(node.first().next());
        const Node variable = variable_of(indices(node.first()));
        if (variable && node.symbol() != "="_k) read(variable, {});
        write(slot_of(variable));
        read_in_value_ |= earlier;
    }

    void call(Node node) {
        const bool may_write = can_write_arguments(node.symbol());
        std::uint32_t position = 0;
        for (const Node argument : node) {
            const Node variable = may_write ? variable_of(argument) : Node();
            if (variable) {
                const Variables earlier = read_in_value_;
                read(indices(argument), {.callee = node.symbol(), .argument = position});
                read_in_value_ = earlier;
                write(slot_of(variable));
            } else {
                expression(argument);
            }
            ++position;
        }
    }

    void read(Node variable, EarlyRead early) {
        const std::uint32_t slot = slot_of(variable);
        if (slot == no_index) return;
        read_in_value_[slot] = true;
        if (!state_.gaps[slot] || (excused_[slot] && !state_.unset[slot])) return;
        early.token = variable.token();
        early.declared = slots_[slot].is_global ? no_index : slots_[slot].token;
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
        Variables reported;
        for (const Read& each : reads_) {
            const std::uint32_t parameter = slots_[each.slot].inout_parameter;
            if (parameter != no_index) {
                if (!each.read.callee) note_parameter_read(parameter);
            } else if (!reported[each.slot]) {
                notes_.early_reads.push_back(each.read);
                reported[each.slot] = !each.read.callee;
            }
        }
        for (const auto& [token, unset] : exits_) {
            EarlyExit exit{token};
            for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
                if (unset[slot] && !reported[slot])
                    exit.variables.push_back({slots_[slot].token, !assigned_[slot]});
            }
            if (!exit.variables.empty()) notes_.early_exits.push_back(std::move(exit));
        }
    }

    const IndexedFunction& function_;
    const Declaration& syntax_;
    FunctionNotes& notes_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> slot_of_name_;
    Variables results_;  ///< Those that should have a value when the function ends.

    State state_;
    Variables excused_;           ///< Partly set before the conditions that are open.
    Variables assigned_;          ///< In the innermost loop or switch, on any path.
    Variables freshly_assigned_;  ///< In the innermost loop, and not from their own value.
    Variables read_in_value_;     ///< In the assignment that is being followed.
    int loops_ = 0;
    bool under_condition_in_loop_ = false;
    bool breaks_ = false;
    std::vector<Node> chain_;
    std::vector<Read> reads_;
    std::vector<std::pair<std::uint32_t, Variables>> exits_;
};

}  // namespace

void note_flow(const IndexedFunction& function, FunctionNotes& notes) {
    Flow(function, notes).run();
}

}  // namespace shaderpack
