#include "editors/lsp/abilities.h"

#include "compiler/source/text.h"

namespace shaderpack::lsp {

Abilities::Abilities(const Json& capabilities) {
    const auto at = [&](const std::string& path) {
        const Json::json_pointer pointer(path);
        return capabilities.is_object() && capabilities.contains(pointer) ? capabilities[pointer]
                                                                          : Json();
    };
    const auto of_text = [&](const char* path) { return at(std::string("/textDocument/") + path); };
    markdown_hover = contains(of_text("hover/contentFormat"), "markdown");
    markdown_completion =
        contains(of_text("completion/completionItem/documentationFormat"), "markdown");
    markdown_signature =
        contains(of_text("signatureHelp/signatureInformation/documentationFormat"), "markdown");
    parameter_offsets =
        of_text("signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport") ==
        true;
    related_places = of_text("publishDiagnostics/relatedInformation") == true;
    dimming = contains(of_text("publishDiagnostics/tagSupport/valueSet"), 1);
    code_actions = of_text("codeAction").is_null() ||
                   of_text("codeAction/codeActionLiteralSupport").is_object();
    nested_symbols = of_text("documentSymbol/hierarchicalDocumentSymbolSupport") == true;
    prepare_rename = of_text("rename/prepareSupport") == true;
    versioned_edits = at("/workspace/workspaceEdit/documentChanges") == true;
    file_renames =
        versioned_edits && contains(at("/workspace/workspaceEdit/resourceOperations"), "rename");
}

Json markup(const std::string& markdown, bool is_understood) {
    if (is_understood) return {{"kind", "markdown"}, {"value", markdown}};
    std::string text;
    std::string_view fence;
    for (const std::string_view line : split(markdown, '\n')) {
        if (fence.empty() ? line.starts_with("```") : line == fence) {
            fence = fence.empty() ? line.substr(0, line.find_first_not_of('`')) : "";
            continue;
        }
        for (std::size_t at = 0; at < line.size(); ++at) {
            if (fence.empty() && line[at] == '`') continue;
            if (fence.empty() && line[at] == '\\' && at + 1 < line.size()) ++at;
            text += line[at];
        }
        text += '\n';
    }
    return {{"kind", "plaintext"}, {"value", trim(text)}};
}

}  // namespace shaderpack::lsp
