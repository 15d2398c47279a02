#include "validator/rules/glsl/function_notes.h"

namespace shaderpack {
namespace {

using enum NumberKind;

NumberKind kind_of_type(Symbol type) {
    if (type == "float"_k) return Float;
    if (type == "int"_k || type == "ivec2"_sym || type == "ivec3"_sym || type == "ivec4"_sym)
        return Signed;
    if (type == "uint"_k || type == "uvec2"_sym || type == "uvec3"_sym || type == "uvec4"_sym)
        return Unsigned;
    return Unknown;
}

NumberKind kind_of_literal(Symbol literal) {
    if (!literal.is_number()) return Unknown;
    const char last = literal.text().back();
    if (literal.kind() == SymbolKind::Float)
        return last == 'f' || last == 'F' ? Float : DecimalLiteral;
    return last == 'u' || last == 'U' ? Unsigned : IntegerLiteral;
}

NumberKind kind_of_arithmetic(NumberKind left, NumberKind right) {
    if (left == right || right == IntegerLiteral) return left;
    if (left == IntegerLiteral) return right;
    const bool is_float =
        (left == Float && right == DecimalLiteral) || (left == DecimalLiteral && right == Float);
    return is_float ? Float : Unknown;
}

Operand classify(const IndexedFunction& function, Node node, int depth) {
    constexpr int deepest = 8;
    if (depth == deepest) return {};
    switch (node.kind()) {
        case NodeKind::Literal: return {kind_of_literal(node.symbol())};
        case NodeKind::Group: return classify(function, node.first(), depth + 1);
        case NodeKind::Prefix:
            return node.symbol() == "-"_k ? classify(function, node.first(), depth + 1) : Operand();
        case NodeKind::Call:
            return {node.child(NodeKind::ArraySize) ? Unknown : kind_of_type(node.symbol())};
        case NodeKind::Name: {
            const std::uint32_t local = function.name_at(node).local;
            if (local == no_index) return {Unknown, node.symbol()};
            const Name& declared = function.syntax.names[local];
            if (declared.owner == no_index) return {};
            return {number_kind_of(function.syntax.node(declared.owner),
                                   function.syntax.node(declared.declarator))};
        }
        case NodeKind::Member: {
            const NumberKind vector = classify(function, node.first(), depth + 1).kind;
            return {vector == Signed || vector == Unsigned ? vector : Unknown};
        }
        case NodeKind::Binary: {
            if (node.symbol() < "+"_k || node.symbol() > "%"_k) return {};
            const Operand right = classify(function, node.first().next(), depth + 1);
            if (right.kind == Unknown) return {};
            const Operand left = classify(function, node.first(), depth + 1);
            return right.kind == IntegerLiteral
                       ? left
                       : Operand{kind_of_arithmetic(left.kind, right.kind)};
        }
        default: return {};
    }
}

}  // namespace

NumberKind number_kind_of(Node variables, Node declarator) {
    // NVIDIA's driver treats a constant much like its literal, so nothing is certain about one.
    const bool is_plain = !variables.has_qualifier("const"_k) &&
                          !declarator.child(NodeKind::ArraySize) &&
                          !variables.first().child(NodeKind::ArraySize);
    return is_plain ? kind_of_type(variables.first().symbol()) : Unknown;
}

Operand classify_number(const IndexedFunction& function, Node expression) {
    return classify(function, expression, 0);
}

}  // namespace shaderpack
