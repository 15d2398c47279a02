#include "compiler/pack/uniform_table.h"

#include <algorithm>

namespace shaderpack {
namespace {

using enum UniformType;
using enum OptiFineUniform;

constexpr bool per_frame = true;
constexpr bool per_draw = false;

constexpr BuiltinUniform uniform_rows[] = {
    // Camera
    {"cameraPosition", Vec3},
    {"previousCameraPosition", Vec3},
    {"upPosition", Vec3},
    {"eyeAltitude", Float},
    {"near", Float},
    {"far", Float},
    {"cameraPositionFract", Vec3, Absent},
    {"previousCameraPositionFract", Vec3, Absent},
    {"eyePosition", Vec3, Absent},
    {"relativeEyePosition", Vec3, Absent},
    {"playerBodyVector", Vec3, Absent},
    {"playerLookVector", Vec3, Absent},
    {"cameraPositionInt", IVec3, Absent},
    {"previousCameraPositionInt", IVec3, Absent},
    {"eyeBrightness", IVec2},
    {"eyeBrightnessSmooth", IVec2},
    {"centerDepthSmooth", Float, Supplied, per_draw},
    {"firstPersonCamera", Bool, Absent},
    // Matrices
    {"gbufferModelView", Mat4},
    {"gbufferModelViewInverse", Mat4},
    {"gbufferPreviousModelView", Mat4},
    {"gbufferProjection", Mat4},
    {"gbufferProjectionInverse", Mat4},
    {"gbufferPreviousProjection", Mat4},
    {"shadowModelView", Mat4},
    {"shadowModelViewInverse", Mat4},
    {"shadowProjection", Mat4},
    {"shadowProjectionInverse", Mat4},
    // Core-profile names, which the patcher renames or replaces
    {"modelViewMatrix", Mat4, Supplied, per_draw},
    {"modelViewMatrixInverse", Mat4, Supplied, per_draw},
    {"projectionMatrix", Mat4, Supplied, per_draw},
    {"projectionMatrixInverse", Mat4, Supplied, per_draw},
    {"textureMatrix", Mat4, Supplied, per_draw},
    {"normalMatrix", Mat3, Supplied, per_draw},
    {"chunkOffset", Vec3, Supplied, per_draw},
    // The player
    {"isEyeInWater", Int},
    {"blindness", Float},
    {"darknessFactor", Float},
    {"darknessLightFactor", Float},
    {"nightVision", Float},
    {"playerMood", Float},
    {"constantMood", Float, Absent},
    {"currentPlayerAir", Float, Absent},
    {"maxPlayerAir", Float, Absent},
    {"currentPlayerArmor", Float, Absent},
    {"maxPlayerArmor", Float, Absent},
    {"currentPlayerHealth", Float, Absent},
    {"maxPlayerHealth", Float, Absent},
    {"currentPlayerHunger", Float, Absent},
    {"maxPlayerHunger", Float, Absent},
    {"isSpectator", Bool, Absent},
    {"isRightHanded", Bool, Absent},
    {"is_burning", Bool, ExpressionsOnly},
    {"is_hurt", Bool, ExpressionsOnly},
    {"is_invisible", Bool, ExpressionsOnly},
    {"is_on_ground", Bool, ExpressionsOnly},
    {"is_sneaking", Bool, ExpressionsOnly},
    {"is_sprinting", Bool, ExpressionsOnly},
    {"hideGUI", Bool},
    {"vehicleInWater", Bool, Absent, per_frame, 11004},
    {"isRiding", Bool, Absent, per_frame, 11004},
    {"inSwimmingAnimation", Bool, Absent, per_frame, 11004},
    {"feetInWater", Bool, Absent, per_frame, 11004},
    {"vehicleLookVector", Vec3, Absent, per_frame, 11004},
    {"relativeVehiclePosition", Vec3, Absent, per_frame, 11004},
    {"vehicleId", Int, Absent, per_frame, 11004},
    {"isElytraFlying", Bool, Absent, per_frame, 11006},
    // Screen and clock
    {"viewWidth", Float},
    {"viewHeight", Float},
    {"aspectRatio", Float},
    {"screenBrightness", Float},
    {"frameTime", Float},
    {"frameTimeCounter", Float},
    {"frameCounter", Int},
    {"currentColorSpace", Int, Absent},
    {"currentDate", IVec3, Absent},
    {"currentTime", IVec3, Absent},
    {"currentYearTime", IVec2, Absent},
    {"pi", Float, ExpressionsOnly},
    // IDs
    {"entityId", Int, Supplied, per_draw},
    {"blockEntityId", Int},
    {"heldItemId", Int},
    {"heldItemId2", Int},
    {"heldBlockLightValue", Int},
    {"heldBlockLightValue2", Int},
    {"currentRenderedItemId", Int, Absent},
    {"currentSelectedBlockId", Int, Absent},
    {"currentSelectedBlockPos", Vec3, Absent},
    {"heldBlockLightColor", Vec3, Absent},
    {"heldBlockLightColor2", Vec3, Absent},
    // World and weather
    {"sunPosition", Vec3},
    {"moonPosition", Vec3},
    {"shadowLightPosition", Vec3},
    {"skyColor", Vec3},
    {"sunAngle", Float},
    {"shadowAngle", Float},
    {"rainStrength", Float},
    {"wetness", Float},
    {"moonPhase", Int},
    {"worldTime", Int},
    {"worldDay", Int},
    {"thunderStrength", Float, Absent},
    {"cloudTime", Float, Absent},
    {"lightningBoltPosition", Vec4, Absent},
    // Biome and dimension
    {"biome", Int, ExpressionsOnly},
    {"biome_category", Int, ExpressionsOnly},
    {"biome_precipitation", Int, ExpressionsOnly},
    {"rainfall", Float, ExpressionsOnly},
    {"temperature", Float, ExpressionsOnly},
    {"ambientLight", Float, Absent},
    {"cloudHeight", Float, Absent},
    {"bedrockLevel", Int, Absent},
    {"heightLimit", Int, Absent},
    {"logicalHeightLimit", Int, Absent},
    {"hasCeiling", Bool, Absent},
    {"hasSkylight", Bool, Absent},
    // The state of a draw
    {"alphaTestRef", Float, Supplied, per_draw},
    {"fogDensity", Float, Supplied, per_draw},
    {"fogStart", Float, Supplied, per_draw},
    {"fogEnd", Float, Supplied, per_draw},
    {"entityColor", Vec4},
    {"blendFunc", IVec4, Supplied, per_draw},
    {"atlasSize", IVec2, Supplied, per_draw},
    {"gtextureSize", IVec2, Absent, per_draw},
    {"renderStage", Int, Supplied, per_draw},
    {"fogMode", Int, Supplied, per_draw},
    {"fogShape", Int, Supplied, per_draw},
    {"fogColor", Vec3, Supplied, per_draw},
    // Distant Horizons; set with or without the mod
    {"dhProjection", Mat4, Absent},
    {"dhProjectionInverse", Mat4, Absent},
    {"dhPreviousProjection", Mat4, Absent},
    {"dhNearPlane", Float, Absent},
    {"dhFarPlane", Float, Absent},
    {"dhRenderDistance", Int, Absent},
    // Not in 1.8, and the docs name no version: 1.9 is the earliest possible
    {"endFlashPosition", Vec3, Absent, per_frame, 10900},
    {"endFlashIntensity", Float, Absent, per_frame, 10900},
    {"previousEndFlashIntensity", Float, Absent, per_frame, 10900},
    {"textureFilteringMode", Int, Absent, per_frame, 10900},
    {"seaLevel", Int, Absent, per_frame, 10900},
    {"anisotropicFiltering", Int, Absent, per_frame, 10900},
    {"heavyFog", Bool, Absent, per_frame, 10900},
    {"chunkFadeTimeInv", Float, Absent, per_frame, 10900},
};

}  // namespace

std::span<const BuiltinUniform> builtin_uniforms() {
    return uniform_rows;
}

const BuiltinUniform* find_builtin_uniform(std::string_view name) {
    const auto* row = std::ranges::find(uniform_rows, name, &BuiltinUniform::name);
    return row == std::end(uniform_rows) ? nullptr : row;
}

bool uniform_types_match(UniformType declared, UniformType supplied) {
    const auto as_set = [](UniformType type) { return type == Bool ? Int : type; };
    return as_set(declared) == as_set(supplied);
}

}  // namespace shaderpack
