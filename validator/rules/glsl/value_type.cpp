#include "validator/rules/glsl/value_type.h"

#include <algorithm>

#include "compiler/backend/glsl_features.h"
#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"
#include "validator/rules/glsl/stage_view.h"

namespace shaderpack {
namespace {

/// Types by name, and the built-ins that are or give integers.
const SymbolMap<ValueType>& known_types() {
    static const SymbolMap<ValueType> table = [] {
        SymbolMap<ValueType> types;
        const auto add = [&](std::string_view names, Scalar scalar, int size) {
            for (const std::string_view name : split_words(names))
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
        add("mat2 mat3 mat4", Scalar::Float, 0);
        add("gl_VertexID gl_InstanceID gl_PrimitiveID", Scalar::Int, 1);
        add("gl_LocalInvocationIndex", Scalar::Uint, 1);
        add("gl_GlobalInvocationID gl_LocalInvocationID gl_WorkGroupID", Scalar::Uint, 3);
        add("bitCount findLSB findMSB floatBitsToInt imageSize textureSize", Scalar::Int, 0);
        add("floatBitsToUint", Scalar::Uint, 0);
        return types;
    }();
    return table;
}

int array_depth_of(Node node) {
    int depth = 0;
    for (const Node child : node) depth += child.kind() == NodeKind::ArraySize ? 1 : 0;
    return depth;
}

/// Of `a + b`, and the like.
ValueType wider(const ValueType& left, const ValueType& right) {
    if (left.scalar == Scalar::Unknown || right.scalar == Scalar::Unknown) return {};
    ValueType result = left.scalar >= right.scalar ? left : right;
    result.size = left.size == 0 || right.size == 0 ? 0 : std::max(left.size, right.size);
    if (left.scalar == Scalar::Decimal || right.scalar == Scalar::Decimal) result.gate = {};
    return result;
}

ValueType member_of(Node members, Symbol name, const StageView* stage) {
    for (const Node line : members) {
        if (line.kind() != NodeKind::Variables) continue;
        for (Node declarator = line.first().next(); declarator; ++declarator) {
            if (declarator.symbol() == name) return declared_type(line, declarator, stage);
        }
    }
    return {};
}

class Typing {
public:
    Typing(const Declaration& function, const StageView* stage)
        : function_(function), stage_(stage) {}

    ValueType of(Node node, int depth = 0) const {
        constexpr int deepest = 8;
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
        const std::uint32_t local = function_.names_in({node.token(), node.token() + 1})[0].local;
        if (local == no_index) return of_global(node.symbol());
        const Name& declared = function_.names[local];
        if (declared.owner == no_index) return {};
        return declared_type(function_.node(declared.owner), function_.node(declared.declarator),
                             stage_);
    }

    ValueType of_global(Symbol name) const {
        if (name.text().starts_with("gl_")) return known_types().get(name);
        if (stage_ == nullptr) return {.scalar = Scalar::Pending, .gate = name};
        if (const GlobalVariable variable = stage_->variable(name))
            return declared_type(variable.variables, variable.declarator, stage_);
        const std::uint32_t item = stage_->use_of(name).item;
        if (item == no_index) return {};
        const Node root = stage_->tree.items[item]->root();
        if (root.kind() != NodeKind::InterfaceBlock) return {};
        const Node instance = root.child(NodeKind::Declarator);
        return instance ? ValueType{.array_depth = array_depth_of(instance), .members = root}
                        : member_of(root, name, stage_);
    }

    ValueType of_call(Node call, int depth) const {
        const Symbol name = call.symbol();
        if (call.child(NodeKind::ArraySize) ||
            !(call.first() || name.kind() == SymbolKind::Identifier))
            return {};
        static const std::array keeping_integers = {"abs"_sym, "sign"_sym, "min"_sym, "max"_sym,
                                                    "clamp"_sym};
        if (contains(keeping_integers, name) && call.first()) {
            ValueType result = of(call.first(), depth);
            for (Node argument = call.first().next(); argument; ++argument)
                result = wider(result, of(argument, depth));
            return result.scalar == Scalar::Decimal ? ValueType{Scalar::Float, result.size}
                                                    : result;
        }
        if (name.kind() == SymbolKind::Type || is_named_like_built_in(name))
            return known_types().get(name);
        if (stage_ == nullptr) return {.scalar = Scalar::Pending, .gate = name};
        const std::vector<const Declaration*> overloads = stage_->overloads_of(name);
        return overloads.size() == 1 ? declared_type(overloads[0]->root().first(), {}, stage_)
                                     : ValueType();
    }

    ValueType of_member(ValueType object, Symbol member) const {
        if (object.members) return member_of(object.members, member, stage_);
        if (object.size > 0) object.size = static_cast<int>(member.text().size());
        return object;
    }

    static ValueType of_element(ValueType array) {
        if (array.array_depth > 0) {
            --array.array_depth;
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
        return is_arithmetic ? wider(of(node.first(), depth), of(node.first().next(), depth))
                             : ValueType{Scalar::Bool, 1};
    }

    const Declaration& function_;
    const StageView* stage_;
};

}  // namespace

ValueType type_named(Symbol name) {
    return name.kind() == SymbolKind::Type ? known_types().get(name) : ValueType();
}

ValueType declared_type(Node owner, Node declarator, const StageView* stage) {
    const Node type = owner.first();
    ValueType result = type_named(type.symbol());
    result.array_depth = array_depth_of(type) + (declarator ? array_depth_of(declarator) : 0);
    if (type.symbol().kind() == SymbolKind::Type) return result;
    if (stage == nullptr) return {.scalar = Scalar::Pending, .gate = type.symbol()};
    result.members = type.child(NodeKind::Struct);
    const std::uint32_t item = stage->use_of(type.symbol()).item;
    if (!result.members && item != no_index && stage->tree.items[item]->kind == NodeKind::Variables)
        result.members = stage->tree.items[item]->root().first().child(NodeKind::Struct);
    return result;
}

ValueType type_of(Node expression, const Declaration& function, const StageView* stage) {
    return Typing(function, stage).of(expression);
}

}  // namespace shaderpack
