#include "editors/lsp/glossary.h"

#include <map>

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack::lsp {
namespace {

/// Names, and what each means. A directive's name is given without its buffer's number.
constexpr std::pair<std::string_view, std::string_view> glossary[] = {
    // Camera
    {"cameraPosition",
     "The camera's place in the world, shifted now and then to keep its precision."},
    {"previousCameraPosition", "`cameraPosition` a frame ago."},
    {"cameraPositionInt cameraPositionFract",
     "The whole or the fractional part of the camera's true, unshifted place."},
    {"previousCameraPositionInt previousCameraPositionFract",
     "That part of the camera's true place a frame ago."},
    {"upPosition", "The world's up in view space, 100 long."},
    {"eyeAltitude", "The camera's height in blocks."},
    {"near", "The distance of the near plane."},
    {"far", "The render distance in blocks. The far plane is about four times as far."},
    {"eyePosition", "The place of the player's head, which is not the camera's in third person."},
    {"relativeEyePosition", "`cameraPosition` less `eyePosition`."},
    {"playerBodyVector playerLookVector",
     "The way that the player's body or head faces, in world axes."},
    {"eyeBrightness", "Block light and sky light at the player, from 0 to 240."},
    {"eyeBrightnessSmooth", "`eyeBrightness`, eased by `eyeBrightnessHalflife`."},
    {"centerDepthSmooth", "The depth in the middle of the screen, eased by `centerDepthHalflife`."},
    {"firstPersonCamera", "Whether the view is in first person."},
    // Matrices
    {"gbufferModelView", "From player space to view space."},
    {"gbufferModelViewInverse", "From view space to player space."},
    {"gbufferProjection", "From view space to clip space."},
    {"gbufferProjectionInverse", "From clip space to view space."},
    {"gbufferPreviousModelView gbufferPreviousProjection dhPreviousProjection",
     "That matrix as it was a frame ago."},
    {"shadowModelView", "From player space to the shadow camera's view space."},
    {"shadowModelViewInverse", "From the shadow camera's view space to player space."},
    {"shadowProjection", "From the shadow camera's view space to its clip space."},
    {"shadowProjectionInverse", "From the shadow camera's clip space to its view space."},
    {"modelViewMatrix modelViewMatrixInverse projectionMatrix projectionMatrixInverse "
     "textureMatrix normalMatrix",
     "The core profile's name for the `gl_` matrix."},
    {"chunkOffset", "What to add to `vaPosition` for terrain."},
    // The player
    {"isEyeInWater", "What the camera is in: 0 air, 1 water, 2 lava, 3 powder snow."},
    {"blindness darknessFactor nightVision", "The strength of that effect, from 0 to 1."},
    {"darknessLightFactor", "How far the darkness effect's pulse dims the light just now."},
    {"playerMood", "Climbs from 0 to 1 in dark places, then starts again."},
    {"constantMood", "As `playerMood`, but it stays at 1."},
    {"currentPlayerAir currentPlayerArmor currentPlayerHealth currentPlayerHunger",
     "How full that bar is, from 0 to 1; -1 in creative and spectator mode."},
    {"maxPlayerAir maxPlayerArmor maxPlayerHealth maxPlayerHunger",
     "The size of that bar, in the game's own units."},
    {"isSpectator isRightHanded is_burning is_hurt is_invisible is_on_ground is_sneaking "
     "is_sprinting isRiding isElytraFlying inSwimmingAnimation",
     "Whether that is true of the player."},
    {"feetInWater vehicleInWater", "Whether the player, or what they ride, touches water."},
    {"vehicleLookVector", "The way that the player's vehicle faces, in world axes."},
    {"relativeVehiclePosition", "The offset from the player's vehicle to the camera."},
    {"vehicleId", "The ID in entity.properties of what the player rides."},
    {"hideGUI", "Whether the interface is hidden."},
    // Screen and clock
    {"viewWidth viewHeight", "The screen's size in pixels."},
    {"aspectRatio", "`viewWidth` over `viewHeight`."},
    {"screenBrightness", "The brightness setting, from 0 to 1."},
    {"frameTime", "The length of the last frame in seconds."},
    {"frameTimeCounter", "Seconds of running time, which wrap at 3600."},
    {"frameCounter", "The frame's number, which wraps at 720720."},
    {"currentColorSpace", "The display's colour space, as a `COLOR_SPACE_` macro."},
    {"currentDate", "The computer's year, month and day."},
    {"currentTime", "The computer's hour, minute and second."},
    {"currentYearTime", "The seconds gone and the seconds left in the year."},
    {"pi", "3.14159..."},
    {"textureFilteringMode anisotropicFiltering", "The player's video setting of that name."},
    // IDs
    {"entityId", "The ID in entity.properties of what is being drawn."},
    {"blockEntityId", "The ID in block.properties of the block entity being drawn."},
    {"currentRenderedItemId", "The ID of the item or armour being drawn."},
    {"heldItemId heldItemId2", "The ID in item.properties of what is held; 2 is the off hand."},
    {"heldBlockLightValue heldBlockLightValue2",
     "The light level of what is held, from 0 to 15; 2 is the off hand."},
    {"heldBlockLightColor heldBlockLightColor2",
     "The colour of the light that is held; 2 is the off hand."},
    {"currentSelectedBlockId", "The ID in block.properties of the outlined block."},
    {"currentSelectedBlockPos",
     "The middle of the outlined block in player space; -256 if there is none."},
    // World and weather
    {"sunPosition moonPosition", "Its place in view space, 100 away."},
    {"shadowLightPosition", "`sunPosition` by day and `moonPosition` by night."},
    {"sunAngle", "The sun's turn: 0 at sunrise, 0.25 at noon, 0.5 at sunset."},
    {"shadowAngle", "As `sunAngle` for whichever of sun and moon is up, so from 0 to 0.5."},
    {"skyColor", "The game's colour for the top of the sky."},
    {"rainStrength thunderStrength", "How hard it rains or storms, from 0 to 1."},
    {"wetness", "`rainStrength`, eased by `wetnessHalflife` and `drynessHalflife`."},
    {"moonPhase", "From 0, the full moon, to 7."},
    {"worldTime", "The tick of the day, from 0 to 23999."},
    {"worldDay", "The number of days that have passed."},
    {"cloudTime", "The clock that moves the game's clouds."},
    {"lightningBoltPosition", "A bolt's place in player space; `w` is 1 while there is one."},
    {"endFlashPosition", "The place of the End's flash in view space."},
    {"endFlashIntensity previousEndFlashIntensity",
     "The strength of the End's flash, now or a frame ago."},
    // Biome and dimension
    {"biome", "The player's biome, as a `BIOME_` macro."},
    {"biome_category", "The kind of the player's biome, as a `CAT_` macro."},
    {"biome_precipitation", "What falls in the player's biome: 0 nothing, 1 rain, 2 snow."},
    {"rainfall temperature", "That property of the player's biome, whatever the weather."},
    {"ambientLight hasCeiling hasSkylight seaLevel", "That property of the dimension."},
    {"cloudHeight", "The height of the game's clouds; NaN where there are none."},
    {"bedrockLevel", "The height of the dimension's floor."},
    {"heightLimit", "How many blocks tall the dimension is."},
    {"logicalHeightLimit", "How high portals can take a player in the dimension."},
    // The state of a draw
    {"alphaTestRef", "The alpha below which to discard."},
    {"entityColor", "A tint to mix in by its alpha, such as the red of a hurt mob."},
    {"blendFunc", "The four blend factors in force, as GL constants."},
    {"atlasSize", "The size of the bound atlas; 0 for any other texture."},
    {"gtextureSize", "The size of the bound texture."},
    {"renderStage", "What is being drawn, as an `MC_RENDER_STAGE_` macro."},
    {"fogColor fogDensity fogStart fogEnd", "That part of the game's own fog."},
    {"fogMode", "The curve of the game's fog, as a GL constant."},
    {"fogShape", "The shape of the game's fog: 0 a sphere, 1 a cylinder."},
    {"heavyFog", "Whether the game wants thick fog."},
    {"chunkFadeTimeInv", "One over the time that a new chunk takes to fade in."},
    // Distant Horizons
    {"dhProjection dhProjectionInverse", "The projection of distant terrain, or its inverse."},
    {"dhNearPlane dhFarPlane", "That plane of `dhProjection`."},
    {"dhRenderDistance", "The render distance of Distant Horizons."},
    {"vxRenderDistance", "The render distance of Voxy, in chunks."},
    {"vxNearPlane vxFarPlane", "That plane of `vxProj`."},
    {"vxModelView vxModelViewInv vxModelViewPrev",
     "Voxy's view matrix, its inverse, or that of the frame before."},
    {"vxProj vxProjInv vxProjPrev", "Voxy's projection, its inverse, or that of the frame before."},
    {"vxViewProj vxViewProjInv vxViewProjPrev",
     "`vxProj * vxModelView`, its inverse, or that of the frame before."},
    {"u_RegionOffset", "From the camera to the corner of the region of terrain being drawn."},
    // Attributes
    {"mc_Entity", "`x` is the block's ID in block.properties, or -1."},
    {"mc_midTexCoord", "The texture coordinate of the middle of the quad."},
    {"mc_chunkFade", "How far the chunk has faded in, from 0 to 1."},
    {"at_tangent", "The tangent in model space, with its handedness in `w`."},
    {"at_midBlock",
     "The way to the middle of the block in 64ths, with the block's light level in `w`."},
    {"vaPosition Position", "The vertex's place in model space."},
    {"vaColor", "The vertex's tint."},
    {"vaUV0 UV0", "The texture coordinate."},
    {"vaUV1", "The coordinate in the entity overlay."},
    {"vaUV2", "The lightmap coordinate."},
    {"vaNormal", "The normal in model space."},
    // GLSL's own variables
    {"gl_Position", "The `vec4` that a vertex stage must write: the vertex's place in clip space."},
    {"gl_Vertex", "The vertex's place in model space, as a `vec4`."},
    {"gl_Normal", "The vertex's normal in model space, as a `vec3`."},
    {"gl_Color",
     "The vertex's tint as a `vec4`: the biome's colour, with the game's corner shading."},
    {"gl_MultiTexCoord",
     "A `vec4`: number 0 is the texture coordinate, and 1 is that of the lightmap."},
    {"gl_TextureMatrix", "An array of `mat4`, each for the `gl_MultiTexCoord` of its number."},
    {"gl_ModelViewMatrix", "The `mat4` from model space to view space."},
    {"gl_ProjectionMatrix", "The `mat4` from view space to clip space."},
    {"gl_ModelViewProjectionMatrix", "The `mat4` from model space to clip space."},
    {"gl_NormalMatrix", "The `mat3` that takes a normal from model space to view space."},
    {"gl_VertexID gl_InstanceID gl_PrimitiveID", "The `int` that counts those of this draw."},
    {"gl_FragCoord",
     "A `vec4`: the pixel's middle, from the lower left, then its depth from 0 to 1 and one over "
     "clip `w`."},
    {"gl_FrontFacing", "Whether the triangle's front faces the camera."},
    {"gl_FragDepth",
     "Write it to replace the pixel's depth. It must then be written on every path."},
    {"gl_FragData", "An array of `vec4` outputs, in the order of the `RENDERTARGETS` list."},
    {"gl_FragColor", "The same as `gl_FragData[0]`."},
    {"gl_GlobalInvocationID", "This invocation's place in the whole dispatch, as a `uvec3`."},
    {"gl_LocalInvocationID gl_LocalInvocationIndex",
     "This invocation's place in its work group, as a `uvec3` or as one `uint`."},
    {"gl_WorkGroupID gl_NumWorkGroups",
     "This work group's place in the dispatch, or how many there are, as a `uvec3`."},
    {"gl_WorkGroupSize", "The `local_size` of this stage, as a constant `uvec3`."},
    // Directives
    {"RENDERTARGETS", "`/* RENDERTARGETS: 0,3 */` sends the outputs, in order, to those buffers."},
    {"DRAWBUFFERS",
     "`/* DRAWBUFFERS:03 */` sends the outputs, in order, to those buffers, a digit each."},
    {"shadowMapResolution", "The side of the shadow map in texels; 1024 by default."},
    {"shadowDistance", "The reach of the shadow map in blocks; 160 by default."},
    {"shadowNearPlane shadowFarPlane", "That plane of the shadow camera; 0.05 and 256 by default."},
    {"shadowMapFov", "Gives the shadow camera a perspective, of this angle."},
    {"shadowIntervalSize",
     "The step in blocks by which the shadow camera follows the player; 2 by default."},
    {"shadowDistanceRenderMul",
     "If positive, the shadow pass draws only to this multiple of `shadowDistance`."},
    {"entityShadowDistanceMul", "Scales the distance within which entities cast shadows."},
    {"voxelDistance", "The distance within which `shadow.culling = reversed` culls nothing."},
    {"sunPathRotation", "Tilts the path of the sun and moon, in degrees."},
    {"ambientOcclusionLevel", "How much of the game's corner shading to keep, from 0 to 1."},
    {"noiseTextureResolution", "The side of `noisetex`; 256 by default."},
    {"wetnessHalflife drynessHalflife",
     "A half-life of `wetness` in ticks; 600 and 200 by default."},
    {"eyeBrightnessHalflife", "The half-life of `eyeBrightnessSmooth` in ticks; 10 by default."},
    {"centerDepthHalflife", "The half-life of `centerDepthSmooth` in ticks; 1 by default."},
    {"generateShadowMipmap generateShadowColorMipmap shadowtexMipmap shadowcolorMipmap "
     "shadowColorMipmap",
     "Makes mipmaps of that buffer after the shadow pass."},
    {"shadowHardwareFiltering", "Lets a `sampler2DShadow` compare depths in the shadow map."},
    {"shadowtexNearest shadowMinMagNearest shadowcolorNearest shadowColorNearest "
     "shadowColorMinMagNearest",
     "Samples that buffer with no filtering."},
    {"colortexFormat shadowcolorFormat",
     "The buffer's format, such as `RGBA16F`. Write it inside a block comment."},
    {"colortexClear shadowcolorClear",
     "If false, the buffer keeps its contents from frame to frame."},
    {"colortexClearColor shadowcolorClearColor", "What the buffer is cleared to."},
    {"colortexMipmapEnabled shadowcolorMipmapEnabled",
     "Makes mipmaps of the buffer before this pass."},
    {"workGroups", "How many work groups to dispatch."},
    {"workGroupsRender", "Dispatches enough work groups to cover this share of the screen."},
};

}  // namespace

std::string_view meaning_of(std::string_view name) {
    static const auto by_name = [] {
        std::map<std::string_view, std::string_view> table;
        for (const auto& [names, meaning] : glossary) {
            for (const std::string_view each : split_words(names)) table[each] = meaning;
        }
        return table;
    }();
    std::string key(name);
    if (!by_name.contains(key)) std::erase_if(key, is_digit);
    const auto found = by_name.find(key);
    return found != by_name.end() ? found->second : "";
}

std::string meaning_of(const BuiltinSampler& sampler) {
    const char* without = sampler.index == 0   ? ""
                          : sampler.index == 1 ? ", without what is translucent"
                                               : ", without what is translucent or the hand";
    switch (sampler.texture) {
        case BuiltinTexture::Albedo: return "The colour texture of what is being drawn.";
        case BuiltinTexture::Lightmap: return "The game's colour for each block and sky light.";
        case BuiltinTexture::Normals: return "The resource pack's normal map.";
        case BuiltinTexture::Specular: return "The resource pack's specular map.";
        case BuiltinTexture::Color: return fmt::format("Colour buffer {}.", sampler.index);
        case BuiltinTexture::Depth: return fmt::format("The scene's depth{}.", without);
        case BuiltinTexture::DistantDepth:
            return fmt::format("Distant terrain's depth{}.", without);
        case BuiltinTexture::ShadowDepth: return fmt::format("The shadow map{}.", without);
        case BuiltinTexture::ShadowCompare:
            return fmt::format("The shadow map{}, for comparing depths.", without);
        case BuiltinTexture::ShadowColor:
            return fmt::format("Colour buffer {} of the shadow pass.", sampler.index);
        case BuiltinTexture::Noise: return "Random texels, or the pack's `texture.noise`.";
    }
    return "";
}

}  // namespace shaderpack::lsp
