#include "compiler/syntax/built_in_results.h"

#include <map>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

enum class Form : std::uint8_t {
    Unknown,
    Fixed,        ///< Always the same type.
    Widest,       ///< As its arguments.
    WidestFloat,  ///< The same, with integers converted.
    Reduced,      ///< One component of that.
    Converted,    ///< Another kind of number, as many as its first argument has.
    First,
    Texel,
    Extent,
    Transposed,
};

struct Result {
    Form form = Form::Unknown;
    ValueType type;
};

/// Keyed on text, since what is interned decides which built-ins glslang is given.
const Result& result_named(Symbol name) {
    static const auto table = [] {
        std::map<std::string_view, Result> results;
        const auto add = [&](Result result, std::string_view names) {
            for (const std::string_view each : split_words(names)) results[each] = result;
        };
        using enum Scalar;
        add({Form::Widest}, "abs clamp max min sign");
        add({Form::WidestFloat},
            "acos acosh asin asinh atan atanh ceil cos cosh cross dFdx dFdxCoarse dFdxFine dFdy "
            "dFdyCoarse dFdyFine degrees exp exp2 faceforward floor fma fract fwidth fwidthCoarse "
            "fwidthFine inversesqrt log log2 mix mod modf normalize pow radians reflect refract "
            "round roundEven sin sinh smoothstep sqrt step tan tanh trunc");
        add({Form::Reduced}, "distance dot length");
        add({Form::First},
            "atomicAdd atomicAnd atomicCompSwap atomicExchange atomicMax atomicMin atomicOr "
            "atomicXor bitfieldExtract bitfieldInsert bitfieldReverse frexp interpolateAtCentroid "
            "interpolateAtOffset interpolateAtSample inverse ldexp matrixCompMult not");
        add({Form::Converted, {Int}}, "bitCount findLSB findMSB floatBitsToInt");
        add({Form::Converted, {Uint}}, "floatBitsToUint");
        add({Form::Converted, {Float}}, "intBitsToFloat uintBitsToFloat");
        add({Form::Converted, {Bool}},
            "equal greaterThan greaterThanEqual isinf isnan lessThan lessThanEqual notEqual");
        add({Form::Texel},
            "imageLoad texelFetch texelFetchOffset texture textureGather textureGatherOffset "
            "textureGatherOffsets textureGrad textureGradOffset textureLod textureLodOffset "
            "textureOffset textureProj textureProjGrad textureProjLod textureProjOffset texture2D "
            "texture2DLod texture2DGrad texture2DGradARB texture3D texture3DLod texelFetch2D");
        add({Form::Extent}, "imageSize textureSize");
        add({Form::Transposed}, "transpose");
        add({Form::Fixed, {Bool, 1}}, "all any gl_FrontFacing");
        add({Form::Fixed, {Int, 1}},
            "gl_InstanceID gl_InvocationID gl_PrimitiveID gl_VertexID textureQueryLevels");
        add({Form::Fixed, {Uint, 1}},
            "gl_LocalInvocationIndex packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 "
            "packUnorm4x8");
        add({Form::Fixed, {Uint, 3}},
            "gl_GlobalInvocationID gl_LocalInvocationID gl_NumWorkGroups gl_WorkGroupID "
            "gl_WorkGroupSize");
        add({Form::Fixed, {Float, 1}}, "determinant gl_FragDepth");
        add({Form::Fixed, {Float, 2}},
            "textureQueryLod unpackHalf2x16 unpackSnorm2x16 unpackUnorm2x16");
        add({Form::Fixed, {Float, 3}}, "gl_Normal gl_TessCoord");
        add({Form::Fixed, {Float, 4}},
            "gl_Color gl_FragColor gl_MultiTexCoord0 gl_MultiTexCoord1 gl_MultiTexCoord2 "
            "gl_Vertex");
        add({Form::Fixed, {Float, 4, 1}}, "gl_FragData");
        add({Form::Fixed, {.scalar = Float, .columns = 3, .rows = 3}}, "gl_NormalMatrix");
        add({Form::Fixed, {.scalar = Float, .columns = 4, .rows = 4}},
            "gl_ModelViewMatrix gl_ModelViewProjectionMatrix gl_ProjectionMatrix");
        add({Form::Fixed, {.scalar = Float, .array_depth = 1, .columns = 4, .rows = 4}},
            "gl_TextureMatrix");
        add({Form::Fixed, {Float, 4}}, "gl_FragCoord gl_Position unpackSnorm4x8 unpackUnorm4x8");
        return results;
    }();
    static const Result unknown;
    thread_local SymbolMap<const Result*> known;
    if (known.get(name) == nullptr) {
        const auto found = table.find(name.text());
        known[name] = found != table.end() ? &found->second : &unknown;
    }
    return *known.get(name);
}

ValueType widest(std::span<const ValueType> arguments, bool converts_integers) {
    ValueType result = arguments.front();
    for (const ValueType& argument : arguments.subspan(1)) result = wider(result, argument);
    if (result.scalar == Scalar::Decimal || (converts_integers && result.is_integer()))
        result.scalar = Scalar::Float;
    if (converts_integers) result.gate = {};
    return result;
}

ValueType texel(Symbol function, std::string_view sampler) {
    if (sampler.empty()) return {};
    if (sampler.starts_with("isampler") || sampler.starts_with("iimage")) return {Scalar::Int, 4};
    if (sampler.starts_with('u')) return {Scalar::Uint, 4};
    const bool compares = sampler.ends_with("Shadow") && !has_text(function.text(), "Gather");
    return {Scalar::Float, compares ? 1 : 4};
}

int dimensions_of(std::string_view sampler) {
    if (sampler.empty()) return 0;
    const int layers = has_text(sampler, "Array") ? 1 : 0;
    if (has_text(sampler, "1D") || has_text(sampler, "Buffer")) return 1 + layers;
    return has_text(sampler, "3D") ? 3 : 2 + layers;
}

}  // namespace

ValueType built_in_result(Symbol function, std::span<const ValueType> arguments) {
    if (arguments.empty()) return {};
    const auto& [form, type] = result_named(function);
    const ValueType& first = arguments.front();
    switch (form) {
        case Form::Unknown: return {};
        case Form::Fixed: return type;
        case Form::Widest: return widest(arguments, false);
        case Form::WidestFloat: return widest(arguments, true);
        case Form::Reduced: return {widest(arguments, true).scalar, 1};
        case Form::Converted: return {type.scalar, first.size};
        case Form::First: return first;
        case Form::Texel: return texel(function, first.opaque.text());
        case Form::Extent: return {Scalar::Int, dimensions_of(first.opaque.text())};
        case Form::Transposed:
            return {.scalar = first.scalar, .columns = first.rows, .rows = first.columns};
    }
    return {};
}

ValueType built_in_variable_type(Symbol name) {
    return result_named(name).type;
}

}  // namespace shaderpack
