#pragma once

#include <vector>

#include "editors/lsp/analysis.h"

namespace shaderpack::lsp {

struct VisibleName {
    Symbol symbol;
    Name::Role role;
    Location location;
};

/// What the code before a cursor declares and is still in scope, the nearest first, with the
/// members of its structs and blocks. The statement at the cursor may be half typed.
std::vector<VisibleName> visible_names(Analysis& analysis, const Cursor& cursor);

}  // namespace shaderpack::lsp
