#pragma once

#include <vector>

#include "compiler/syntax/value_type.h"
#include "editors/lsp/analysis.h"

namespace shaderpack::lsp {

struct VisibleName {
    Symbol symbol;
    Name::Role role;
    Location location;
};

/// What the code before a cursor declares and is still in scope, the nearest first. The statement
/// at the cursor may be half typed.
std::vector<VisibleName> visible_names(Analysis& analysis, const Cursor& cursor);

/// Of the expression whose member the cursor is at. The cursor must have a `file`.
ValueType type_before_dot(Analysis& analysis, const Cursor& cursor);

}  // namespace shaderpack::lsp
