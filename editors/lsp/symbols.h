#pragma once

#include "editors/lsp/analysis.h"
#include "editors/lsp/marks.h"

namespace shaderpack::lsp {

/// What a file declares, in any branch. Unless `nested`, it is one flat list.
Json document_symbols(Analysis& analysis, const std::string& path, bool nested,
                      const UriOf& uri_of);

/// Adds those of the whole pack whose names have the query's letters in order, in any case.
void add_workspace_symbols(Analysis& analysis, std::string_view query, const UriOf& uri_of,
                           Json& list);

}  // namespace shaderpack::lsp
