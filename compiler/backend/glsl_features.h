#pragma once

#include <span>
#include <vector>

#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// A part of GLSL that came after 330, and that an extension offers to earlier versions.
struct GlslFeature {
    Symbol extension;
    int version;                ///< The first that has it without the extension.
    std::vector<Symbol> names;  ///< The functions, types and keywords that it adds.
};

/// The functions of extensions that have no vendor's suffix, such as `packFloat2x16`.
bool is_named_like_extension_function(Symbol function);

/// The feature that adds a name, if the stage has it neither by `version` nor by an extension.
const GlslFeature* missing_feature(Symbol name, const StageTree& tree, int version);

/// How an author gets it.
std::string how_to_get(const GlslFeature& feature);

}  // namespace shaderpack
