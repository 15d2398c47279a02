#pragma once

#include <cstdint>
#include <vector>

#include "compiler/syntax/declaration.h"

namespace shaderpack {

/// A variable read where it may have no value yet.
struct EarlyRead {
    std::uint32_t token;
    std::uint32_t declared;  ///< The token that declares it; `no_index` for a global.
    bool on_every_path;
    /// Set if it is an argument of the pack's own function, which may only write to it.
    Symbol callee;
    std::uint32_t argument = 0;
};

/// A way out of a function that leaves `out` parameters, or in `main` globals, without a value.
struct EarlyExit {
    struct Variable {
        std::uint32_t token;  ///< One that names it.
        bool is_never_set;    ///< On any path to any exit.
    };
    std::uint32_t token;  ///< `return`, or the closing brace.
    std::vector<Variable> variables;
};

/// A call of an overloaded built-in whose arguments may include an integer.
struct NumericCall {
    std::uint32_t node;
    std::vector<Symbol>
        gates;  ///< If there are any, one of these globals must be an integer for that.
};

/// An assignment, or an argument of a call that may assign to it.
struct Write {
    std::uint32_t node;
    std::uint32_t variable;  ///< Its Name node.
    std::uint32_t local;     ///< As in `Name`.
};

/// A call of a built-in that needs derivatives or mip levels.
struct Lookup {
    enum class Kind : std::uint8_t { None, Derivative, ChoosesLevel, NamesLevel };

    Kind kind = Kind::None;
    std::uint32_t node = no_index;
    std::uint32_t level = no_index;  ///< The argument that gives a level or a bias.
};

/// What the rules need from the body of one function. It depends on the function's shape alone, so
/// it is worked out once however many stages hold the function.
struct FunctionNotes {
    std::vector<Symbol> written_globals;  ///< Assigned, or passed to a function that could assign.
    std::vector<Write> writes;
    std::vector<Lookup> lookups;
    std::vector<std::uint32_t> jumps;  ///< Each but a `discard` and what follows one.
    std::vector<EarlyRead> early_reads;
    std::vector<EarlyExit> early_exits;
    /// A bit for each `in` or `inout` parameter whose incoming value is read.
    std::uint32_t read_parameters = 0;
    bool can_end_without_return = false;

    bool has_integer_output = false;

    std::vector<NumericCall> numeric_calls;
    std::vector<std::uint32_t> conversions;  ///< The nodes that `check_conversions` must look at.
    /// The tokens that `check_driver_dialect` must look at.
    std::vector<std::uint32_t> suspects;

    void note_parameter_read(std::size_t position) {
        if (position < 32) read_parameters |= 1U << position;
    }
};

/// A declaration, and the entry of its index that each token has.
class IndexedFunction {
public:
    explicit IndexedFunction(const Declaration& function);

    /// For a Name node.
    const Name& name_at(Node node) const { return syntax.names[name_of_token_[node.token()]]; }

    const Declaration& syntax;

private:
    std::vector<std::uint32_t> name_of_token_;
};

/// Whether a call could assign to its arguments: it is the pack's own, or a built-in like `modf`.
bool can_write_arguments(Symbol function);

FunctionNotes take_notes(const Declaration& function);

// Each of these fills in its own part.
void note_flow(const IndexedFunction& function, FunctionNotes& notes);
void note_conversion(Node node, FunctionNotes& notes);
void note_numeric_call(const Declaration& function, Node call, FunctionNotes& notes);
void note_suspects(const IndexedFunction& function, FunctionNotes& notes);

}  // namespace shaderpack
