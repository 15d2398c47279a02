#pragma once

#include <vector>

#include "editors/lsp/analysis.h"

namespace shaderpack::lsp {

/// On an `#include` line, that is the file.
std::vector<Span> find_definitions(Analysis& analysis, const Cursor& cursor);

std::vector<Span> find_references(Analysis& analysis, const Cursor& cursor, bool with_definitions);

}  // namespace shaderpack::lsp
