#pragma once

#include <memory>

#include "compiler/cost/dataflow/writer.h"
#include "compiler/syntax/value_type.h"

/// GLSL's types and operators, over the numbers of a graph. Nothing here checks types, so code that
/// does not compile gives some value and no fault.
namespace shaderpack::dataflow {

struct Compound;

struct Shape {
    Scalar scalar = Scalar::Unknown;
    int rows = 1;
    int columns = 1;
    Symbol opaque;
    std::shared_ptr<const Compound> compound;

    std::size_t size() const;
    bool is_integer() const { return ValueType{scalar}.is_integer(); }
};

/// A struct, or an array of its one member.
struct Compound {
    std::vector<std::pair<Symbol, Shape>> members;
    std::optional<std::size_t> length;  ///< Of an array; 0 if it is not known.
    bool is_folded = false;             ///< An array so long that one element stands for all.
    std::size_t size = 0;
};

Shape shape_of(const ValueType& type);
ValueType value_type_of(const Shape& shape);
Shape array_of(const Shape& element, std::size_t length);
Shape struct_of(std::vector<std::pair<Symbol, Shape>> members);

struct Value {
    Shape shape;
    std::vector<Id> parts{undefined};  ///< Never empty. A matrix has its columns in turn.

    /// A scalar stands for each component.
    Id operator[](std::size_t part) const { return parts[part % parts.size()]; }
};

template <typename Part>
Value make_value(Shape shape, Part part) {
    std::vector<Id> parts(shape.size());
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = part(i);
    return {std::move(shape), std::move(parts)};
}

/// The widest of some operands.
Shape common_shape(std::span<const Value> operands);
/// `op` on each component.
Value each_component(Writer& writer, Op op, std::span<const Value> operands);
/// `op` across the components.
Value across(Writer& writer, Op op, const Value& value);

/// For the sign of a binary operator or of a compound assignment.
Value operate(Writer& writer, Symbol sign, const Value& left, const Value& right);
Value construct(Writer& writer, const Shape& shape, std::span<const Value> arguments);
/// As assigning it to a variable of that shape does.
Value convert(Writer& writer, const Shape& shape, const Value& value);

/// A member, a swizzle or an element of some value.
struct Part {
    Shape shape;
    /// Its positions in the whole. With an `index`, it is at any multiple of its size from there.
    std::vector<std::size_t> positions;
    Id index = undefined;

    Value read(Writer& writer, const Value& whole) const;
    void write(Writer& writer, Value& whole, const Value& value) const;
};

Part member_of(const Shape& whole, Symbol name);
Part element_of(const Writer& writer, const Shape& whole, Id index);

}  // namespace shaderpack::dataflow
