#pragma once

#include <map>

#include "compiler/frame/resolution.h"
#include "compiler/frame/steps.h"
#include "compiler/pack/uniform_value.h"

namespace shaderpack {

/// How much one pass is given to do.
struct PassLoad {
    double draws = 0;
    double vertices = 0;
    double fragments = 0;  ///< Or the invocations of a compute program.

    PassLoad& operator+=(const PassLoad& other);
    /// How often a stage runs.
    double invocations(Stage stage) const;
};

/// The frame that is assumed where none is drawn: a clear day outdoors, looking at the horizon,
/// with as much of each kind of geometry as the `landscape` scene has.
class TypicalFrame {
public:
    /// The plan must outlive it.
    TypicalFrame(const FramePlan& frame_plan, Resolution resolution);

    /// These two give NaN for what is not known.
    double uniform(std::string_view name, int component) const;
    double depth_in_row(double row) const;

    /// For a pass that draws geometry.
    PassLoad geometry_of(const PlannedPass& pass) const;

    const FramePlan& plan;
    Resolution screen;

private:
    void add_custom_uniforms();

    std::vector<FrameStep> steps_;
    std::map<std::string, UniformValue, std::less<>> uniforms_;
};

}  // namespace shaderpack
