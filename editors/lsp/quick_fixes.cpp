#include "editors/lsp/quick_fixes.h"

#include <array>

#include "compiler/source/text.h"
#include "validator/mend.h"

namespace shaderpack::lsp {
namespace {

TextEdit text_edit(Texts& texts, const std::string& path, std::size_t offset, std::size_t bytes,
                   std::string text) {
    const Text& file = texts.get(path);
    return {{path, file.index.range_of(file.source.text().substr(offset, bytes))}, std::move(text)};
}

}  // namespace

std::vector<CodeAction> quick_fixes(Analysis& analysis, ProofLog& proofs, const Marks& marks,
                                    const std::string& path, Range range) {
    std::vector<CodeAction> actions;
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
            if (now.rule != mark.rule || now.range != mark.range ||
                !analysis.fixes->objection_to(std::array{&finding}).empty())
                continue;
            CodeAction action{
                to_upper(finding.fix.title.substr(0, 1)) + printable(finding.fix.title.substr(1)),
                "quickfix", &mark, finding.fix.safety == Safety::Safe};
            for (const auto& [place, text] : finding.fix.edits)
                action.edits.push_back(
                    text_edit(analysis.texts, place.file, place.offset, place.bytes, text));
            // A byte-order mark is no part of an editor's text.
            const TextEdit& first = action.edits[0];
            if (!first.text.empty() || first.span.range.start != first.span.range.end)
                actions.push_back(std::move(action));
            break;
        }
    }
    return actions;
}

std::vector<CodeAction> all_safe_fixes(Analysis& analysis) {
    const Mending mending(analysis.pack.files, analysis.revision->request, {}, {});
    CodeAction action{"Apply every safe fix in the pack", "source.fixAll", nullptr, true};
    for (const std::string& path : mending.news().files) {
        const std::string_view before = analysis.texts.get(path).source.text();
        const std::string after = mending.mended_files().read(path);
        // The editor would have to guess at bytes that are not UTF-8.
        if (find_invalid_utf8(after)) continue;
        const std::size_t skipped = after.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
        action.edits.push_back(
            text_edit(analysis.texts, path, 0, before.size(), after.substr(skipped)));
    }
    return action.edits.empty() ? std::vector<CodeAction>() : std::vector{action};
}

}  // namespace shaderpack::lsp
