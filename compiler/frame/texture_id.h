#pragma once

#include <compare>
#include <cstdint>

namespace shaderpack {

/// Something that a pass can read or write. Aliases, such as `gaux1` and `colortex4`, share one.
struct TextureId {
    enum class Kind : std::uint8_t {
        None,

        // The loader makes these for the pack.
        Color,         ///< colortexN
        Depth,         ///< depthtexN
        DistantDepth,  ///< dhDepthTexN
        VoxyDepth,     ///< vxDepthTexOpaque, then vxDepthTexTrans
        ShadowDepth,   ///< shadowtexN
        ShadowColor,   ///< shadowcolorN
        Custom,        ///< By its position in `ShaderProperties::textures`.
        Noise,
        StorageImage,  ///< By its position in `ShaderProperties::images`.
        Storage,       ///< bufferObject.N

        // These are there for every pack.
        Screen,
        Albedo,
        Lightmap,
        Normals,
        Specular,
        Overlay,
        CenterDepth,
    };

    Kind kind = Kind::None;
    int index = 0;

    bool is_the_packs() const { return kind >= Kind::Color && kind <= Kind::Storage; }
    /// Has two sides, which full-screen passes flip between.
    bool is_color() const { return kind == Kind::Color || kind == Kind::ShadowColor; }

    auto operator<=>(const TextureId&) const = default;
};

}  // namespace shaderpack
