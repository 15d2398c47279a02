#pragma once

#include <memory>
#include <set>
#include <string>

#include "compiler/pack/pack.h"
#include "compiler/pack/shader_properties.h"

namespace shaderpack {

/// A pack under one player's settings. The pack must outlive it.
struct Configuration {
    Configuration(const Pack& configured, Settings player_settings);

    const Pack* pack;
    Settings settings;
    ShaderProperties properties;
    /// Paths without extension, such as "world0/composite2".
    std::set<std::string, std::less<>> disabled_programs;
    std::shared_ptr<const Predefined> glsl_macros;
    /// Sorted. Under settings that agree on these, everything above is the same.
    std::vector<Symbol> options_read;
    /// What preprocessing shaders.properties gave, less its tokens.
    Preprocessed preprocessed;
    Diagnostics diagnostics;
};

}  // namespace shaderpack
