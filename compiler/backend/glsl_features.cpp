#include "compiler/backend/glsl_features.h"

#include <fmt/core.h>

#include "compiler/backend/name_table.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"

namespace shaderpack {
namespace {

GlslFeature feature(std::string_view extension, int version, std::string_view names) {
    GlslFeature result{Symbol::intern(extension), version, {}};
    for (const std::string_view name : split_words(names))
        result.names.push_back(Symbol::intern(name));
    return result;
}

/// Where several offer a name, the first is the one to suggest.
std::span<const GlslFeature> glsl_features() {
    static const GlslFeature features[] = {
        feature("GL_ARB_texture_gather", 400, "textureGather textureGatherOffset"),
        feature("GL_ARB_shading_language_packing", 400,
                "packUnorm2x16 unpackUnorm2x16 packUnorm4x8 unpackUnorm4x8 packSnorm4x8 "
                "unpackSnorm4x8"),
        feature("GL_ARB_gpu_shader5", 400,
                "precise fma frexp ldexp bitCount findLSB findMSB bitfieldExtract bitfieldInsert "
                "bitfieldReverse uaddCarry usubBorrow umulExtended imulExtended textureGather "
                "textureGatherOffset textureGatherOffsets interpolateAtCentroid "
                "interpolateAtOffset interpolateAtSample packUnorm2x16 unpackUnorm2x16 "
                "packUnorm4x8 unpackUnorm4x8 packSnorm4x8 unpackSnorm4x8"),
        feature("GL_ARB_gpu_shader_fp64", 400,
                "double dvec2 dvec3 dvec4 dmat2 dmat3 dmat4 packDouble2x32 unpackDouble2x32 fma "
                "frexp ldexp"),
        feature("GL_ARB_texture_cube_map_array", 400,
                "samplerCubeArray isamplerCubeArray usamplerCubeArray samplerCubeArrayShadow"),
        feature("GL_ARB_sample_shading", 400,
                "gl_SampleID gl_SamplePosition gl_SampleMask gl_NumSamples"),
        feature("GL_ARB_shading_language_packing", 420,
                "packHalf2x16 unpackHalf2x16 packSnorm2x16 unpackSnorm2x16"),
        feature("GL_ARB_shading_language_420pack", 420, "binding"),
        feature("GL_ARB_shader_image_load_store", 420,
                "image1D image2D image3D iimage1D iimage2D iimage3D uimage1D uimage2D uimage3D "
                "imageLoad imageStore imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd "
                "imageAtomicOr imageAtomicXor imageAtomicExchange imageAtomicCompSwap "
                "memoryBarrier"),
        feature("GL_ARB_shader_atomic_counters", 420, "atomic_uint binding"),
        feature("GL_ARB_conservative_depth", 420,
                "depth_any depth_greater depth_less depth_unchanged"),
        feature("GL_ARB_shader_storage_buffer_object", 430,
                "buffer std430 binding atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor "
                "atomicExchange atomicCompSwap memoryBarrierBuffer"),
        feature("GL_ARB_compute_shader", 430,
                "atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange "
                "atomicCompSwap memoryBarrier memoryBarrierBuffer"),
        feature("GL_ARB_shader_image_size", 430, "imageSize"),
        feature("GL_ARB_texture_query_levels", 430, "textureQueryLevels"),
        feature("GL_ARB_derivative_control", 450,
                "dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse"),
        feature("GL_ARB_cull_distance", 450, "gl_CullDistance"),
    };
    return features;
}

}  // namespace

bool is_named_like_extension_function(Symbol function) {
    static const SymbolMap<bool> table = name_table(
        "absoluteDifference addSaturate atomicLoad atomicStore average averageRounded "
        "controlBarrier countLeadingZeros countTrailingZeros float16BitsToInt16 "
        "float16BitsToUint16 halfBitsToInt16 halfBitsToUint16 int16BitsToFloat16 "
        "int16BitsToHalf max3 mid3 min3 multiply32x16 pack16 pack32 pack64 packFloat2x16 "
        "packInt2x16 packInt2x32 packInt4x16 packUint2x16 packUint2x32 packUint4x16 "
        "subtractSaturate uint16BitsToFloat16 uint16BitsToHalf unpack8 unpack16 unpack32 "
        "unpackFloat2x16 unpackInt2x16 unpackInt2x32 unpackInt4x16 unpackUint2x16 "
        "unpackUint2x32 unpackUint4x16");
    return table.get(function);
}

const GlslFeature* missing_feature(Symbol name, const StageTree& tree, int version) {
    static const auto offers = [] {
        SymbolMap<std::vector<const GlslFeature*>> by_name;
        for (const GlslFeature& each : glsl_features()) {
            for (const Symbol added : each.names) by_name[added].push_back(&each);
        }
        return by_name;
    }();
    const auto is_there = [&](const GlslFeature* each) {
        return each->version <= version || enables(tree, each->extension);
    };
    const std::vector<const GlslFeature*>& ways = offers.get(name);
    return ways.empty() || std::ranges::any_of(ways, is_there) ? nullptr : ways[0];
}

std::string how_to_get(const GlslFeature& feature) {
    return fmt::format("this needs `#version {}`, or `#extension {} : enable`", feature.version,
                       feature.extension.text());
}

}  // namespace shaderpack
