#include "compiler/syntax/value_type.h"

#include <algorithm>

#include "compiler/source/text.h"
#include "compiler/syntax/built_in_results.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/names.h"
#include "compiler/syntax/printer.h"

namespace shaderpack {
namespace {

/// Scalars and vectors, by name.
const SymbolMap<ValueType>& known_types() {
    static const SymbolMap<ValueType> table = [] {
        SymbolMap<ValueType> types;
        const auto add = [&](std::string_view name, Scalar scalar, int size) {
            types[Symbol::intern(name)] = {scalar, size};
        };
        const auto add_family = [&](std::string_view name, const std::string& prefix,
                                    Scalar scalar) {
            add(name, scalar, 1);
            for (const int size : {2, 3, 4})
                add(prefix + "vec" + std::to_string(size), scalar, size);
        };
        add_family("bool", "b", Scalar::Bool);
        add_family("int8_t", "i8", Scalar::Int8);
        add_family("uint8_t", "u8", Scalar::Uint8);
        add_family("int16_t", "i16", Scalar::Int16);
        add_family("uint16_t", "u16", Scalar::Uint16);
        add_family("int", "i", Scalar::Int);
        add_family("uint", "u", Scalar::Uint);
        add_family("int64_t", "i64", Scalar::Int64);
        add_family("uint64_t", "u64", Scalar::Uint64);
        add_family("float16_t", "f16", Scalar::Half);
        add_family("float", "", Scalar::Float);
        add_family("double", "d", Scalar::Double);
        return types;
    }();
    return table;
}

int array_depth_of(Node node) {
    int depth = 0;
    for (const Node child : node) depth += child.kind() == NodeKind::ArraySize ? 1 : 0;
    return depth;
}

/// Of `a * b`, where either is a matrix.
ValueType matrix_product(const ValueType& left, const ValueType& right) {
    ValueType result = wider(left, right);
    if (left.size > 1) return {result.scalar, right.columns};
    if (right.size > 1) return {result.scalar, left.rows};
    if (left.columns > 0 && right.columns > 0) result.columns = right.columns;
    return result;
}

Node declarator_named(Node variables, Symbol name) {
    Node declarator = variables.first().next();
    while (declarator && declarator.symbol() != name) ++declarator;
    return declarator;
}

ValueType member_of(Node members, Symbol name, const GlobalScope* stage) {
    for (const Node line : members) {
        if (line.kind() != NodeKind::Variables) continue;
        if (const Node declarator = declarator_named(line, name))
            return declared_type(line, declarator, stage);
    }
    return {};
}

/// How badly an argument suits a parameter: 0 for the same type, and empty if it cannot be passed.
std::optional<int> misfit(const ValueType& argument, const ValueType& parameter) {
    if (argument.scalar == Scalar::Unknown) return 0;
    if (argument.size != parameter.size || argument.columns != parameter.columns ||
        argument.array_depth != parameter.array_depth)
        return std::nullopt;
    if (argument.scalar == parameter.scalar ||
        (argument.is_float() && parameter.scalar == Scalar::Float))
        return 0;
    return argument.scalar > Scalar::Bool && argument.scalar < parameter.scalar ? std::optional(1)
                                                                                : std::nullopt;
}

std::optional<int> misfit(std::span<const ValueType> arguments, Node prototype,
                          const GlobalScope* stage) {
    int sum = 0;
    Node parameter = prototype.first().next();
    for (const ValueType& argument : arguments) {
        const std::optional<int> cost =
            parameter
                ? misfit(argument,
                         declared_type(parameter, parameter.child(NodeKind::Declarator), stage))
                : std::nullopt;
        if (!cost) return std::nullopt;
        sum += *cost;
        ++parameter;
    }
    return parameter && parameter.first().symbol() != "void"_k ? std::nullopt : std::optional(sum);
}

class Typing {
public:
    Typing(const Declaration& function, const GlobalScope* stage)
        : function_(function), stage_(stage) {}

    ValueType of(Node node, int depth = 0) const {
        // Every call in a pack is typed by its shape, so that has to be quick.
        const int deepest = stage_ == nullptr ? 8 : 100;
        if (++depth > deepest) return {};
        switch (node.kind()) {
            case NodeKind::Literal: return of_literal(node.symbol());
            case NodeKind::Name: return of_name(node);
            case NodeKind::Call: return of_call(node, depth);
            case NodeKind::Group:
            case NodeKind::Prefix:
            case NodeKind::Postfix:
            case NodeKind::Assignment: return of(node.first(), depth);
            case NodeKind::Member: return of_member(of(node.first(), depth), node.symbol());
            case NodeKind::Index: return of_element(of(node.first(), depth));
            case NodeKind::Binary: return of_binary(node, depth);
            case NodeKind::Conditional:
                return wider(of(node.first().next(), depth), of(node.first().next().next(), depth));
            case NodeKind::Length: return {Scalar::Int, 1};
            default: return {};
        }
    }

private:
    ValueType of_literal(Symbol literal) const {
        if (!literal.is_number()) return {Scalar::Bool, 1};
        const std::string_view text = literal.text();
        if (text.find_first_of("lLhHsS") != std::string_view::npos) return {};
        if (literal.kind() == SymbolKind::Integer)
            return {text.ends_with('u') || text.ends_with('U') ? Scalar::Uint : Scalar::Int, 1};
        // A shape does not show the suffix.
        return {stage_ == nullptr || is_bare_decimal(literal) ? Scalar::Decimal : Scalar::Float, 1};
    }

    ValueType of_name(Node node) const {
        const std::uint32_t local = name_at(function_, node.token()).local;
        if (local == no_index) return of_global(node.symbol());
        const Name& declared = function_.names[local];
        if (declared.owner == no_index) return {};
        return declared_type(function_.node(declared.owner), function_.node(declared.declarator),
                             stage_);
    }

    ValueType of_global(Symbol name) const {
        if (name.text().starts_with("gl_")) return built_in_variable_type(name);
        if (stage_ == nullptr) return {.scalar = Scalar::Pending, .gate = name};
        const Declaration* declarer = stage_->declarer_of(name);
        if (declarer == nullptr) return {};
        const Node root = declarer->root();
        if (root.kind() == NodeKind::Variables) {
            const Node declarator = declarator_named(root, name);
            return declarator ? declared_type(root, declarator, stage_) : ValueType();
        }
        if (root.kind() != NodeKind::InterfaceBlock) return {};
        const Node instance = root.child(NodeKind::Declarator);
        return instance ? ValueType{.array_depth = array_depth_of(instance), .members = root}
                        : member_of(root, name, stage_);
    }

    ValueType of_call(Node call, int depth) const {
        const Symbol name = call.symbol();
        if (call.child(NodeKind::ArraySize)) return {};
        if (name.kind() == SymbolKind::Type) return call.first() ? type_named(name) : ValueType();
        const bool is_built_in = is_built_in_function(name);
        if (stage_ == nullptr && !is_built_in) return {.scalar = Scalar::Pending, .gate = name};
        const std::vector<const Declaration*> overloads =
            stage_ != nullptr ? stage_->overloads_of(name) : std::vector<const Declaration*>();
        if (!is_built_in && overloads.size() == 1)
            return declared_type(overloads[0]->root().first(), {}, stage_);
        std::vector<ValueType> arguments;
        for (const Node argument : call) arguments.push_back(of(argument, depth));
        return overloads.empty() ? built_in_result(name, arguments)
                                 : of_best(overloads, arguments, is_built_in ? name : Symbol());
    }

    /// Unknown if the overloads that suit equally well give different types.
    ValueType of_best(std::span<const Declaration* const> overloads,
                      std::span<const ValueType> arguments, Symbol built_in) const {
        std::optional<int> least;
        ValueType result;
        for (const Declaration* overload : overloads) {
            const Node prototype = overload->root().first();
            const std::optional<int> cost = misfit(arguments, prototype, stage_);
            if (!cost || (least && *cost > *least)) continue;
            const ValueType type = declared_type(prototype, {}, stage_);
            const bool is_tie =
                cost == least && (type.scalar != result.scalar || type.size != result.size);
            result = is_tie ? ValueType() : type;
            least = cost;
        }
        return built_in && least != 0 ? built_in_result(built_in, arguments) : result;
    }

    ValueType of_member(ValueType object, Symbol member) const {
        if (member.text().starts_with("gl_")) return built_in_variable_type(member);
        if (object.members) return member_of(object.members, member, stage_);
        if (object.size > 0) object.size = static_cast<int>(member.text().size());
        return object;
    }

    static ValueType of_element(ValueType array) {
        if (array.array_depth > 0) {
            --array.array_depth;
        } else if (array.columns > 0) {
            return {array.scalar, array.rows};
        } else if (array.size > 1) {
            array.size = 1;
        }
        return array;
    }

    ValueType of_binary(Node node, int depth) const {
        const Symbol sign = node.symbol();
        if (sign == "<<"_k || sign == ">>"_k) return of(node.first(), depth);
        if (sign == ","_k) return {};
        const bool is_arithmetic =
            (sign >= "+"_k && sign <= "%"_k) || (sign >= "&"_k && sign <= "^"_k);
        if (!is_arithmetic) return {Scalar::Bool, 1};
        const ValueType left = of(node.first(), depth);
        const ValueType right = of(node.first().next(), depth);
        return sign == "*"_k && left.columns + right.columns > 0 ? matrix_product(left, right)
                                                                 : wider(left, right);
    }

    const Declaration& function_;
    const GlobalScope* stage_;
};

}  // namespace

TreeScope::TreeScope(const StageTree& tree) {
    for (const Item& item : tree.items) {
        for (const Symbol name : item->declares) declarers_.emplace(name, item.syntax);
    }
}

const Declaration* TreeScope::declarer_of(Symbol name) const {
    const auto found = declarers_.lower_bound(name);
    return found != declarers_.end() && found->first == name ? found->second : nullptr;
}

std::vector<const Declaration*> TreeScope::overloads_of(Symbol function) const {
    std::vector<const Declaration*> overloads;
    for (auto [each, end] = declarers_.equal_range(function); each != end; ++each) {
        if (each->second->kind == NodeKind::Function) overloads.push_back(each->second);
    }
    return overloads;
}

ValueType wider(const ValueType& left, const ValueType& right) {
    if (left.scalar == Scalar::Unknown || right.scalar == Scalar::Unknown) return {};
    ValueType result = left.scalar >= right.scalar ? left : right;
    result.size = left.size == 0 || right.size == 0 ? 0 : std::max(left.size, right.size);
    const ValueType& matrix = left.columns > 0 ? left : right;
    result.columns = matrix.columns;
    result.rows = matrix.rows;
    if (left.scalar == Scalar::Decimal || right.scalar == Scalar::Decimal) result.gate = {};
    return result;
}

std::string name_of(const ValueType& type) {
    std::string name(type.members  ? type.members.symbol().text()
                     : type.opaque ? type.opaque.text()
                                   : "");
    const Scalar scalar = type.is_float() ? Scalar::Float : type.scalar;
    if (type.columns > 0) {
        name = fmt::format("{}mat{}", scalar == Scalar::Double ? "d" : "", type.columns);
        if (type.rows != type.columns) name += fmt::format("x{}", type.rows);
    }
    for (const Symbol each : known_types().keys()) {
        const ValueType& known = known_types().get(each);
        if (name.empty() && known.scalar == scalar && known.size == type.size) name = each.text();
    }
    for (int depth = 0; depth < type.array_depth && !name.empty(); ++depth) name += "[]";
    return name;
}

ValueType type_named(Symbol name) {
    if (name.kind() != SymbolKind::Type) return {};
    if (const ValueType& known = known_types().get(name); known.size > 0) return known;
    std::string_view text = name.text();
    if (consume(text, "mat"))
        return {.scalar = Scalar::Float, .columns = text.front() - '0', .rows = text.back() - '0'};
    return has_text(text, "sampler") || has_text(text, "image") ? ValueType{.opaque = name}
                                                                : ValueType();
}

ValueType declared_type(Node owner, Node declarator, const GlobalScope* stage) {
    const Node type = owner.first();
    ValueType result = type_named(type.symbol());
    result.array_depth = array_depth_of(type) + (declarator ? array_depth_of(declarator) : 0);
    if (type.symbol().kind() == SymbolKind::Type) return result;
    if (stage == nullptr) return {.scalar = Scalar::Pending, .gate = type.symbol()};
    result.members = type.child(NodeKind::Struct);
    const Declaration* declarer = stage->declarer_of(type.symbol());
    if (!result.members && declarer != nullptr && declarer->kind == NodeKind::Variables)
        result.members = declarer->root().first().child(NodeKind::Struct);
    return result;
}

ValueType type_of(Node expression, const Declaration& function, const GlobalScope* stage) {
    return Typing(function, stage).of(expression);
}

}  // namespace shaderpack
