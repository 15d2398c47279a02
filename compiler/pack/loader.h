#pragma once

#include <bitset>
#include <map>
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
    Program,  ///< One that draws geometry, or a kind of pass such as "setup".
    Uniform,
};

struct LoaderLimits {
    int color_buffers = 0;
    int include_depth = 0;  ///< 0 if it has none.
};

/// One version of a loader, as described by a file in profiles/loaders.
class Loader {
public:
    /// `file` is "iris" or "optifine". Version 0 is the loader's default, and a loader that has no
    /// releases ignores it. The result lasts for ever. Throws `Failure`.
    static const Loader& find(std::string_view file, Version wanted = 0);
    /// The default of each loader.
    static std::vector<const Loader*> defaults();

    const Loader& at(Version wanted) const { return find(file_, wanted); }
    const Loader& oldest() const { return at(1); }

    bool can(Capability capability) const { return capabilities_[std::size_t(capability)]; }

    /// The tool's tables have the names that any loader knows. The loaders' files list those that
    /// not all have. So a name that none lists is neither added nor lacking.
    bool adds(Supply kind, std::string_view supplied) const;
    bool lacks(Supply kind, std::string_view supplied) const;
    /// The later version of this loader that adds a name; 0 if none does.
    Version later_with(Supply kind, std::string_view supplied) const;
    /// Every name of a kind that some loader's file lists.
    static std::vector<std::string> listed(Supply kind);

    std::string name;     ///< "Iris" or "OptiFine", for messages.
    Version version = 0;  ///< 0 for a loader that has no releases.
    Version minecraft = 0;
    LoaderLimits limits;
    /// With their bodies; those that do not depend on the game or the driver.
    std::map<std::string, std::string> macros;

private:
    class Reader;

    std::string file_;
    std::bitset<std::size(capability_names)> capabilities_;
    /// For each name that it has or will have, the version that adds it; 0 if this one has it.
    std::map<Supply, std::map<std::string, Version, std::less<>>> supplies_;
};

}  // namespace shaderpack
