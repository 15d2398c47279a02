#pragma once

#include "renderer/gl/texture.h"
#include "renderer/pipeline/pack_programs.h"

namespace shaderpack {

/// One dispatch, full-screen pass or batch of geometry. A program may have several in a frame.
struct PassRun {
    const LinkedProgram& program;
    std::span<const Texture* const> outputs;  ///< Its targets and images.
};

/// Watches a frame. Whatever waits for the driver belongs in one, so that a frame that nobody
/// watches waits for nothing. Of several, the last is closest to each pass.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void begin_frame() {}
    /// With the program current and everything bound.
    virtual void before(const PassRun& /*run*/) {}
    /// With the pass's buffers flipped, so that they are as the next pass will find them.
    virtual void after(const PassRun& /*run*/) {}
    /// A point that is no pass: "opaque", "translucent", or "" for the end of the frame.
    virtual void reach(std::string_view /*point*/) {}
};

using Observers = std::vector<Observer*>;

}  // namespace shaderpack
