#pragma once

#include <set>
#include <string>

#include "compiler/pack/configuration.h"

namespace shaderpack {

struct BakedProperties {
    std::string text;
    /// The programs that are disabled on every installation, as in `Configuration`.
    std::set<std::string, std::less<>> disabled_programs;
};

/// shaders.properties with its options frozen, and without dead branches, menus or profiles.
BakedProperties bake_shader_properties(const Configuration& configuration);

/// Any other properties file, unchanged but for a `#define` of each option that it names.
std::string with_options_defined(const SourceFile& file, const Configuration& configuration);

}  // namespace shaderpack
