#pragma once

#include "editors/lsp/marks.h"

namespace shaderpack::lsp {

/// The code actions for the marks on some lines. Each is tried first, and left out if it would add
/// an error. `proofs` must outlive the analysis.
Json quick_fixes(Analysis& analysis, ProofLog& proofs, const Marks& marks, const std::string& path,
                 Range range, const UriOf& uri_of);

}  // namespace shaderpack::lsp
