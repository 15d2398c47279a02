#pragma once

#include <span>
#include <string_view>

#include "compiler/backend/whole_compile.h"
#include "compiler/pack/pack.h"

namespace shaderpack {

inline constexpr std::size_t most_related_places = 4;

/// The help for a name that is declared twice because its file is.
inline constexpr std::string_view included_twice =
    "include the file once, or wrap it in an `#ifndef` guard";

/// An error of glslang's, at the token that it is about.
struct PlacedError {
    const CompilerError& error;
    Site site;
    const StageTree& tree;
    std::span<const StageTree> stages;  ///< Of its program; `tree` is one of them.
};

/// Adds help and related places to the diagnostic that words the error.
void advise(Diagnostic& diagnostic, const PlacedError& placed, const Pack& pack);

}  // namespace shaderpack
