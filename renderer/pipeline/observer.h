#pragma once

#include "renderer/gl/texture.h"
#include "renderer/pipeline/pack_programs.h"
#include "renderer/pipeline/uniforms.h"

namespace shaderpack {

/// One dispatch, full-screen pass or batch of geometry. A program may have several in a frame.
struct PassRun {
    const LinkedProgram& program;
    std::span<const Texture* const> outputs;  ///< Its targets and images.
    std::span<const Texture* const> targets;  ///< By the location of the output.
    const Uniforms& uniforms;
    /// For geometry, the program that the game wants, for which this one may be the fallback.
    std::string_view asked_for;
    /// Does the same with another program, and leaves every buffer as it was. After the pass, its
    /// depth hides what it drew over.
    std::function<void(const Twin&)> rehearse;

    /// That, if it is not this program's own name.
    std::string fallback_for() const {
        return std::string(asked_for == program.name ? "" : asked_for);
    }
};

/// Watches a frame. Whatever waits for the driver belongs in one, so that a frame that nobody
/// watches waits for nothing. Of several, the last is closest to each pass.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void begin_frame() {}
    /// With the targets and the state for drawing set.
    virtual void before(const PassRun& /*run*/) {}
    /// With the pass's buffers flipped, so that they are as the next pass will find them.
    virtual void after(const PassRun& /*run*/) {}
    /// Before each call of `PassRun::rehearse`.
    virtual void before_rehearsal() {}
    /// A point that is no pass: "opaque", "translucent", or "" for the end of the frame.
    virtual void reach(std::string_view /*point*/) {}
};

using Observers = std::vector<Observer*>;

}  // namespace shaderpack
