#pragma once

#include <algorithm>
#include <string>

#include "compiler/source/embedded.h"

namespace shaderpack {

/// The .glsl files of this folder.
std::span<const EmbeddedFile> renderer_glsl();

inline std::string renderer_glsl_named(std::string_view name) {
    return std::string(std::ranges::find(renderer_glsl(), name, &EmbeddedFile::name)->text);
}

}  // namespace shaderpack
