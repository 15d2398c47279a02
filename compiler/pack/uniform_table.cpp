#include "compiler/pack/uniform_table.h"

#include <algorithm>

#include <tsl/robin_map.h>

namespace shaderpack {
namespace {

using enum UniformType;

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
    {"cameraPositionFract", Vec3},
    {"previousCameraPositionFract", Vec3},
    {"eyePosition", Vec3},
    {"relativeEyePosition", Vec3},
    {"playerBodyVector", Vec3},
    {"playerLookVector", Vec3},
    {"cameraPositionInt", IVec3},
    {"previousCameraPositionInt", IVec3},
    {"eyeBrightness", IVec2},
    {"eyeBrightnessSmooth", IVec2},
    {"centerDepthSmooth", Float, per_draw},
    {"firstPersonCamera", Bool},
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
    {"modelViewMatrix", Mat4, per_draw},
    {"modelViewMatrixInverse", Mat4, per_draw},
    {"projectionMatrix", Mat4, per_draw},
    {"projectionMatrixInverse", Mat4, per_draw},
    {"textureMatrix", Mat4, per_draw},
    {"normalMatrix", Mat3, per_draw},
    {"chunkOffset", Vec3, per_draw},
    // The player
    {"isEyeInWater", Int},
    {"blindness", Float},
    {"darknessFactor", Float},
    {"darknessLightFactor", Float},
    {"nightVision", Float},
    {"playerMood", Float},
    {"constantMood", Float},
    {"currentPlayerAir", Float},
    {"maxPlayerAir", Float},
    {"currentPlayerArmor", Float},
    {"maxPlayerArmor", Float},
    {"currentPlayerHealth", Float},
    {"maxPlayerHealth", Float},
    {"currentPlayerHunger", Float},
    {"maxPlayerHunger", Float},
    {"isSpectator", Bool},
    {"isRightHanded", Bool},
    {"is_burning", Bool},
    {"is_hurt", Bool},
    {"is_invisible", Bool},
    {"is_on_ground", Bool},
    {"is_sneaking", Bool},
    {"is_sprinting", Bool},
    {"hideGUI", Bool},
    {"vehicleInWater", Bool},
    {"isRiding", Bool},
    {"inSwimmingAnimation", Bool},
    {"feetInWater", Bool},
    {"vehicleLookVector", Vec3},
    {"relativeVehiclePosition", Vec3},
    {"vehicleId", Int},
    {"isElytraFlying", Bool},
    // Screen and clock
    {"viewWidth", Float},
    {"viewHeight", Float},
    {"aspectRatio", Float},
    {"screenBrightness", Float},
    {"frameTime", Float},
    {"frameTimeCounter", Float},
    {"frameCounter", Int},
    {"currentColorSpace", Int},
    {"currentDate", IVec3},
    {"currentTime", IVec3},
    {"currentYearTime", IVec2},
    {"pi", Float},
    // IDs
    {"entityId", Int, per_draw},
    {"blockEntityId", Int},
    {"heldItemId", Int},
    {"heldItemId2", Int},
    {"heldBlockLightValue", Int},
    {"heldBlockLightValue2", Int},
    {"currentRenderedItemId", Int},
    {"currentSelectedBlockId", Int},
    {"currentSelectedBlockPos", Vec3},
    {"heldBlockLightColor", Vec3},
    {"heldBlockLightColor2", Vec3},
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
    {"thunderStrength", Float},
    {"cloudTime", Float},
    {"lightningBoltPosition", Vec4},
    {"endFlashPosition", Vec3},
    {"endFlashIntensity", Float},
    {"previousEndFlashIntensity", Float},
    {"textureFilteringMode", Int},
    {"seaLevel", Int},
    {"anisotropicFiltering", Int},
    {"heavyFog", Bool},
    {"chunkFadeTimeInv", Float},
    // Biome and dimension
    {"biome", Int},
    {"biome_category", Int},
    {"biome_precipitation", Int},
    {"rainfall", Float},
    {"temperature", Float},
    {"ambientLight", Float},
    {"cloudHeight", Float},
    {"bedrockLevel", Int},
    {"heightLimit", Int},
    {"logicalHeightLimit", Int},
    {"hasCeiling", Bool},
    {"hasSkylight", Bool},
    // The state of a draw
    {"alphaTestRef", Float, per_draw},
    {"fogDensity", Float, per_draw},
    {"fogStart", Float, per_draw},
    {"fogEnd", Float, per_draw},
    {"entityColor", Vec4},
    {"blendFunc", IVec4, per_draw},
    {"atlasSize", IVec2, per_draw},
    {"gtextureSize", IVec2, per_draw},
    {"renderStage", Int, per_draw},
    {"fogMode", Int, per_draw},
    {"fogShape", Int, per_draw},
    {"fogColor", Vec3, per_draw},
    // Distant Horizons; set with or without the mod
    {"dhProjection", Mat4},
    {"dhProjectionInverse", Mat4},
    {"dhPreviousProjection", Mat4},
    {"dhNearPlane", Float},
    {"dhFarPlane", Float},
    {"dhRenderDistance", Int},
    // Sodium sets it for terrain
    {"u_RegionOffset", Vec3, per_draw},
    // Voxy
    {"vxRenderDistance", Int, per_frame, Mod::Voxy},
    {"vxNearPlane", Float, per_frame, Mod::Voxy},
    {"vxFarPlane", Float, per_frame, Mod::Voxy},
    {"vxModelView", Mat4, per_frame, Mod::Voxy},
    {"vxModelViewInv", Mat4, per_frame, Mod::Voxy},
    {"vxModelViewPrev", Mat4, per_frame, Mod::Voxy},
    {"vxProj", Mat4, per_frame, Mod::Voxy},
    {"vxProjInv", Mat4, per_frame, Mod::Voxy},
    {"vxProjPrev", Mat4, per_frame, Mod::Voxy},
    {"vxViewProj", Mat4, per_frame, Mod::Voxy},
    {"vxViewProjInv", Mat4, per_frame, Mod::Voxy},
    {"vxViewProjPrev", Mat4, per_frame, Mod::Voxy},
};

}  // namespace

std::span<const BuiltinUniform> builtin_uniforms() {
    return uniform_rows;
}

const BuiltinUniform* find_builtin_uniform(std::string_view name) {
    static const auto by_name = [] {
        tsl::robin_map<std::string_view, const BuiltinUniform*> rows;
        for (const BuiltinUniform& row : uniform_rows) rows.emplace(row.name, &row);
        return rows;
    }();
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second;
}

bool BuiltinUniform::is_supplied(const Environment& environment) const {
    // Packs read a distance of zero to mean that the mod is absent.
    if (mod) return environment.has(*mod) || name.ends_with("RenderDistance");
    return !environment.loader().lacks(Supply::Uniform, name);
}

bool BuiltinUniform::is_readable(const Environment& environment) const {
    return in_expressions && (!mod || environment.has(*mod)) &&
           (is_supplied(environment) || environment.loader().adds(Supply::ExpressionValue, name));
}

bool uniform_types_match(UniformType declared, UniformType supplied) {
    const auto as_set = [](UniformType type) { return type == Bool ? Int : type; };
    return as_set(declared) == as_set(supplied);
}

}  // namespace shaderpack
