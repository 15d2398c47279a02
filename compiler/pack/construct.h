#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace shaderpack {

/// Code that some drivers accept and others refuse. docs/targets.md has an example of each.
enum class Construct : std::uint8_t {
    AmbiguousCall,
    BroadShader5,
    BuiltInRedefinition,
    CKeyword,
    CompatibilityProfile,
    ComputeBias,
    DeepWorkGroup,
    DoubleUnderscore,
    EmptyLastCase,
    FoldedSize,
    ImageParameter,
    IntegerOverload,
    LateFlat,
    LateLayout,
    LateTexture2D,
    LegacyLookup,
    LegacyStorage,
    LocalPrototype,
    LooseInterface,
    LooseOverload,
    MatrixAsScalar,
    MatrixOutput,
    MemberAtomic,
    MixedSwizzle,
    OutputConversion,
    ReservedWord,
    ReturnConversion,
    SamplerChoice,
    SamplerIndex,
    ScalarComparison,
    SixteenBitName,
    StrayQualifier,
    SubgroupCount,
    SuffixWithoutPoint,
    UnsignedCase,
    UnsignedElement,
    VariableBroadcast,
    VariableConstant,
    VariableOffset,
    VectorLength,
    VectorLogic,
    // No target names these three. An extension allows them, and glslang does not know that.
    EarlyBinding,
    EarlyNestedArray,
    SamplerVariable,
};

/// By the name that a target's file gives it.
std::optional<Construct> find_construct(std::string_view name);

struct Constructs {
    std::uint64_t bits = 0;

    bool has(Construct construct) const { return (bits >> static_cast<int>(construct) & 1) != 0; }
    void set(Construct construct, bool is_in = true) {
        const std::uint64_t bit = std::uint64_t{1} << static_cast<int>(construct);
        bits = is_in ? bits | bit : bits & ~bit;
    }
};

}  // namespace shaderpack
