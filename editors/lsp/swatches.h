#pragma once

#include "editors/lsp/analysis.h"
#include "editors/lsp/protocol.h"

namespace shaderpack::lsp {

/// The `vec3` and `vec4` constants of a file that are colours, going by their numbers and by the
/// names in their statement. Those that are divided by 255 count too.
Json find_swatches(Analysis& analysis, const std::string& path);

/// How to write a colour in place of the swatch at `range`.
Json present_color(Analysis& analysis, const std::string& path, Range range, const Json& color);

}  // namespace shaderpack::lsp
