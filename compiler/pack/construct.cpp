#include "compiler/pack/construct.h"

#include <algorithm>

namespace shaderpack {
namespace {

/// In the order of `Construct`.
constexpr std::string_view construct_names[] = {"ambiguous-call",
                                                "broad-shader5",
                                                "built-in-redefinition",
                                                "c-keyword",
                                                "compatibility-profile",
                                                "compute-bias",
                                                "deep-work-group",
                                                "double-underscore",
                                                "empty-last-case",
                                                "folded-size",
                                                "image-parameter",
                                                "integer-overload",
                                                "late-flat",
                                                "late-layout",
                                                "late-texture2d",
                                                "legacy-lookup",
                                                "legacy-storage",
                                                "local-prototype",
                                                "loose-interface",
                                                "loose-overload",
                                                "matrix-as-scalar",
                                                "matrix-output",
                                                "member-atomic",
                                                "mixed-swizzle",
                                                "output-conversion",
                                                "reserved-word",
                                                "return-conversion",
                                                "sampler-choice",
                                                "sampler-index",
                                                "scalar-comparison",
                                                "sixteen-bit-name",
                                                "stray-qualifier",
                                                "subgroup-count",
                                                "suffix-without-point",
                                                "unsigned-case",
                                                "unsigned-element",
                                                "variable-broadcast",
                                                "variable-constant",
                                                "variable-offset",
                                                "vector-length",
                                                "vector-logic"};

}  // namespace

std::optional<Construct> find_construct(std::string_view name) {
    const auto* found = std::ranges::find(construct_names, name);
    if (found == std::end(construct_names)) return std::nullopt;
    return static_cast<Construct>(found - std::begin(construct_names));
}

}  // namespace shaderpack
