#pragma once

#include <array>
#include <span>
#include <vector>

#include "compiler/syntax/stage_tree.h"

/// A program as a driver sees it: calls inlined, vectors split into numbers, constants folded and
/// repeated work shared. Unlike SPIR-V, each operation keeps its token and the calls that led to
/// it.
namespace shaderpack::dataflow {

/// A position in `Graph::operations`.
using Id = std::uint32_t;
inline constexpr Id undefined = 0;

enum class Op : std::uint8_t {
    Undefined,
    Constant,     ///< `number`
    Uniform,      ///< Component `number` of `name`, like the next.
    Input,        ///< Anything else that a stage is given.
    Interpolate,  ///< What the vertex stage gave out.

    // These can be worked out from their operands.
    Add,
    Multiply,
    Divide,
    Negate,
    Abs,
    Min,
    Max,
    Clamp,
    Floor,
    Trunc,
    Reciprocal,
    InverseSqrt,
    Sqrt,
    Exp2,
    Log2,
    Sin,
    Cos,
    BitAnd,
    BitOr,
    BitXor,
    // A truth is a chance from 0 to 1, so that a guess can pass through these.
    Less,
    Equal,
    Not,
    And,
    Either,  ///< Of two that exclude each other.
    Share,   ///< The chance of the first, given one of the two.
    Select,  ///< condition, then, else
    Branch,  ///< The condition of an `if`. `number` is 1 if its dearer side is the first, -1 if it
             ///< is the second.
    Leave,   ///< The same, where it ends a loop.
    Test,    ///< A loop's own. If nothing is known of it, it holds with the chance `number`.

    Join,    ///< Stands for both operands, where an operation has more than three.
    Other,   ///< `number` steps of arithmetic that nothing here can work out.
    Load,    ///< value, index
    Fetch,   ///< From `name`: the row, all its arguments, and the rows if it counts in texels. It
             ///< counts `number` times.
    Texel,   ///< Component `number` of a fetch.
    Extent,  ///< Along axis `number` of `name`.

    // These stay where they are written.
    Store,  ///< To the image `name`, if it has one. With a `number` it also reads it.
    Keep,   ///< Has an effect, but no cost.
    Carry,  ///< The value on a loop's first turn, that on the next, and the loop's test.
    Total,  ///< Over a loop's turns.
    Exit,   ///< A value as its loop leaves it, and the chance of that turn.
    Enter,  ///< The chance that its region runs.
};

/// Among what a value is the same.
enum class Variance : std::uint8_t {
    Constant,
    Counter,  ///< A constant once its loop is unrolled.
    Uniform,
    Varying,
};

struct Operation {
    Op op = Op::Undefined;
    Variance variance = Variance::Constant;
    std::array<Id, 3> operands{};
    double number = 0;
    Symbol name;

    Site site;
    std::uint32_t call = 0;
    std::uint32_t region = 0;
    std::uint32_t loop = no_index;         ///< The innermost that it changes with.
    std::uint32_t lifted_from = no_index;  ///< The outermost around it that it does not.
};

/// One function in one chain of calls. A stage starts with that of `main`, which has no caller.
struct Call {
    std::uint32_t stage = 0;
    std::uint32_t function = 0;  ///< An item of the stage.
    std::uint32_t caller = no_index;
    std::uint32_t item = 0;  ///< Where it is called, with the next.
    std::uint32_t node = 0;
    std::vector<Id> passed_through;  ///< What its `inout` parameters were given.
};

/// Code that runs as a whole.
struct Region {
    std::uint32_t call = 0;
    std::uint32_t statement = no_index;  ///< The node that starts it; none for a whole stage.
    std::uint32_t parent = no_index;     ///< The last region that must have run before it.
    Id enter = undefined;
};

struct Loop {
    Id first = undefined;  ///< The `Carry` of the chance that it goes on. The others follow it.
    Id end = undefined;
    std::uint32_t outside = 0;  ///< Regions, like the next.
    std::uint32_t body = 0;
    std::uint32_t depth = 0;
};

struct Graph {
    /// Each comes after its operands, but for a `Carry`. Most are dead: see `find_live`.
    std::vector<Operation> operations{{.variance = Variance::Varying}};
    std::vector<Call> calls;
    std::vector<Region> regions;
    std::vector<Loop> loops;  ///< In the order of `first`.

    std::vector<Stage> stages;
    std::vector<Id> effects;               ///< All that the program does besides the next.
    std::vector<std::vector<Id>> outputs;  ///< Of the fragment stage, by location.
    std::vector<Id> position;              ///< Of the vertex stage.
    std::array<int, 3> local_size{1, 1, 1};

    const Operation& operator[](Id id) const { return operations[id]; }
    Stage stage_of(const Operation& operation) const { return stages[calls[operation.call].stage]; }
};

/// Throws `Failure` for a program that is too large with its calls inlined.
Graph trace_program(std::span<const StageTree> lowered);

/// The operations that the effects and outputs need: for their values, or to decide whether they
/// run. That is without the output at location `dropped`, and with each call that `stubbed` marks
/// doing nothing.
std::vector<bool> find_live(const Graph& graph, std::size_t dropped = SIZE_MAX,
                            const std::vector<bool>& stubbed = {});

inline bool can_work_out(Op op) {
    return op >= Op::Add && op <= Op::Test;
}

/// For one of those. NaN stands for a number that is not known.
double work_out(Op op, double a, double b, double c);

}  // namespace shaderpack::dataflow
