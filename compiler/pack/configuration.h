#pragma once

#include <memory>
#include <set>
#include <string>

#include "compiler/pack/pack.h"
#include "compiler/pack/shader_properties.h"

namespace shaderpack {

/// What shaders.properties comes to under all settings that agree on `options_read`. The rules get
/// only this, so that their results hold for all of those. The pack must outlive it.
struct Arrangement {
    const Pack* pack;
    ShaderProperties properties;
    /// Paths without extension, such as "world0/composite2".
    std::set<std::string, std::less<>> disabled_programs;
    std::shared_ptr<const Predefined> glsl_macros;
    std::vector<Symbol> options_read;  ///< Sorted.
    /// What preprocessing shaders.properties gave.
    Preprocessed preprocessed;
    Diagnostics diagnostics;
};

/// A pack under one player's settings.
struct Configuration : Arrangement {
    Configuration(const Pack& configured, Settings player_settings);

    Settings settings;
};

/// Whether the condition of a `program.<name>.enabled` line holds.
bool is_program_enabled(std::string_view condition, const Options& options,
                        const Settings& settings);

}  // namespace shaderpack
