#pragma once

#include "compiler/frame/frame_plan.h"

namespace shaderpack {

/// The kinds of thing that the game draws. Each has its own program, vertex format and state.
enum class Geometry : std::uint8_t {
    Horizon,
    SkyDisc,
    Sunset,
    Sun,
    Moon,
    Stars,
    Void,
    EndSky,
    TerrainSolid,
    TerrainCutout,
    TerrainTranslucent,
    DistantLand,
    DistantWater,
    DistantBox,
    VoxyLand,
    VoxyWater,
    Entity,
    Dissolving,
    Decal,
    BlobShadow,
    EnergySwirl,
    FallingBlock,
    FallingCutout,
    Machine,
    MachineTranslucent,
    NameTag,
    NameTagBehind,
    SignText,
    Leash,
    EndPortal,
    WorldBorder,
    EntityEyes,
    Glint,
    BlockEntity,
    BeaconBeam,
    EntityTranslucent,
    Lightning,
    Cracks,
    Outline,
    Particles,
    ParticlesTranslucent,
    Clouds,
    Weather,
    Hand,
    HandTranslucent,
};

inline bool is_distant(Geometry geometry) {
    return geometry == Geometry::DistantLand || geometry == Geometry::DistantWater ||
           geometry == Geometry::DistantBox;
}

inline bool is_voxys(Geometry geometry) {
    return geometry == Geometry::VoxyLand || geometry == Geometry::VoxyWater;
}

/// How the game draws one kind of geometry.
struct DrawRule {
    enum Flag : std::uint8_t {
        Culls = 1,
        WritesDepth = 2,
        Fogged = 4,
        IsSky = 8,
        AtEqualDepth = 16,  ///< Only where the same faces were drawn before.
        SeenThrough = 32,   ///< Has no depth test.
        Lifted = 64,        ///< Moved towards the eye, off the face that it lies on.
    };

    Geometry geometry;
    std::string_view draw;         ///< The name of a `Draw`.
    std::string_view shadow_draw;  ///< Empty if it casts no shadow.
    int render_stage;
    int flags;
    Blend blend;
    /// The key of shaders.properties that can switch it off, in the main view and in the shadow
    /// pass.
    std::string_view switch_key;
    std::string_view shadow_switch_key;
};

DrawRule rule_for(Geometry geometry, const Target& target);

}  // namespace shaderpack
