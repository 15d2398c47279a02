#pragma once

#include <span>
#include <string_view>

#include "compiler/backend/whole_compile.h"
#include "compiler/pack/pack_outline.h"

namespace shaderpack {

inline constexpr std::size_t most_related_places = 4;

/// An error of glslang's, at the token that it is about.
struct PlacedError {
    const CompilerError& error;
    Site site;
    const StageTree& tree;
    std::span<const StageTree> stages;  ///< Of its program; `tree` is one of them.
};

/// What advising found out about an error's cause.
enum class Cause : std::uint8_t { Other, FileIncludedTwice };

/// Adds help and related places to the diagnostic that words the error.
Cause advise(Diagnostic& diagnostic, const PlacedError& placed, const PackOutline& pack);

}  // namespace shaderpack
