#pragma once

#include "compiler/cost/dataflow/graph.h"

/// How often each part of a program will run. The conditions are worked out for some pixels, from
/// what is known of a typical frame, and guessed where that is not enough.
namespace shaderpack::dataflow {

/// The mean turns of a loop whose bound is not known.
inline constexpr int guessed_turns = 16;
/// A `break` or `return` whose condition is not known is taken once in this many turns.
inline constexpr int turns_to_an_exit = 24;

/// From 0 to 1 across what a pass covers.
using Spot = std::array<double, 3>;

/// What a program is given. NaN stands for what is not known.
class Surroundings {
public:
    virtual ~Surroundings() = default;

    /// Whether the pixels that run in step can be of different triangles.
    virtual bool mixes_surfaces() const = 0;
    virtual double input(Symbol name, int component, const Spot& at) const = 0;
    virtual double extent(Symbol texture, int axis) const = 0;
    /// In a row that is from 0 to 1, or NaN.
    virtual double texel(Symbol texture, double row) const = 0;
};

/// How often each region runs for one invocation of its stage.
struct Frequencies {
    std::vector<double> runs;
    std::vector<double> guessed_runs;  ///< The part of them that rests on a guess.
};

Frequencies predict(const Graph& graph, const std::vector<bool>& live,
                    const Surroundings& surroundings);

/// What the vertex stage makes `gl_Position`; NaN where that is not certain.
std::array<double, 4> predict_position(const Graph& graph, const Surroundings& surroundings,
                                       const Spot& at);

}  // namespace shaderpack::dataflow
