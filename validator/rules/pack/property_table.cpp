#include "validator/rules/pack/property_table.h"

#include <algorithm>

#include "compiler/pack/format_table.h"

namespace shaderpack {
namespace {

constexpr PlainProperty plain_table[] = {
    {"allowConcurrentCompute"},
    {"backFace.cutout"},
    {"backFace.cutoutMipped"},
    {"backFace.solid"},
    {"backFace.translucent"},
    {"beacon.beam.depth"},
    {"breaksAnisotropy"},
    {"clouds", "off fast fancy"},
    {"dhClouds", "off on fancy"},
    {"dhShadow.enabled"},
    {"dynamicHandLight"},
    {"endFlashShadows"},
    {"fallbackTex", ""},
    {"frustum.culling"},
    {"iris.features.optional", ""},
    {"iris.features.required", ""},
    {"moon"},
    {"occlusion.culling"},
    {"oldHandLight"},
    {"oldLighting"},
    {"particles.before.deferred"},
    {"particles.ordering", "before mixed after"},
    {"prepareBeforeShadow"},
    {"rain.depth"},
    {"screen", ""},
    {"separateAo"},
    {"separateEntityDraws"},
    {"shadow.culling", "true false reversed safe_zone"},
    {"shadow.enabled"},
    {"shadowBlockEntities"},
    {"shadowEntities"},
    {"shadowLightBlockEntities"},
    {"shadowPlayer"},
    {"shadowTerrain"},
    {"shadowTranslucent"},
    {"skipAllRendering"},
    {"sky"},
    {"sliders", ""},
    {"stars"},
    {"sun"},
    {"supportsColorCorrection"},
    {"underwaterOverlay"},
    {"vignette"},
    {"voxelizeLightBlocks"},
    {"weather", ""},
};

constexpr std::string_view families[] = {"uniform",       "variable",    "screen",  "program",
                                         "profile",       "alphaTest",   "blend",   "bufferObject",
                                         "customTexture", "flip",        "image",   "indirect",
                                         "scale",         "size.buffer", "texture", "version"};

}  // namespace

std::span<const PlainProperty> plain_properties() {
    return plain_table;
}

std::span<const std::string_view> property_families() {
    return families;
}

bool is_property_key(std::string_view key) {
    return std::any_of(std::begin(families), std::end(families),
                       [&](std::string_view family) {
                           return key.starts_with(family) &&
                                  key.substr(family.size()).starts_with('.');
                       }) ||
           find_named(plain_properties(), key) != nullptr;
}

}  // namespace shaderpack
