#pragma once

#include "compiler/instrument/check_helpers.h"
#include "compiler/instrument/constants.h"
#include "compiler/instrument/value_checks.h"
#include "compiler/syntax/live_code.h"

namespace shaderpack {

/// What the checks of one stage's declarations share.
struct StageChecks {
    const StageTree& tree;
    std::size_t stage;
    Instrumenting what;
    const Growth* growth;  ///< For `Precision`.
    SyntaxStore& store;
    std::vector<CheckSite>& sites;
    TreeScope scope{tree};
    LiveCode live{tree};
    NeededConstants needed{tree};
    CheckHelpers helpers{explains()};

    bool explains() const { return what >= Instrumenting::Explain; }
};

/// Puts a check around each operation of one declaration that can go wrong, and lists them.
void check_sites(StageChecks& checks, std::uint32_t item, Edits& edits);

}  // namespace shaderpack
