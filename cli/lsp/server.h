#pragma once

#include <iosfwd>

#include "cli/pack_arguments.h"

namespace shaderpack::lsp {

/// Serves one editor until it says `exit` or the input ends. Returns whether it asked to shut down
/// first. `arguments` hold where the editor's own settings are silent.
bool serve(std::istream& in, std::ostream& out, const PackArguments& arguments);

}  // namespace shaderpack::lsp
