#include "compiler/syntax/built_ins.h"

#include <map>

#include "compiler/source/text.h"

namespace shaderpack {

namespace {

constexpr BuiltInFunction function_table[] = {
    {"radians", "T(T degrees)", "Turns degrees into radians."},
    {"degrees", "T(T radians)", "Turns radians into degrees."},
    {"sin cos tan", "T(T angle)", "That ratio of an angle in radians."},
    {"asin acos", "T(T x)",
     "The angle in radians that has this sine or cosine. Undefined outside -1 to 1."},
    {"atan", "T(T y, T x); T(T slope)",
     "The angle in radians of a direction, from -pi to pi, or of a slope. Undefined if `x` and `y` "
     "are both 0."},
    {"sinh cosh tanh", "T(T x)", "That hyperbolic function."},
    {"asinh acosh atanh", "T(T x)",
     "The inverse of that hyperbolic function. `acosh` needs 1 or more, and `atanh` a value "
     "strictly between -1 and 1."},
    {"pow", "T(T base, T exponent)",
     "Raises to a power. Undefined for a negative base, and for 0 to a power of 0 or less."},
    {"exp", "T(T x)", "e to the power of `x`."},
    {"exp2", "T(T x)", "2 to the power of `x`."},
    {"log log2", "T(T x)", "The logarithm to the base e, or 2. Undefined for 0 or less."},
    {"sqrt", "T(T x)", "The square root. Undefined below 0."},
    {"inversesqrt", "T(T x)", "One over the square root. Undefined for 0 or less."},
    {"abs", "T(T x); I(I x)", "`x` without its sign."},
    {"sign", "T(T x); I(I x)", "-1, 0 or 1, as `x` is negative, zero or positive."},
    {"floor", "T(T x)", "Rounds down."},
    {"ceil", "T(T x)", "Rounds up."},
    {"trunc", "T(T x)", "Rounds towards zero."},
    {"round", "T(T x)", "Rounds to the nearest whole number. A half may go either way."},
    {"roundEven", "T(T x)", "Rounds to the nearest whole number, and a half to the even one."},
    {"fract", "T(T x)", "`x - floor(x)`, so it is never negative."},
    {"mod", "T(T x, T y); T(T x, float y)", "`x - y * floor(x / y)`, so it has the sign of `y`."},
    {"modf", "T(T x, out T whole)", "The fraction of `x`, and its whole part. Both keep its sign."},
    {"min max",
     "T(T x, T y); T(T x, float y); I(I x, I y); I(I x, int y); U(U x, U y); U(U x, uint y)",
     "The lesser, or the greater, for each component."},
    {"clamp",
     "T(T x, T low, T high); T(T x, float low, float high); I(I x, I low, I high); I(I x, int low, "
     "int high); U(U x, U low, U high); U(U x, uint low, uint high)",
     "Keeps `x` between two bounds. Undefined if `low` is above `high`."},
    {"mix", "T(T x, T y, T amount); T(T x, T y, float amount); T(T x, T y, B takeY)",
     "Blends from `x` at 0 to `y` at 1, and on past both. With booleans it chooses."},
    {"step", "T(T edge, T x); T(float edge, T x)",
     "0 where `x` is below the edge, and otherwise 1."},
    {"smoothstep", "T(T low, T high, T x); T(float low, float high, T x)",
     "Eases from 0 at `low` to 1 at `high`. Undefined unless `low` is below `high`."},
    {"isnan isinf", "B(T x)",
     "Whether each component is a NaN, or an infinity. A driver may assume that none is."},
    {"floatBitsToInt", "I(T x)", "A float's bits as an integer."},
    {"floatBitsToUint", "U(T x)", "A float's bits as an unsigned integer."},
    {"intBitsToFloat", "T(I bits)", "The float that has these bits."},
    {"uintBitsToFloat", "T(U bits)", "The float that has these bits."},
    {"fma", "T(T a, T b, T c)", "`a * b + c`, as one operation where the result is `precise`."},
    {"frexp", "T(T x, out I exponent)",
     "Splits `x` into a value from 0.5 up to 1 and a power of two."},
    {"ldexp", "T(T x, I exponent)", "`x` times a power of two."},
    {"packUnorm2x16 packSnorm2x16", "uint(vec2 values)",
     "Stores two values in 16 bits each: from 0 to 1 for Unorm, from -1 to 1 for Snorm. `x` takes "
     "the low bits."},
    {"packUnorm4x8 packSnorm4x8", "uint(vec4 values)",
     "Stores four values in 8 bits each: from 0 to 1 for Unorm, from -1 to 1 for Snorm. `x` takes "
     "the low bits."},
    {"packHalf2x16", "uint(vec2 values)",
     "Stores two values as 16-bit floats. `x` takes the low bits."},
    {"unpackUnorm2x16 unpackSnorm2x16 unpackHalf2x16", "vec2(uint bits)",
     "Undoes the `pack` function of the same name."},
    {"unpackUnorm4x8 unpackSnorm4x8", "vec4(uint bits)",
     "Undoes the `pack` function of the same name."},
    {"packDouble2x32", "double(uvec2 halves)",
     "The double that has these bits, the low half first."},
    {"unpackDouble2x32", "uvec2(double x)", "A double's bits, the low half first."},
    {"length", "float(T x)", "How long a vector is."},
    {"distance", "float(T a, T b)", "How far apart two points are."},
    {"dot", "float(T a, T b)",
     "The sum of the products of the components. For unit vectors, the cosine of the angle between "
     "them."},
    {"cross", "vec3(vec3 a, vec3 b)", "A vector at right angles to both, by the right-hand rule."},
    {"normalize", "T(T x)", "The same direction, with a length of 1. A zero vector has none."},
    {"faceforward", "T(T normal, T incoming, T reference)",
     "`normal` if `incoming` runs against `reference`, and otherwise `-normal`."},
    {"reflect", "T(T incoming, T normal)",
     "The direction after a bounce. `normal` must have a length of 1."},
    {"refract", "T(T incoming, T normal, float ratio)",
     "The direction after crossing a surface, for the ratio of the index left to the index "
     "entered. Zero if all is reflected. Both vectors must have a length of 1."},
    {"matrixCompMult", "mat(mat a, mat b)", "Multiplies element by element, unlike `*`."},
    {"outerProduct", "mat(vec column, vec row)", "A column times a row."},
    {"transpose", "mat(mat m)",
     "Swaps rows and columns. For a pure rotation, that is its inverse."},
    {"determinant", "float(mat m)", "The factor by which a matrix scales volume."},
    {"inverse", "mat(mat m)", "The matrix that undoes this one. Undefined if there is none."},
    {"lessThan lessThanEqual greaterThan greaterThanEqual",
     "bvec(vec a, vec b); bvec(ivec a, ivec b); bvec(uvec a, uvec b)",
     "Compares two vectors component by component."},
    {"equal notEqual",
     "bvec(vec a, vec b); bvec(ivec a, ivec b); bvec(uvec a, uvec b); bvec(bvec a, bvec b)",
     "Compares two vectors component by component."},
    {"any all", "bool(bvec x)", "Whether any component is true, or all are."},
    {"not", "bvec(bvec x)", "Negates each component."},
    {"uaddCarry", "U(U a, U b, out U carry)", "The sum in 32 bits, and 1 if it overflowed."},
    {"usubBorrow", "U(U a, U b, out U borrow)", "The difference in 32 bits, and 1 if it wrapped."},
    {"umulExtended", "void(U a, U b, out U high, out U low)",
     "A product of 64 bits, in two halves."},
    {"imulExtended", "void(I a, I b, out I high, out I low)",
     "A signed product of 64 bits, in two halves."},
    {"bitfieldExtract", "U(U value, int first, int count); I(I value, int first, int count)",
     "A run of bits, moved down. A signed value keeps the sign of the run."},
    {"bitfieldInsert",
     "U(U base, U bits, int first, int count); I(I base, I bits, int first, int count)",
     "`base` with a run of its bits replaced."},
    {"bitfieldReverse", "U(U value); I(I value)", "The bits in the opposite order."},
    {"bitCount", "I(U value); I(I value)", "How many bits are 1."},
    {"findLSB findMSB", "I(U value); I(I value)",
     "The position of the lowest, or highest, bit that is 1; -1 for zero. For a negative value "
     "`findMSB` looks for a 0."},
    {"texture",
     "gvec4(gsampler#D image, vec# position); gvec4(gsampler#D image, vec# position, float bias); "
     "float(sampler2DShadow image, vec3 position); gvec4(gsamplerCube image, vec3 direction); "
     "gvec4(gsampler2DArray image, vec3 position)",
     "A filtered read at a position from 0 to 1. The mip level comes from neighbouring pixels, so "
     "it is undefined in a branch that they do not share. Only a fragment stage takes a bias."},
    {"textureLod",
     "gvec4(gsampler#D image, vec# position, float level); float(sampler2DShadow image, vec3 "
     "position, float level); gvec4(gsamplerCube image, vec3 direction, float level); "
     "gvec4(gsampler2DArray image, vec3 position, float level)",
     "A filtered read at one mip level. It is safe in any branch and stage."},
    {"textureGrad",
     "gvec4(gsampler#D image, vec# position, vec# dx, vec# dy); float(sampler2DShadow image, vec3 "
     "position, vec2 dx, vec2 dy); gvec4(gsamplerCube image, vec3 direction, vec3 dx, vec3 dy)",
     "A filtered read whose mip level comes from the given change of position from pixel to "
     "pixel."},
    {"textureOffset",
     "gvec4(gsampler#D image, vec# position, ivec# offset); gvec4(gsampler#D image, vec# position, "
     "ivec# offset, float bias); float(sampler2DShadow image, vec3 position, ivec2 offset)",
     "As `texture`, some texels away. The offset must be constant."},
    {"textureLodOffset",
     "gvec4(gsampler#D image, vec# position, float level, ivec# offset); float(sampler2DShadow "
     "image, vec3 position, float level, ivec2 offset)",
     "As `textureLod`, some texels away. The offset must be constant."},
    {"textureGradOffset",
     "gvec4(gsampler#D image, vec# position, vec# dx, vec# dy, ivec# offset); "
     "float(sampler2DShadow image, vec3 position, vec2 dx, vec2 dy, ivec2 offset)",
     "As `textureGrad`, some texels away. The offset must be constant."},
    {"textureProj",
     "gvec4(gsampler#D image, vec4 position); gvec4(gsampler2D image, vec3 position); "
     "float(sampler2DShadow image, vec4 position)",
     "As `texture`, after dividing the position by its last component."},
    {"textureProjLod",
     "gvec4(gsampler#D image, vec4 position, float level); gvec4(gsampler2D image, vec3 position, "
     "float level); float(sampler2DShadow image, vec4 position, float level)",
     "As `textureLod`, after dividing the position by its last component."},
    {"textureProjGrad",
     "gvec4(gsampler#D image, vec4 position, vec# dx, vec# dy); gvec4(gsampler2D image, vec3 "
     "position, vec2 dx, vec2 dy); float(sampler2DShadow image, vec4 position, vec2 dx, vec2 dy)",
     "As `textureGrad`, after dividing the position by its last component."},
    {"textureProjOffset",
     "gvec4(gsampler#D image, vec4 position, ivec# offset); gvec4(gsampler2D image, vec3 position, "
     "ivec2 offset); float(sampler2DShadow image, vec4 position, ivec2 offset)",
     "As `textureOffset`, after dividing the position by its last component."},
    {"textureProjLodOffset",
     "gvec4(gsampler#D image, vec4 position, float level, ivec# offset); gvec4(gsampler2D image, "
     "vec3 position, float level, ivec2 offset); float(sampler2DShadow image, vec4 position, float "
     "level, ivec2 offset)",
     "As `textureLodOffset`, after dividing the position by its last component."},
    {"textureProjGradOffset",
     "gvec4(gsampler#D image, vec4 position, vec# dx, vec# dy, ivec# offset); gvec4(gsampler2D "
     "image, vec3 position, vec2 dx, vec2 dy, ivec2 offset); float(sampler2DShadow image, vec4 "
     "position, vec2 dx, vec2 dy, ivec2 offset)",
     "As `textureGradOffset`, after dividing the position by its last component."},
    {"texelFetch",
     "gvec4(gsampler#D image, ivec# texel, int level); gvec4(gsampler2DArray image, ivec3 texel, "
     "int level); gvec4(gsampler2DRect image, ivec2 texel); gvec4(gsamplerBuffer image, int texel)",
     "One texel, unfiltered. Undefined outside the texture."},
    {"texelFetchOffset", "gvec4(gsampler#D image, ivec# texel, int level, ivec# offset)",
     "As `texelFetch`, with a constant offset."},
    {"textureGather",
     "gvec4(gsampler2D image, vec2 position); gvec4(gsampler2D image, vec2 position, int "
     "component); vec4(sampler2DShadow image, vec2 position, float depth)",
     "One component of the four texels that a filtered read would blend: upper left, upper right, "
     "lower right and lower left."},
    {"textureGatherOffset",
     "gvec4(gsampler2D image, vec2 position, ivec2 offset); gvec4(gsampler2D image, vec2 position, "
     "ivec2 offset, int component); vec4(sampler2DShadow image, vec2 position, float depth, ivec2 "
     "offset)",
     "As `textureGather`, some texels away."},
    {"textureGatherOffsets",
     "gvec4(gsampler2D image, vec2 position, ivec2[] offsets); gvec4(gsampler2D image, vec2 "
     "position, ivec2[] offsets, int component)",
     "As `textureGather`, with a constant offset for each of the four."},
    {"textureSize",
     "ivec#(gsampler#D image, int level); ivec2(sampler2DShadow image, int level); "
     "ivec2(gsamplerCube image, int level); ivec3(gsampler2DArray image, int level)",
     "The size of one mip level, in texels."},
    {"textureQueryLod", "vec2(gsampler#D image, vec# position)",
     "The mip level that `texture` would use, then the level before it is clamped."},
    {"textureQueryLevels", "int(gsampler#D image)", "How many mip levels can be read."},
    {"textureSamples", "int(gsampler2DMS image)", "How many samples each texel has."},
    {"imageLoad", "gvec4(gimage#D image, ivec# texel)", "One texel of an image. Zero outside it."},
    {"imageStore", "void(gimage#D image, ivec# texel, gvec4 value)",
     "Writes one texel of an image. Outside it, nothing happens."},
    {"imageSize", "ivec#(gimage#D image)", "The size of an image, in texels."},
    {"imageSamples", "int(gimage2DMS image)", "How many samples each texel has."},
    {"imageAtomicAdd imageAtomicAnd imageAtomicOr imageAtomicXor imageAtomicMin imageAtomicMax "
     "imageAtomicExchange",
     "uint(uimage#D image, ivec# texel, uint value); int(iimage#D image, ivec# texel, int value)",
     "Applies that operation to a texel with no other invocation in between, and gives the value "
     "from before. The format must be `r32ui` or `r32i`."},
    {"imageAtomicCompSwap",
     "uint(uimage#D image, ivec# texel, uint expected, uint value); int(iimage#D image, ivec# "
     "texel, int expected, int value)",
     "Writes a texel only if it has the expected value, and gives the value from before."},
    {"atomicAdd atomicAnd atomicOr atomicXor atomicMin atomicMax atomicExchange",
     "uint(inout uint memory, uint value); int(inout int memory, int value)",
     "Applies that operation to a `shared` or buffer variable with no other invocation in between, "
     "and gives the value from before."},
    {"atomicCompSwap",
     "uint(inout uint memory, uint expected, uint value); int(inout int memory, int expected, int "
     "value)",
     "Writes a variable only if it has the expected value, and gives the value from before."},
    {"atomicCounter", "uint(atomic_uint counter)", "A counter's value."},
    {"atomicCounterIncrement atomicCounterDecrement", "uint(atomic_uint counter)",
     "Steps a counter. Going up gives the value from before, and going down the value after."},
    {"atomicCounterAdd atomicCounterSubtract atomicCounterAnd atomicCounterOr atomicCounterXor "
     "atomicCounterMin atomicCounterMax atomicCounterExchange",
     "uint(atomic_uint counter, uint value)",
     "Applies that operation to a counter, and gives the value from before."},
    {"atomicCounterCompSwap", "uint(atomic_uint counter, uint expected, uint value)",
     "Writes a counter only if it has the expected value, and gives the value from before."},
    {"dFdx dFdy dFdxFine dFdyFine dFdxCoarse dFdyCoarse", "T(T x)",
     "How much a value changes to the next pixel along that axis. Undefined in a branch that "
     "neighbouring pixels do not share."},
    {"fwidth fwidthFine fwidthCoarse", "T(T x)",
     "`abs(dFdx(x)) + abs(dFdy(x))`: about how much a value changes across one pixel."},
    {"interpolateAtCentroid", "T(T varying)",
     "An input's value at a point that both the pixel and the triangle cover."},
    {"interpolateAtSample", "T(T varying, int index)",
     "An input's value at one of the pixel's samples."},
    {"interpolateAtOffset", "T(T varying, vec2 offset)",
     "An input's value at some fraction of a pixel from its middle."},
    {"noise1", "float(T x)", "Obsolete. Drivers give zero."},
    {"noise2", "vec2(T x)", "Obsolete. Drivers give zero."},
    {"noise3", "vec3(T x)", "Obsolete. Drivers give zero."},
    {"noise4", "vec4(T x)", "Obsolete. Drivers give zero."},
    {"EmitVertex", "void()",
     "Sends a geometry stage's outputs on as one vertex. They are undefined afterwards."},
    {"EndPrimitive", "void()", "Ends the strip, so that the next vertex starts another."},
    {"EmitStreamVertex EndStreamPrimitive", "void(int stream)",
     "As `EmitVertex` or `EndPrimitive`, for one stream."},
    {"barrier", "void()",
     "Waits for every invocation of the work group or patch. All of them must reach it."},
    {"memoryBarrier memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage "
     "memoryBarrierShared groupMemoryBarrier",
     "void()",
     "Makes others see this invocation's earlier writes to that memory before its later ones. It "
     "waits for no one."},
    {"anyInvocation allInvocations allInvocationsEqual", "bool(bool value)",
     "A vote among the invocations that run together."},
};

}  // namespace

std::span<const std::string_view> built_in_functions() {
    static const auto names = [] {
        std::vector<std::string_view> all;
        for (const BuiltInFunction& family : function_table) {
            for (const std::string_view name : split_words(family.names)) all.push_back(name);
        }
        return all;
    }();
    return names;
}

const BuiltInFunction* find_built_in_function(std::string_view name) {
    static const auto by_name = [] {
        std::map<std::string_view, const BuiltInFunction*> table;
        for (const BuiltInFunction& family : function_table) {
            for (const std::string_view each : split_words(family.names)) table[each] = &family;
        }
        return table;
    }();
    const auto found = by_name.find(name);
    return found != by_name.end() ? found->second : nullptr;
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
