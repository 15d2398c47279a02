#pragma once

#include <cstdint>
#include <string_view>

namespace shaderpack {

/// Something that one loader or release does and another does not. The files in profiles/loaders
/// say which has which.
enum class Capability : std::uint8_t {
    // Reading a pack
    BlockTags,             ///< `%tag` in block.properties.
    ConditionalMenus,      ///< `#if` counts for menus and profiles too.
    CustomResources,       ///< `customTexture.` and `image.`.
    DimensionMap,          ///< dimension.properties.
    DriverPreprocesses,    ///< So the driver's macros exist, and its preprocessor is strict.
    FeatureFlags,          ///< `iris.features.*`, and the samplers that need one.
    IncludeThroughParent,  ///< A path may leave `shaders` and come back.
    Mods,                  ///< The mods of `--mod` work with it.
    OwnExpressionParser,   ///< Not the one that is modelled here.
    OwnOptionParser,       ///< Likewise.
    StrictBlockNames,      ///< A character that no block's name has stops the pack.
    Tessellation,
    TextAfterInclude,  ///< What follows the closing quote is ignored.

    // Patching
    Repairs,  ///< Drops unused functions, and mends varyings and what only lax drivers accept.
    SharesTextureUnits,  ///< A program's stages draw their samplers from one pool.

    // Drawing
    Drawing,  ///< The renderer can follow it.
    ClampsTerrainLight,
    GlowingEntities,  ///< Has a use for gbuffers_entities_glowing.
};

/// In the order of `Capability`.
inline constexpr std::string_view capability_names[] = {
    // Reading a pack
    "block-tags",
    "conditional-menus",
    "custom-resources",
    "dimension-map",
    "driver-preprocesses",
    "feature-flags",
    "include-through-parent",
    "mods",
    "own-expression-parser",
    "own-option-parser",
    "strict-block-names",
    "tessellation",
    "text-after-include",

    // Patching
    "repairs",
    "shares-texture-units",

    // Drawing
    "drawing",
    "clamps-terrain-light",
    "glowing-entities",
};

}  // namespace shaderpack
