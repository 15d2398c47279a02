#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editors/lsp/abilities.h"
#include "editors/lsp/active_code.h"
#include "editors/lsp/analysis.h"
#include "editors/lsp/protocol.h"

namespace shaderpack::lsp {

/// What an editor shows on some text: a finding, or an inactive branch.
struct Mark {
    enum class Level : std::uint8_t { Error = 1, Warning, Information, Hint };

    Range range;
    Level level = Level::Error;
    std::string rule;
    std::string message;
    bool has_fix = false;
    std::vector<std::pair<std::string, Span>> related;
    std::vector<std::string> programs;
    std::vector<std::string> dimensions;
    bool is_dimmed = false;
    bool is_provisional = false;  ///< It is not from a full check, and lasts until the next edit.
};

using Marks = std::vector<Mark>;
using UriOf = std::function<std::string(const std::string& path)>;

/// At the start of the file if the finding has no place in one.
Mark mark_of(const Finding& finding, Texts& texts);

/// The file's inactive branches, or a hint that the profile does not compile it at all.
Marks inactive_marks(Analysis& analysis, const ActiveCode& active, const std::string& path);

/// Moves marks with their lines, and drops those on the lines that changed.
void follow_change(Marks& marks, const LineChange& change);

/// Lets a quick check of one program overrule the errors that it showed before, and add its own.
/// All else stays until the next full check, so that nothing flickers. `stage` may be null.
void merge_quick_marks(Marks& marks, Marks fresh, const Plan& plan, const StageUse* stage);

Json diagnostic_of(const Mark& mark, const Abilities& abilities, const UriOf& uri_of);

}  // namespace shaderpack::lsp
