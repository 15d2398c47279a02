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
    /// What preprocessing shaders.properties gave.
    Preprocessed preprocessed;
    Diagnostics diagnostics;
};

/// Whether the condition of a `program.<name>.enabled` line holds.
bool is_program_enabled(std::string_view condition, const Options& options,
                        const Settings& settings);

}  // namespace shaderpack
