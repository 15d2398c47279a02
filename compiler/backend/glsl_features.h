#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// A part of GLSL that came after 330, and that an extension offers to earlier versions.
struct GlslFeature {
    /// How much of the extension glslang knows at version 330.
    enum class InGlslang : std::uint8_t { All, NotTheNames, Little };

    Symbol extension;
    int version;  ///< The first that has it without the extension.
    InGlslang in_glslang;
    std::vector<Symbol> names;  ///< The functions, types and keywords that it adds.
};

std::span<const GlslFeature> glsl_features();

bool enables(const StageTree& tree, Symbol extension);

/// As `is_built_in_function`, but quick enough to ask of every call.
bool is_named_like_built_in(Symbol function);

/// Null if GLSL 330 has the name, or no version does.
const GlslFeature* feature_that_adds(Symbol name);

}  // namespace shaderpack
