#pragma once

#include <cstdint>
#include <map>

#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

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
/// glslang checks types; this is for instrumenting, and for where a driver is stricter than GLSL.
struct ValueType {
    Scalar scalar = Scalar::Unknown;
    int size = 0;  ///< The components of a vector, 1 for a scalar, and otherwise 0.
    int array_depth = 0;
    Node members;     ///< Its Struct or InterfaceBlock.
    Symbol gate;      ///< If pending and set: it is an integer only if this global is one.
    int columns = 0;  ///< Of a matrix, like the next.
    int rows = 0;
    Symbol opaque;  ///< The type of a sampler or an image.

    bool is_integer() const { return scalar >= Scalar::Int8 && scalar <= Scalar::Uint64; }
    /// Made of 32-bit floats.
    bool is_float() const { return scalar == Scalar::Float || scalar == Scalar::Decimal; }
    /// A scalar or a vector.
    bool is_plain() const { return size > 0 && array_depth == 0; }
};

/// The declarations that a stage's global names stand for.
class GlobalScope {
public:
    virtual ~GlobalScope() = default;

    /// The first that declares the name, or null.
    virtual const Declaration* declarer_of(Symbol name) const = 0;
    virtual std::vector<const Declaration*> overloads_of(Symbol function) const = 0;
};

/// All of those in a tree, which must outlive it.
class TreeScope : public GlobalScope {
public:
    explicit TreeScope(const StageTree& tree);

    const Declaration* declarer_of(Symbol name) const override;
    std::vector<const Declaration*> overloads_of(Symbol function) const override;

private:
    std::multimap<Symbol, const Declaration*> declarers_;
};

/// Of `a + b`, and the like.
ValueType wider(const ValueType& left, const ValueType& right);

/// For the name of a built-in type.
ValueType type_named(Symbol name);

/// As GLSL writes it, with `[]` for each size of an array. Empty if it is not known.
std::string name_of(const ValueType& type);

/// Of a Parameter, or of one declarator of some Variables.
ValueType declared_type(Node owner, Node declarator, const GlobalScope* stage);

/// Without a stage the answer depends only on the function's shape.
ValueType type_of(Node expression, const Declaration& function, const GlobalScope* stage);

}  // namespace shaderpack
