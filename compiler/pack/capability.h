#pragma once

#include <cstdint>
#include <string_view>

namespace shaderpack {

/// Something that one loader or release does and another does not. The files in profiles/loaders
/// say which has which.
enum class Capability : std::uint8_t {
    // Reading a pack
    BiomeMacros,  ///< GLSL has `BIOME_`, `CAT_` and `PPT_`, as expressions always do.
    BlockTags,    ///< `%tag` in block.properties.
    ComputePasses,
    ConditionalMenus,      ///< `#if` counts for menus and profiles too.
    CustomResources,       ///< `customTexture.` and `image.`.
    DimensionMap,          ///< dimension.properties.
    DriverPreprocesses,    ///< So the driver's macros exist, and its preprocessor is strict.
    FeatureFlags,          ///< `iris.features.*`, and the samplers that need one.
    IncludeThroughParent,  ///< A path may leave `shaders` and come back.
    Mods,                  ///< The mods of `--mod` work with it.
    OwnExpressionParser,   ///< Not the one that is modelled here.
    OwnOptionParser,       ///< Likewise.
    RenderStages,          ///< The `MC_RENDER_STAGE_` macros.
    SafeZoneCulling,       ///< `shadow.culling = safe_zone`.
    StorageBufferFiles,    ///< A storage buffer may start with a file's contents.
    StrictBlockNames,      ///< A character that no block's name has stops the pack.
    StrictParticleOrder,   ///< A wrong `particles.ordering` stops the pack.
    StrictTextureSizes,    ///< A raw texture that is too short stops the pack.
    Tessellation,
    TextAfterInclude,  ///< What follows the closing quote is ignored.

    // Patching
    CompilesIdleShadows,    ///< Compiles every shadow program, even with no shadow map.
    KeepsProjectedLookups,  ///< Does not rename `texture2DProj` and `texture3DProj`.
    KeepsSample,            ///< Does not rename a variable called `sample`.
    LateTerrainDecoding,    ///< Reads `vaUV2` just before the pack's first function.
    PackedBlockIds,  ///< Replaces the pack's declaration of `mc_Entity`, and has unsigned light.
    Repairs,  ///< Drops unused functions, and mends varyings and what only lax drivers accept.
    SharesTextureUnits,  ///< A program's stages draw their samplers from one pool.
    SkipsIdlePrograms,   ///< Does not compile some programs that would never run.
    TransformBlocks,     ///< The game's matrices come in uniform blocks.

    // Drawing
    Drawing,             ///< The renderer can follow it.
    BatchesEntities,     ///< Sorts them by transparency, and honours `separateEntityDraws`.
    CenteredShadowView,  ///< The light's view is from the camera, not from 100 blocks away.
    ClampsTerrainLight,
    EnvironmentalFog,         ///< `fogStart` and `fogEnd` leave out the fog at the render distance.
    EnvironmentAttributes,    ///< The tick decides which body casts shadows; the Nether's fog is
                              ///< fixed.
    GlowingEntities,          ///< Has a use for gbuffers_entities_glowing.
    LateTranslucentEntities,  ///< They come after the deferred passes.
    LinearSamplers,           ///< For shadowcolor and noisetex, whatever the pack asks.
    RoutesByPipeline,    ///< Chooses programs by the game's render pipelines, not by its shaders.
    StrictTerrainAlpha,  ///< Cut-out terrain is tested at 0.5, and translucent terrain at 0.
    UnfoggedSky,         ///< `fogMode` is 0 for the sky.
};

/// In the order of `Capability`.
inline constexpr std::string_view capability_names[] = {
    // Reading a pack
    "biome-macros",
    "block-tags",
    "compute-passes",
    "conditional-menus",
    "custom-resources",
    "dimension-map",
    "driver-preprocesses",
    "feature-flags",
    "include-through-parent",
    "mods",
    "own-expression-parser",
    "own-option-parser",
    "render-stages",
    "safe-zone-culling",
    "storage-buffer-files",
    "strict-block-names",
    "strict-particle-order",
    "strict-texture-sizes",
    "tessellation",
    "text-after-include",

    // Patching
    "compiles-idle-shadows",
    "keeps-projected-lookups",
    "keeps-sample",
    "late-terrain-decoding",
    "packed-block-ids",
    "repairs",
    "shares-texture-units",
    "skips-idle-programs",
    "transform-blocks",

    // Drawing
    "drawing",
    "batches-entities",
    "centered-shadow-view",
    "clamps-terrain-light",
    "environmental-fog",
    "environment-attributes",
    "glowing-entities",
    "late-translucent-entities",
    "linear-samplers",
    "routes-by-pipeline",
    "strict-terrain-alpha",
    "unfogged-sky",
};

}  // namespace shaderpack
