#pragma once

#include <map>

#include "compiler/frame/resolution.h"
#include "compiler/frame/steps.h"
#include "compiler/pack/uniform_value.h"
#include "compiler/source/lasting_key.h"

namespace shaderpack {

/// How much one pass is given to do.
struct PassLoad {
    double draws = 0;
    double vertices = 0;
    double fragments = 0;  ///< Or the invocations of a compute program.

    PassLoad& operator+=(const PassLoad& other);
    /// How often a stage runs.
    double invocations(Stage stage) const;
    /// With those that a GPU adds along the edges of triangles, to shade whole groups of pixels.
    double lanes(Stage stage) const;
};

/// The frame that is assumed where none is drawn: a clear day outdoors, looking at the horizon,
/// with as much of each kind of geometry as the `landscape` scene has.
class TypicalFrame {
public:
    /// The plan must outlive it.
    TypicalFrame(const FramePlan& frame_plan, const Settings& settings, Resolution resolution);

    /// These three give NaN for what is not known.
    double uniform(std::string_view name, int component) const;
    /// `which` is from 0 to 1, and picks one of the pass's fragments.
    double attribute(const PlannedPass& pass, std::string_view name, int component,
                     double which) const;
    static double depth_in_row(double row);

    /// Of the screen and the uniforms.
    LastingKey key() const { return key_; }

    /// These two are for a pass that draws geometry.
    std::vector<const step::Draw*> draws_of(const PlannedPass& pass) const;
    PassLoad geometry_of(const PlannedPass& pass) const;

    const FramePlan& plan;
    Resolution screen;

private:
    void add_custom_uniforms();
    void add_block_ids(const Settings& settings);
    PassLoad load_of(const step::Draw& draw) const;

    std::map<Geometry, int> block_ids_;
    LastingKey key_;
    std::vector<FrameStep> steps_;
    std::map<std::string, UniformValue, std::less<>> uniforms_;
};

}  // namespace shaderpack
