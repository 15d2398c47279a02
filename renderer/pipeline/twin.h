#pragma once

#include <memory>

#include "renderer/gl/program.h"

namespace shaderpack {

/// An instrumented copy of a program. It is drawn beside the real one and leaves no trace, so it is
/// free to compute other values.
struct Twin {
    std::shared_ptr<const GlProgram> gl;  ///< Null if the driver refuses it.
    std::string refusal;
    /// It then has to run before its pass, to find the storage as the pass will.
    bool writes_storage = false;
    bool marks_pixels = false;  ///< As in `InstrumentedProgram`, like the next.
    std::vector<std::string> outputs;
};

}  // namespace shaderpack
