#include "editors/lsp/quick_fixes.h"

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack::lsp {

namespace {

Json code_action(const Fix& fix, const Mark& mark, Texts& texts, const UriOf& uri_of) {
    Json changes;
    for (const auto& [place, text] : fix.edits) {
        if (const std::optional<Span> span = texts.span_of(place))
            changes[uri_of(span->file)].push_back({{"range", span->range}, {"newText", text}});
    }
    return {{"title", fmt::format("Change to `{}`{}", printable(fix.edits[0].text),
                                  fix.edits.size() > 1 ? " everywhere" : "")},
            {"kind", "quickfix"},
            {"diagnostics", Json::array({diagnostic_of(mark, uri_of)})},
            {"isPreferred", true},
            {"edit", {{"changes", changes}}}};
}

}  // namespace

Json quick_fixes(Analysis& analysis, ProofLog& proofs, const Marks& marks, const std::string& path,
                 Range range, const UriOf& uri_of) {
    Json actions = Json::array();
    for (const Mark& mark : marks) {
        if (!mark.has_fix || mark.range.end.line < range.start.line ||
            mark.range.start.line > range.end.line)
            continue;
        // A mark can be from an earlier text, so its edits are found anew.
        if (!analysis.fixes)
            analysis.fixes.emplace(analysis.pack.files, analysis.revision->request,
                                   CheckHooks{.proofs = &proofs});
        for (const Finding& finding : analysis.fixes->findings()) {
            if (!finding.fix || finding.place.file != path) continue;
            const Mark now = mark_of(finding, analysis.texts);
            if (now.rule == mark.rule && now.range == mark.range &&
                analysis.fixes->objection_to(std::array{&finding}).empty()) {
                actions.push_back(code_action(finding.fix, mark, analysis.texts, uri_of));
                break;
            }
        }
    }
    return actions;
}

}  // namespace shaderpack::lsp
