#pragma once

#include <iosfwd>

#include "validator/request.h"

namespace shaderpack::lsp {

/// Serves one editor until it says `exit` or the input ends. Returns whether it asked to shut down
/// first. `request` holds where the editor's own settings are silent.
bool serve(std::istream& in, std::ostream& out, const Request& request);

}  // namespace shaderpack::lsp
