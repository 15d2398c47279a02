#pragma once

#include <map>
#include <set>

#include "compiler/cost/dataflow/values.h"

namespace shaderpack::dataflow {

/// What one stage leaves for the next, by the name of a variable or a block.
using Varyings = std::map<Symbol, Value>;

/// Follows the code of one stage from `main`, and writes down what it computes.
class Tracer {
public:
    Tracer(Writer& writer, const StageTree& tree) : writer_(writer), tree_(tree) {}

    /// With `is_linked`, the next stage decides which of the outputs are needed.
    Varyings trace(const Varyings& inputs, bool is_linked);

private:
    struct Variable {
        Shape shape;
        std::size_t first_slot = 0;
        bool is_storage = false;  ///< Other invocations see what is written to it.
    };

    struct Parameter {
        Shape shape;
        std::uint32_t name = no_index;
        bool is_read = true;
        bool is_written = false;
    };

    struct Function {
        std::uint32_t item;
        Shape result;
        std::vector<Parameter> parameters;
    };

    /// The declaration whose code is being followed.
    struct Scope {
        const Declaration* syntax = nullptr;
        std::uint32_t item = no_index;  ///< None for the definition of a built-in.
        std::map<std::uint32_t, Variable> locals;
        Variable result;
        int loops = 0;
    };

    struct State {
        std::vector<Id> slots;
        Id reach = undefined;  ///< The chance of being here, within the function or loop.
    };

    struct Jump {
        Symbol keyword;
        State state;
    };

    struct Output {
        Symbol name;
        Variable variable;
        std::size_t location;
    };

    class Nesting {
    public:
        Nesting(Tracer& tracer, Node node);
        ~Nesting();
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

    private:
        Tracer& tracer_;
        Site outer_;
    };

    // In trace_globals.cpp.
    void declare_global(const Declaration& declaration, const Varyings& inputs);
    void declare_interface(Node holder, Symbol name, Symbol link, const Shape& shape,
                           const Varyings& inputs);
    void declare_function(Node prototype);
    void keep_outputs();
    Shape declared_shape(Node type, Node declarator = {});
    Shape with_sizes(Shape shape, Node holder);
    Shape members_of(Node holder);
    Value given_from_outside(Op op, Symbol name, const Shape& shape);
    Variable allocate(const Value& value);
    std::span<Id> slots_of(const Variable& variable);
    Value load(const Variable& variable);
    void store(const Variable& variable, const Value& value);

    // In trace_statements.cpp.
    void run(Node statement);
    void run_in_order(Node block, const std::function<void(Node)>& enter_case = {});
    void declare(Node variables, bool is_global);
    void run_if(Node statement);
    void run_switch(Node statement);
    void run_loop(Node test, Node step, Node body, bool tests_first);
    Id run_turn(Node test, Node step, Node body, bool tests_first, std::uint32_t loop);
    Id chance_of_test(Node test, bool is_first);
    void jump(Node statement);
    void begin_region(Node statement);
    State merge(State a, const State& b, Id chance_of_a = undefined);
    void gather(Symbol keyword, std::size_t first_jump);
    bool is_reached() const { return !writer_.is(state_.reach, 0); }

    // In trace_expressions.cpp.
    Value evaluate(Node expression);
    Value initial_value(const Shape& shape, Node initializer);
    Value evaluate_prefix(Node expression);
    Value evaluate_choice(Node condition, Node first, Node second);
    Value evaluate_logic(Node expression);
    void assign(Node target, const Value& value);
    Part part_named(Node expression, const Shape& whole);
    const Variable* variable_named(Node name) const;
    Value evaluate_call(Node call);
    const Function* best_overload(Symbol name, std::span<const Value> arguments) const;
    Value run_function(const Function& function, std::vector<Value>& arguments);

    // In trace_built_ins.cpp.
    Value call_built_in(Node call, std::span<const Value> arguments);
    Value fetch(Symbol function, std::span<const Value> arguments);

    Writer& writer_;
    const StageTree& tree_;
    std::map<Symbol, Variable> globals_;
    std::map<Symbol, Shape> structs_;
    std::multimap<Symbol, Function> functions_;
    std::vector<Output> outputs_;

    Scope scope_;
    State state_;
    Id outer_reach_ = undefined;  ///< The chance of being in the function or loop.
    std::vector<Jump> jumps_;     ///< That have not yet come to where they lead.
    std::size_t discards_ = 0;
    std::size_t depth_ = 0;
    std::size_t steps_ = 0;
    /// The slots that each loop changes, by its body and the number of slots outside it.
    std::map<std::tuple<const Declaration*, std::uint32_t, std::size_t>, std::set<std::size_t>>
        carried_;
};

}  // namespace shaderpack::dataflow
