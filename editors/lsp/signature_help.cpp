#include "editors/lsp/signature_help.h"

#include <algorithm>

#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/signatures.h"
#include "compiler/syntax/written_code.h"

namespace shaderpack::lsp {
namespace {

struct OpenCall {
    Symbol callee;
    std::size_t argument = 0;
};

/// The calls that are open at a place, innermost first.
std::vector<OpenCall> calls_open_at(const LexedFile& file, Location place) {
    std::vector<OpenCall> calls;
    OpenCall call;
    auto at = std::ranges::lower_bound(file.tokens, place, {}, &Token::location);
    for (int depth = 0; at != file.tokens.begin();) {
        const Symbol token = (--at)->symbol;
        if (token == ";"_k || token == "{"_k || token == "}"_k) break;
        if (token == ")"_k || token == "]"_k) ++depth;
        if (token == ","_k && depth == 0) ++call.argument;
        if ((token != "("_k && token != "["_k) || depth-- > 0) continue;
        if (token == "("_k && at != file.tokens.begin()) call.callee = std::prev(at)->symbol;
        calls.push_back(std::exchange(call, {}));
        depth = 0;
    }
    return calls;
}

std::vector<CallForm> own_forms(Analysis& analysis, const Cursor& cursor, Symbol name) {
    std::vector<CallForm> forms;
    const auto add = [&](CallForm form) {
        if (std::ranges::count(forms, form.parameter_types(), &CallForm::parameter_types) == 0)
            forms.push_back(std::move(form));
    };
    for (const GraphFile& file : analysis.pack.graph.files()) {
        if (!file.lexed || std::ranges::count(file.lexed->tokens, name, &Token::symbol) == 0 ||
            !analysis.stages.meet(file, *cursor.file))
            continue;
        for (const Item& item : analysis.stages.as_written(file).items) {
            if (item->function == name && !item->error) add(signature_of(*item.syntax));
        }
        for (const Macro& macro : file.lexed->macros) {
            if (macro.name != name || macro.form == Macro::Form::Object) continue;
            CallForm form{"#define"};
            for (const Symbol parameter : macro.parameters)
                form.parameters.push_back(
                    {std::string(parameter.text()), std::string(parameter.text())});
            add(std::move(form));
        }
    }
    // As written, a function whose braces are under conditions does not parse.
    const StageUse* stage =
        forms.empty() && !is_built_in_function(Symbol::intern(core_name(name.text())))
            ? analysis.stage_at(cursor)
            : nullptr;
    for (const Item& item : stage != nullptr ? std::span(analysis.stages.tree_of(*stage).items)
                                             : std::span<const Item>()) {
        if (item->function == name && !item->error) add(signature_of(*item.syntax));
    }
    return forms;
}

Json signature_json(const CallForm& form, std::string_view name, std::string_view meaning,
                    const Abilities& abilities) {
    const std::string label = form.text(name);
    Json json = {{"label", label}, {"parameters", Json::array()}};
    std::size_t start = label.find('(') + 1;
    for (const CallForm::Parameter& parameter : form.parameters) {
        const std::size_t end = start + parameter.text.size();
        json["parameters"].push_back(
            {{"label",
              abilities.parameter_offsets ? Json::array({start, end}) : Json(parameter.text)}});
        start = end + 2;
    }
    if (!meaning.empty())
        json["documentation"] = markup(std::string(meaning), abilities.markdown_signature);
    return json;
}

}  // namespace

std::string_view core_name(std::string_view name) {
    const Symbol core = Symbol::intern(core_lookup_name(name));
    return (name.starts_with("tex") && is_built_in_function(core)) ? core.text() : name;
}

Json signature_help(Analysis& analysis, const Cursor& cursor, const Abilities& abilities) {
    if (cursor.file == nullptr || !cursor.file->lexed) return nullptr;
    for (const auto& [callee, argument] :
         calls_open_at(*cursor.file->lexed, cursor.location_of(cursor.line) + cursor.column)) {
        if (callee.kind() != SymbolKind::Identifier) continue;
        std::vector<CallForm> forms = own_forms(analysis, cursor, callee);
        const std::size_t own = forms.size();
        const std::string_view core = core_name(callee.text());
        std::ranges::move(built_in_forms(core), std::back_inserter(forms));
        if (forms.empty()) continue;
        Json signatures = Json::array();
        for (std::size_t i = 0; i < forms.size(); ++i)
            signatures.push_back(
                signature_json(forms[i], callee.text(),
                               i < own ? "" : find_built_in_function(core)->meaning, abilities));
        const auto fitting = std::ranges::find_if(forms, [given = argument](const CallForm& form) {
            return form.parameters.size() > given;
        });
        return {{"signatures", signatures},
                {"activeSignature", fitting == forms.end() ? 0 : fitting - forms.begin()},
                {"activeParameter", argument}};
    }
    return nullptr;
}

}  // namespace shaderpack::lsp
