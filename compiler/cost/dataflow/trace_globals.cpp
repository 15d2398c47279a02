#include "compiler/cost/dataflow/tracer.h"
#include "compiler/source/failure.h"
#include "compiler/syntax/built_in_results.h"
#include "compiler/syntax/live_code.h"
#include "compiler/syntax/names.h"

namespace shaderpack::dataflow {
namespace {

/// 0 if it is not a constant that could be a size or a location.
std::size_t small_count(const Writer& writer, const Value& value) {
    const double number = writer.constant_at(value[0]).value_or(0);
    return number > 0 && number < 1e6 ? static_cast<std::size_t>(number) : 0;
}

}  // namespace

Tracer::Nesting::Nesting(Tracer& tracer, Node node) : tracer_(tracer), outer_(tracer.writer_.site) {
    // Far above any public pack, and within the stack and a few seconds.
    if (tracer.depth_ > 1200) throw Failure("its calls and expressions are nested too deeply");
    if (++tracer.steps_ > 20'000'000) throw Failure("with its calls inlined it is too long");
    ++tracer.depth_;
    if (tracer.scope_.item != no_index) tracer.writer_.site = {tracer.scope_.item, node.token()};
}

Tracer::Nesting::~Nesting() {
    --tracer_.depth_;
    tracer_.writer_.site = outer_;
}

Varyings Tracer::trace(const Varyings& inputs, bool is_linked) {
    Graph& graph = writer_.graph;
    writer_.call = static_cast<std::uint32_t>(graph.calls.size());
    graph.calls.push_back({static_cast<std::uint32_t>(graph.stages.size()), no_index});
    graph.stages.push_back(tree_.stage);
    writer_.site = {};
    writer_.open_region(no_index);
    outer_reach_ = state_.reach = writer_.constant(1);
    writer_.enter_region(outer_reach_);

    const LiveCode live(tree_);
    for (std::uint32_t item = 0; item < tree_.items.size(); ++item) {
        if (!live.has(item)) continue;
        scope_ = {tree_.items[item].syntax, item};
        declare_global(*scope_.syntax, inputs);
    }
    if (const auto main = functions_.find("main"_k); main != functions_.end()) {
        graph.calls[writer_.call].function = main->second.item;
        std::vector<Value> none;
        run_function(main->second, none);
    }

    Varyings results;
    for (const auto& [name, variable, location] : outputs_) {
        const Value value = results[name] = load(variable);
        if (name == "gl_Position"_sym && graph.stages.size() == 1) graph.position = value.parts;
        if (name.text().starts_with("gl_") || (tree_.stage != Stage::Fragment && !is_linked)) {
            graph.effects.insert(graph.effects.end(), value.parts.begin(), value.parts.end());
        } else if (tree_.stage == Stage::Fragment) {
            const Shape& shape = variable.shape;
            const std::size_t each =
                shape.compound ? shape.compound->members[0].second.size() : shape.size();
            for (std::size_t part = 0; part < value.parts.size(); ++part) {
                graph.outputs.resize(std::max(graph.outputs.size(), location + part / each + 1));
                graph.outputs[location + part / each].push_back(value[part]);
            }
        }
    }
    writer_.close_regions(0);
    return is_linked ? results : Varyings();
}

void Tracer::keep_outputs() {
    for (const Output& output : outputs_)
        writer_.add_effect(Op::Keep, writer_.join(load(output.variable).parts));
}

void Tracer::declare_global(const Declaration& declaration, const Varyings& inputs) {
    const Node root = declaration.root();
    const Nesting nesting(*this, root);
    for (const Symbol name : declaration.uses) {
        if (!name.text().starts_with("gl_") || globals_.contains(name)) continue;
        const ValueType type = built_in_variable_type(name);
        const Shape shape = type.size > 0 ? shape_of(type) : Shape{Scalar::Float, 4};
        const bool is_size = name == "gl_WorkGroupSize"_sym || name == "gl_NumWorkGroups"_sym;
        globals_[name] =
            allocate(given_from_outside(is_size ? Op::Uniform : Op::Input, name, shape));
        outputs_.push_back({name, globals_[name], 0});
    }
    if (declaration.declares_built_in) return;
    if (root.kind() == NodeKind::Function) {
        declare_function(root.first());
    } else if (root.kind() == NodeKind::Defaults && root.first().kind() == NodeKind::Qualifiers) {
        for (const Node item : root.first()) {
            std::string_view axis = item.symbol().text();
            if (item.first() && consume(axis, "local_size_") && axis >= "x" && axis <= "z")
                writer_.graph.local_size[axis[0] - 'x'] =
                    std::max<int>(1, small_count(writer_, evaluate(item.first())));
        }
    } else if (root.kind() == NodeKind::InterfaceBlock) {
        const Shape members = members_of(root);
        if (const Node instance = root.child(NodeKind::Declarator))
            return declare_interface(root, instance.symbol(), root.symbol(),
                                     with_sizes(members, instance), inputs);
        if (!members.compound) return;
        for (const auto& [name, shape] : members.compound->members)
            declare_interface(root, name, name, shape, inputs);
    } else if (root.kind() == NodeKind::Variables) {
        if ((!declaration.storage || declaration.storage == "const"_k) &&
            !root.has_qualifier("shared"_k))
            return declare(root, true);
        for (Node declarator = root.first().next(); declarator; ++declarator)
            declare_interface(root, declarator.symbol(), declarator.symbol(),
                              declared_shape(root.first(), declarator), inputs);
    }
}

void Tracer::declare_interface(Node holder, Symbol name, Symbol link, const Shape& shape,
                               const Varyings& inputs) {
    const auto has = [&](Symbol qualifier) { return holder.has_qualifier(qualifier); };
    const bool is_output = has("out"_k) || (has("varying"_k) && tree_.stage == Stage::Vertex);
    const auto given = inputs.find(link);
    Value value;
    if (is_output) {
        value = construct(writer_, shape, {});
    } else if (has("uniform"_k) || has("buffer"_k)) {
        value = given_from_outside(Op::Uniform, name, shape);
    } else if (given != inputs.end()) {
        value = make_value(shape, [&](std::size_t part) {
            const Id from = given->second[part];
            return from == undefined ? undefined : writer_.add(Op::Interpolate, from);
        });
    } else {
        value = given_from_outside(Op::Input, name, shape);
    }
    Variable& variable = globals_[name] = allocate(value);
    variable.is_storage = has("buffer"_k) || has("shared"_k);
    if (!is_output) return;
    const Node location = holder.layout_item("location"_sym);
    const auto is_own = [](const Output& each) { return !each.name.text().starts_with("gl_"); };
    constexpr std::size_t last_location = 31;
    outputs_.push_back(
        {link, variable,
         location && location.first()
             ? std::min(small_count(writer_, evaluate(location.first())), last_location)
             : std::ranges::count_if(outputs_, is_own)});
}

void Tracer::declare_function(Node prototype) {
    Function function{scope_.item, declared_shape(prototype.first())};
    for (Node each = prototype.first().next(); each; ++each) {
        if (each.first().symbol() == "void"_k) continue;
        const Node declarator = each.child(NodeKind::Declarator);
        const bool is_result = each.has_qualifier("out"_k);
        function.parameters.push_back(
            {declared_shape(each.first(), declarator),
             declarator ? static_cast<std::uint32_t>(&name_at(*scope_.syntax, declarator.token()) -
                                                     scope_.syntax->names.data())
                        : no_index,
             !is_result || each.has_qualifier("in"_k), is_result || each.has_qualifier("inout"_k)});
    }
    functions_.emplace(prototype.symbol(), std::move(function));
}

Shape Tracer::declared_shape(Node type, Node declarator) {
    if (const Node members = type.child(NodeKind::Struct))
        structs_[type.symbol()] = members_of(members);
    const auto own = structs_.find(type.symbol());
    const Shape shape =
        with_sizes(own != structs_.end() ? own->second : shape_of(type_named(type.symbol())), type);
    return declarator ? with_sizes(shape, declarator) : shape;
}

Shape Tracer::with_sizes(Shape shape, Node holder) {
    std::vector<std::size_t> lengths;
    for (const Node size : holder) {
        if (size.kind() == NodeKind::ArraySize)
            lengths.push_back(size.first() ? small_count(writer_, evaluate(size.first())) : 0);
    }
    for (; !lengths.empty(); lengths.pop_back()) shape = array_of(shape, lengths.back());
    return shape;
}

Shape Tracer::members_of(Node holder) {
    std::vector<std::pair<Symbol, Shape>> members;
    for (const Node line : holder) {
        if (line.kind() != NodeKind::Variables) continue;
        for (Node declarator = line.first().next(); declarator; ++declarator)
            members.emplace_back(declarator.symbol(), declared_shape(line.first(), declarator));
    }
    return struct_of(std::move(members));
}

Value Tracer::given_from_outside(Op op, Symbol name, const Shape& shape) {
    return make_value(shape, [&](std::size_t part) {
        return writer_.add(op, undefined, undefined, undefined, static_cast<double>(part), name);
    });
}

Tracer::Variable Tracer::allocate(const Value& value) {
    Variable variable{value.shape, state_.slots.size()};
    store(variable, value);
    return variable;
}

std::span<Id> Tracer::slots_of(const Variable& variable) {
    // A later `case` can use a variable whose declaration it skipped.
    const std::size_t size = variable.shape.size();
    state_.slots.resize(std::max(state_.slots.size(), variable.first_slot + size));
    return std::span(state_.slots).subspan(variable.first_slot, size);
}

Value Tracer::load(const Variable& variable) {
    const std::span<const Id> slots = slots_of(variable);
    return {variable.shape, {slots.begin(), slots.end()}};
}

void Tracer::store(const Variable& variable, const Value& value) {
    const std::span<Id> slots = slots_of(variable);
    std::vector<Id> changed;
    for (std::size_t part = 0; part < slots.size(); ++part) {
        if (!variable.is_storage) slots[part] = value[part];
        if (slots[part] != value[part]) changed.push_back(value[part]);
    }
    if (!changed.empty()) writer_.add_effect(Op::Store, writer_.join(changed));
}

Graph trace_program(std::span<const StageTree> lowered) {
    Writer writer;
    Varyings varyings;
    for (const StageTree& tree : lowered) {
        const bool is_linked = lowered.size() == 2 && tree.stage == Stage::Vertex;
        varyings = Tracer(writer, tree).trace(varyings, is_linked);
    }
    return std::move(writer).finish();
}

}  // namespace shaderpack::dataflow
