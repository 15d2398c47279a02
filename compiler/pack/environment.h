#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/pack/target.h"

namespace shaderpack {

enum class Mod : std::uint8_t { DistantHorizons, Voxy, Colorwheel };

struct ModInfo {
    Mod mod;
    std::string_view name;   ///< As given to `--mod`.
    std::string_view macro;  ///< Defined while the mod is installed.
    std::string_view body;
};

inline constexpr std::array<ModInfo, 3> mod_table = {{
    {Mod::DistantHorizons, "distant_horizons", "DISTANT_HORIZONS"},
    {Mod::Voxy, "voxy", "VOXY", "2"},
    {Mod::Colorwheel, "colorwheel", "HAS_COLORWHEEL"},
}};

/// Throws `Failure` if there is no such mod.
Mod parse_mod(std::string_view name);

/// A player's installation: everything outside the pack that the pack can see.
struct Environment {
    Target target = load_target("iris");
    std::vector<Mod> mods;
    /// What the resource pack declares, such as "lab-pbr/1.3"; empty for none.
    std::string texture_format;
    /// Defined by mods that `--mod` does not know.
    std::vector<std::string> other_macros;
    /// Iris does in its debug mode.
    bool keeps_unused_functions = false;

    bool has(Mod mod) const;
    const Loader& loader() const { return *target.loader; }
    int color_buffers() const { return loader().limits.color_buffers; }
    /// The names for `iris.features.*` that work here.
    std::vector<std::string> features() const;
};

/// Every name that some version of Iris accepts in `iris.features.*`.
std::vector<std::string> feature_names();

/// Names and bodies.
using MacroList = std::vector<std::pair<std::string, std::string>>;

/// The macros that the loader defines for every file of GLSL, or of properties.
MacroList standard_macros(const Environment& environment, bool is_for_glsl = true);

}  // namespace shaderpack
