#include "compiler/pack/construct.h"

#include <algorithm>

namespace shaderpack {
namespace {

/// In the order of `Construct`.
constexpr std::string_view construct_names[] = {
    "ambiguous-call",  "built-in-redefinition", "compatibility-profile", "compute-bias",
    "deep-work-group", "double-underscore",     "empty-last-case",       "image-parameter",
    "late-layout",     "legacy-lookup",         "local-prototype",       "loose-interface",
    "loose-overload",  "reserved-word",         "return-conversion",     "sampler-choice",
    "sampler-index",   "suffix-without-point",  "variable-constant",     "variable-offset",
    "vector-logic"};

}  // namespace

std::optional<Construct> find_construct(std::string_view name) {
    const auto* found = std::ranges::find(construct_names, name);
    if (found == std::end(construct_names)) return std::nullopt;
    return static_cast<Construct>(found - std::begin(construct_names));
}

}  // namespace shaderpack
