#include "editors/lsp/referent.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack::lsp {

Referent::Referent(Analysis& analysis, const Cursor& cursor) : name(cursor.word) {
    if (name.empty() || is_digit(name[0])) return;
    const bool in_glsl = cursor.kind == FileKind::Glsl;
    const Subject subject = in_glsl ? Subject::Name : subject_after(cursor.before(), cursor.kind);
    is_code = !in_glsl && subject != Subject::Nothing;
    if (subject != Subject::Name) {
        mentions = find_mentions(analysis, subject, name);
        return;
    }
    const Symbol symbol = Symbol::intern(name);
    if (symbol.kind() != SymbolKind::Identifier) return;
    const auto occurrences = find_occurrences(analysis, symbol);
    if (cursor.file != nullptr) {
        const auto here = occurrences.find(cursor.location_of(name));
        is_code = here != occurrences.end();
        if (is_code) meaning = here->second;
    }
    if (!meaning.is_local) option = analysis.pack.options.find(name);
    if (option != nullptr) {
        meaning.definitions.insert(option->declarations.begin(), option->declarations.end());
    } else if (!in_glsl) {
        meaning.is_uniform = true;
    }
    // Built-ins and the loader's macros have no definition, and are the same everywhere.
    const auto is_undefined = [](const Meaning& of) {
        return !of.is_local && of.definitions.empty();
    };
    for (const auto& [place, other] : occurrences) {
        if (meaning.overlaps(other) || (is_code && is_undefined(meaning) && is_undefined(other)))
            places.push_back(place);
    }
    if (option != nullptr || meaning.is_uniform || is_undefined(meaning))
        mentions = find_mentions(analysis, Subject::Name, name);
    // Any other word there is part of a key, a path or a block's name.
    const bool is_custom = std::any_of(mentions.begin(), mentions.end(),
                                       [](const Mention& each) { return each.is_definition; });
    if (option == nullptr && !is_custom && !(meaning.is_uniform && !places.empty()))
        mentions.clear();
}

}  // namespace shaderpack::lsp
