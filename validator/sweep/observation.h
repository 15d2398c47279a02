#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "compiler/frontend.h"

namespace shaderpack {

/// What one run of the thing being swept showed: a program, shaders.properties or the ID maps.
struct Observation {
    /// One for each stage or file, with conditions recorded. Empty if the program is disabled.
    std::vector<std::shared_ptr<const Preprocessed>> sources;
    /// Only for a program. Its trees are valid until the next run.
    ParsedProgram stages;
    /// Covers what the result depends on besides the text, such as how the program is patched.
    Hash context = 0;
};

}  // namespace shaderpack
