#pragma once

#include <string>
#include <string_view>

#include "compiler/pack/sampler_table.h"

namespace shaderpack::lsp {

/// A sentence or two on one of the loader's uniforms, attributes or directives, or on a variable of
/// GLSL's; empty for any other name.
std::string_view meaning_of(std::string_view name);
std::string meaning_of(const BuiltinSampler& sampler);

}  // namespace shaderpack::lsp
