#pragma once

#include "compiler/backend/proofs.h"
#include "editors/lsp/analysis.h"
#include "editors/lsp/marks.h"

namespace shaderpack::lsp {

struct TextEdit {
    Span span;
    std::string text;
};

struct CodeAction {
    std::string title;
    const char* kind;
    const Mark* mark;  ///< That it mends; null if it is for many.
    bool is_safe;
    std::vector<TextEdit> edits;
};

/// The fixes of the marks on some lines. Each is tried first, as by `check --fix`. `proofs` must
/// outlive the analysis.
std::vector<CodeAction> quick_fixes(Analysis& analysis, ProofLog& proofs, const Marks& marks,
                                    const std::string& path, Range range);

/// What `check --fix` would do to the pack; empty if nothing.
std::vector<CodeAction> all_safe_fixes(Analysis& analysis);

}  // namespace shaderpack::lsp
