#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace shaderpack {

/// Code that some drivers accept and others refuse. docs/targets.md has an example of each.
enum class Construct : std::uint8_t {
    AmbiguousCall,
    BuiltInRedefinition,
    CompatibilityProfile,
    ComputeBias,
    DeepWorkGroup,
    DoubleUnderscore,
    EmptyLastCase,
    ImageParameter,
    LateLayout,
    LegacyLookup,
    LocalPrototype,
    LooseInterface,
    LooseOverload,
    ReservedWord,
    ReturnConversion,
    SamplerChoice,
    SamplerIndex,
    SuffixWithoutPoint,
    VariableConstant,
    VariableOffset,
    VectorLogic,
};

/// By the name that a target's file gives it.
std::optional<Construct> find_construct(std::string_view name);

struct Constructs {
    std::uint64_t bits = 0;

    bool has(Construct construct) const { return (bits >> static_cast<int>(construct) & 1) != 0; }
    void add(Construct construct) { bits |= std::uint64_t{1} << static_cast<int>(construct); }
};

}  // namespace shaderpack
