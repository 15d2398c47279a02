#include "compiler/backend/glsl_features.h"

#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"

namespace shaderpack {
namespace {

using enum GlslFeature::InGlslang;

GlslFeature feature(std::string_view extension, int version, GlslFeature::InGlslang in_glslang,
                    std::string_view names) {
    GlslFeature result{Symbol::intern(extension), version, in_glslang, {}};
    for (const std::string_view name : split_words(names))
        result.names.push_back(Symbol::intern(name));
    return result;
}

}  // namespace

std::span<const GlslFeature> glsl_features() {
    static const GlslFeature features[] = {
        feature("GL_ARB_texture_gather", 400, All, "textureGather textureGatherOffset"),
        feature(
            "GL_ARB_gpu_shader5", 400, Little,
            "precise fma frexp ldexp bitCount findLSB findMSB bitfieldExtract bitfieldInsert "
            "bitfieldReverse uaddCarry usubBorrow umulExtended imulExtended textureGatherOffsets "
            "interpolateAtCentroid interpolateAtOffset interpolateAtSample"),
        feature("GL_ARB_shading_language_packing", 400, All,
                "packUnorm2x16 unpackUnorm2x16 packUnorm4x8 unpackUnorm4x8 packSnorm4x8 "
                "unpackSnorm4x8"),
        feature("GL_ARB_shading_language_packing", 420, All,
                "packHalf2x16 unpackHalf2x16 packSnorm2x16 unpackSnorm2x16"),
        feature("GL_ARB_shading_language_420pack", 420, All, "binding"),
        feature("GL_ARB_shader_image_load_store", 420, All,
                "image1D image2D image3D iimage1D iimage2D iimage3D uimage1D uimage2D uimage3D "
                "imageLoad imageStore imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd "
                "imageAtomicOr imageAtomicXor imageAtomicExchange imageAtomicCompSwap "
                "memoryBarrier"),
        feature("GL_ARB_conservative_depth", 420, Little,
                "depth_any depth_greater depth_less depth_unchanged"),
        feature("GL_ARB_shader_storage_buffer_object", 430, NotTheNames,
                "buffer std430 atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor "
                "atomicExchange atomicCompSwap memoryBarrierBuffer"),
        feature("GL_ARB_shader_image_size", 430, NotTheNames, "imageSize"),
        feature("GL_ARB_texture_query_levels", 430, NotTheNames, "textureQueryLevels"),
        feature("GL_ARB_arrays_of_arrays", 430, Little, ""),
        feature("GL_ARB_compute_shader", 430, Little, ""),
        feature("GL_ARB_derivative_control", 450, NotTheNames,
                "dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse"),
        feature("GL_ARB_cull_distance", 450, NotTheNames, "gl_CullDistance"),
    };
    return features;
}

bool enables(const StageTree& tree, Symbol extension) {
    return std::any_of(tree.extensions.begin(), tree.extensions.end(), [&](const Extension& each) {
        return each.name == extension && each.behaviour != "disable"_sym;
    });
}

bool is_named_like_built_in(Symbol function) {
    enum class Answer : std::uint8_t { Unknown, No, Yes };
    thread_local SymbolMap<Answer> answers;
    if (answers.get(function) == Answer::Unknown)
        answers[function] = is_built_in_function(function) ? Answer::Yes : Answer::No;
    return answers.get(function) == Answer::Yes;
}

const GlslFeature* feature_that_adds(Symbol name) {
    for (const GlslFeature& each : glsl_features()) {
        if (contains(each.names, name)) return &each;
    }
    return nullptr;
}

}  // namespace shaderpack
