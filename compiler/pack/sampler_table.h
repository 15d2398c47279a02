#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "compiler/preprocess/symbol.h"

namespace shaderpack {

/// What a built-in sampler or image name refers to.
enum class BuiltinTexture : std::uint8_t {
    Albedo,
    Lightmap,
    Normals,
    Specular,
    Color,          ///< colortexN
    Depth,          ///< depthtexN
    DistantDepth,   ///< dhDepthTexN
    ShadowDepth,    ///< shadowtexN
    ShadowCompare,  ///< shadowtexNHW: needs SEPARATE_HARDWARE_SAMPLERS and hardware filtering.
    ShadowColor,    ///< shadowcolorN
    Noise,
};

/// The kinds of program that Iris gives different sets of samplers.
enum class SamplerScope : std::uint8_t {
    World = 1,            ///< gbuffers, shadow and Distant Horizons geometry.
    Fullscreen = 2,       ///< setup, begin, prepare, deferred, composite and final.
    ShadowComposite = 4,  ///< shadowcomp.
    ShadowCompute = 8,    ///< shadow.csh.
};

struct BuiltinSampler {
    std::string name;
    BuiltinTexture texture;
    int index = 0;  ///< The N of colortexN and its like. Aliases share `texture` and `index`.
    std::uint8_t scopes = 0;  ///< SamplerScope bits.
    bool is_image = false;

    /// Where this is false the sampler keeps unit 0, and so reads the albedo texture in world
    /// programs and colortex0 in full-screen passes.
    [[nodiscard]] bool bound_in(SamplerScope scope) const {
        return (scopes & static_cast<std::uint8_t>(scope)) != 0;
    }
};

/// Every name, aliases included, up to the newest Iris's 32 colortex and 8 shadowcolor buffers.
/// `shadow` is listed as shadowtex0; in a program that also uses `watershadow` it is shadowtex1.
std::span<const BuiltinSampler> builtin_samplers();

/// Null if Iris has no sampler or image of that name.
const BuiltinSampler* builtin_sampler(Symbol name);

}  // namespace shaderpack
