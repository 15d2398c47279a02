#pragma once

#include <array>
#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/game/version.h"
#include "compiler/pack/capability.h"

namespace shaderpack {

/// The kinds of name that loaders differ in.
enum class Supply : std::uint8_t {
    Attribute,
    ExpressionValue,  ///< Custom uniforms can read it; GLSL cannot.
    Feature,
    Format,    ///< Of a texture, or the type of its pixels.
    Program,   ///< One that draws geometry, or a kind of pass such as "setup".
    Property,  ///< A key of shaders.properties.
    Uniform,
};

/// The stages that the patcher adds code to.
enum class Injection : std::uint8_t {
    Terrain,               ///< The vertex stage of Sodium's terrain.
    CompatibilityTerrain,  ///< The same, unless it is written for the core profile.
    Vanilla,               ///< Every stage of what the game itself draws.
    Clouds,  ///< The vertex stage of clouds, unless it is written for the core profile.
};

/// When a name comes that a loader does not yet have.
struct Arrival {
    Version version = 0;  ///< Of the loader; 0 if only the game is too old.
    Version minecraft = 0;

    /// Such as "Iris has it from 1.10; use it under `#if IRIS_VERSION >= 11000`".
    std::string advice(std::string_view loader) const;
};

struct LoaderLimits {
    int color_buffers = 0;
    int include_depth = 0;  ///< 0 if it has none.
    int least_glsl = 0;     ///< It raises the `#version` of what is drawn to this.
    int storage_buffers = 0;
};

/// One version of a loader, as described by a file in profiles/loaders.
class Loader {
public:
    /// `file` is "iris" or "optifine". A version that is 0 follows from the other, or is the
    /// default. A loader whose versions go by the game's ignores `wanted`. The result lasts for
    /// ever. Throws `Failure`.
    static const Loader& find(std::string_view file, Version wanted = 0, Version game = 0);
    /// The default of each loader.
    static std::vector<const Loader*> defaults();

    const Loader& at(Version wanted, Version game = 0) const { return find(file_, wanted, game); }
    /// Those that its file lists, oldest first.
    std::vector<const Loader*> releases() const;
    const Loader& oldest() const { return at(1, 1); }

    bool can(Capability capability) const { return capabilities_[std::size_t(capability)]; }

    /// The tool's tables have the names that any loader knows. The loaders' files list those that
    /// not all have. So a name that none lists is neither added nor lacking.
    bool adds(Supply kind, std::string_view supplied) const;
    bool lacks(Supply kind, std::string_view supplied) const;
    /// Empty unless a later version adds the name.
    std::optional<Arrival> later_with(Supply kind, std::string_view supplied) const;
    /// Declarations that a pack can use or collide with. Each needs only those before it.
    const std::string& injected(Injection place) const { return injected_[std::size_t(place)]; }
    /// Every name of a kind that some loader's file lists.
    static std::vector<std::string> listed(Supply kind);

    std::string name;     ///< "Iris" or "OptiFine", for messages.
    Version version = 0;  ///< 0 for a loader whose versions go by the game's.
    /// The release whose source it is modelled on. If that is not `version`, it stands in.
    Version modelled = 0;
    Version minecraft = 0;
    LoaderLimits limits;
    /// With their bodies; those that do not depend on the game or the driver.
    std::map<std::string, std::string> macros;

private:
    class Reader;

    std::string file_;
    std::bitset<std::size(capability_names)> capabilities_;
    /// The names that it has, and with their arrival those that it will have.
    std::map<Supply, std::map<std::string, std::optional<Arrival>, std::less<>>> supplies_;
    std::array<std::string, 4> injected_;
};

}  // namespace shaderpack
