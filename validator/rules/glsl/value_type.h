#pragma once

#include <cstdint>

#include "compiler/syntax/declaration.h"

namespace shaderpack {

class StageView;

/// In the order in which arithmetic widens.
enum class Scalar : std::uint8_t {
    Unknown,
    Bool,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int,
    Uint,
    Int64,
    Uint64,
    Decimal,  ///< Made of decimals with no suffix, to which NVIDIA's driver gives no fixed type.
    Pending,  ///< It depends on a global, and no stage was given.
    Half,
    Float,
    Double,
};

/// What an expression is, as far as its text and the declarations of its names make that certain.
/// glslang checks types; this is for the few places where a driver is stricter than GLSL.
struct ValueType {
    Scalar scalar = Scalar::Unknown;
    int size = 0;  ///< The components of a vector, 1 for a scalar, and otherwise 0.
    int array_depth = 0;
    Node members;  ///< Its Struct or InterfaceBlock.
    Symbol gate;   ///< If pending and set: it is an integer only if this global is one.

    bool is_integer() const { return scalar >= Scalar::Int8 && scalar <= Scalar::Uint64; }
};

/// For the name of a built-in type.
ValueType type_named(Symbol name);

/// Of a Parameter, or of one declarator of some Variables.
ValueType declared_type(Node owner, Node declarator, const StageView* stage);

/// Without a stage the answer depends only on the function's shape.
ValueType type_of(Node expression, const Declaration& function, const StageView* stage);

}  // namespace shaderpack
