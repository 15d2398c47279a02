#include "compiler/syntax/built_ins.h"

#include "compiler/source/text.h"

namespace shaderpack {

std::span<const std::string_view> built_in_functions() {
    static const auto names = split_words(
        "EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive abs acos acosh all "
        "allInvocations allInvocationsEqual any anyInvocation asin asinh atan atanh atomicAdd "
        "atomicAnd atomicCompSwap atomicCounter atomicCounterAdd atomicCounterAnd "
        "atomicCounterCompSwap atomicCounterDecrement atomicCounterExchange "
        "atomicCounterIncrement atomicCounterMax atomicCounterMin atomicCounterOr "
        "atomicCounterSubtract atomicCounterXor atomicExchange atomicMax atomicMin atomicOr "
        "atomicXor barrier bitCount bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp cos "
        "cosh cross dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine degrees determinant "
        "distance dot equal exp exp2 faceforward findLSB findMSB floatBitsToInt floatBitsToUint "
        "floor fma fract frexp fwidth fwidthCoarse fwidthFine greaterThan greaterThanEqual "
        "groupMemoryBarrier imageAtomicAdd imageAtomicAnd imageAtomicCompSwap imageAtomicExchange "
        "imageAtomicMax imageAtomicMin imageAtomicOr imageAtomicXor imageLoad imageSamples "
        "imageSize imageStore imulExtended intBitsToFloat interpolateAtCentroid "
        "interpolateAtOffset interpolateAtSample inverse inversesqrt isinf isnan ldexp length "
        "lessThan lessThanEqual log log2 matrixCompMult max memoryBarrier "
        "memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage memoryBarrierShared "
        "min mix mod modf noise1 noise2 noise3 noise4 normalize not notEqual outerProduct "
        "packDouble2x32 packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 pow "
        "radians reflect refract round roundEven sign sin sinh smoothstep sqrt step tan tanh "
        "texelFetch texelFetchOffset texture textureGather textureGatherOffset "
        "textureGatherOffsets textureGrad textureGradOffset textureLod textureLodOffset "
        "textureOffset textureProj textureProjGrad textureProjGradOffset textureProjLod "
        "textureProjLodOffset textureProjOffset textureQueryLevels textureQueryLod textureSamples "
        "textureSize transpose trunc uaddCarry uintBitsToFloat umulExtended unpackDouble2x32 "
        "unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8 usubBorrow ");
    return names;
}

std::span<const std::string_view> built_in_variables() {
    static const auto names = split_words(
        "gl_Color gl_FragColor gl_FragCoord gl_FragData gl_FragDepth gl_FrontFacing "
        "gl_GlobalInvocationID gl_LocalInvocationID gl_ModelViewMatrix "
        "gl_ModelViewProjectionMatrix gl_MultiTexCoord0 gl_MultiTexCoord1 gl_Normal "
        "gl_NormalMatrix gl_Position gl_ProjectionMatrix gl_TextureMatrix gl_Vertex gl_VertexID "
        "true false ");
    return names;
}

std::span<const std::string_view> built_in_types() {
    static const auto names = split_words(
        "bool float int uint vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 "
        "mat2 mat3 mat4 sampler2D sampler3D sampler2DShadow usampler2D image2D image3D void ");
    return names;
}

bool is_built_in_function(Symbol name) {
    enum class Answer : std::uint8_t { Unknown, No, Yes };
    thread_local SymbolMap<Answer> answers;
    if (answers.get(name) == Answer::Unknown)
        answers[name] = contains(built_in_functions(), name.text()) ? Answer::Yes : Answer::No;
    return answers.get(name) == Answer::Yes;
}

}  // namespace shaderpack
