#include "compiler/syntax/syntax_error.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// For a token that cannot be GLSL anywhere.
std::optional<Diagnostic> describe_stray(Symbol token) {
    const std::string_view text = token.text();
    if (token == "#"_k || token == "##"_k) {
        return error(Rule::SyntaxError, {},
                     "`#` can only start a directive, at the start of a line");
    }
    if (token.kind() != SymbolKind::Other) return std::nullopt;
    if (std::any_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; })) {
        return error(Rule::InvalidCharacter, {},
                     Message("`{}` has a character that is not ASCII", text),
                     "outside comments GLSL takes only ASCII; this may be a no-break space or a "
                     "pasted dash or quote");
    }
    if (is_digit(text[0]) || text[0] == '.') {
        return error(Rule::SyntaxError, {}, Message("`{}` is not a number", text));
    }
    return error(
        Rule::InvalidCharacter, {}, Message("`{}` cannot appear in GLSL", text.substr(0, 1)),
        text == "\\" ? "to continue a line, the `\\` must be its very last character" : "");
}

bool is_made_by_joining(const Token& token, const SourceMap& sources) {
    if (!token.location || token.symbol.kind() != SymbolKind::Punctuation ||
        token.symbol.text().size() < 2)
        return false;
    const SourceFile& file = sources.file_at(token.location);
    return !file.text()
                .substr(token.location.offset - file.start().offset)
                .starts_with(token.symbol.text());
}

}  // namespace

Diagnostic describe_syntax_error(const Item& item, const Preprocessed& stage, Keywords keywords,
                                 const SourceMap& sources) {
    const SyntaxError& problem = *item->error;
    const bool at_end = item.first_token + problem.token >= stage.tokens.size();
    std::uint32_t index = item.first_token + problem.token - (at_end ? 1 : 0);
    const Token& found = stage.tokens[index];
    const bool lacks_closer =
        problem.expected == "`;`" || problem.expected == "`)`" || problem.expected == "`]`";

    Diagnostic diagnostic = error(Rule::SyntaxError, {}, Message("expected {}", problem.expected));
    if (const auto stray = describe_stray(found.symbol)) {
        diagnostic = *stray;
    } else if (at_end) {
        diagnostic.message += " after this, but the stage ends";
    } else if (lacks_closer && found.starts_line) {
        diagnostic.message += " after this";
        --index;
    } else if (!has_text(problem.expected, " this")) {
        diagnostic.message += Message(", found `{}`", found.symbol.text());
        const Symbol before = index > 0 ? stage.tokens[index - 1].symbol : Symbol();
        if (before.kind() == SymbolKind::Qualifier && is_name(before, keywords)) {
            diagnostic.help = fmt::format(
                "Iris reads `{}` as a name under this `#version`; raise it to {} or later",
                before.text(), is_name(before, Keywords::Before400) ? 400 : 130);
        } else if (found.symbol.is_word() && found.symbol.kind() != SymbolKind::Identifier &&
                   problem.expected == "a name") {
            diagnostic.help =
                fmt::format("`{}` is a keyword in this version of GLSL; choose another name",
                            found.symbol.text());
        }
    }
    for (const std::uint32_t near : {index, index - (index > 0 ? 1 : 0)}) {
        if (!is_made_by_joining(stage.tokens[near], sources)) continue;
        diagnostic.help = fmt::format(
            "a macro's sign joins the one before it into `{}`; put a space between them",
            stage.tokens[near].symbol.text());
    }
    point_at_token(diagnostic, index, stage, sources);
    const Token& blamed = stage.tokens[index];
    if (index > 0 && stage.tokens[index - 1].expansion != 0 && blamed.expansion == 0 &&
        diagnostic.help.empty()) {
        diagnostic.help =
            fmt::format("the macro `{}` before it ends in `{}`",
                        stage.expansions[stage.tokens[index - 1].expansion - 1].macro.text(),
                        stage.tokens[index - 1].symbol.text());
    }
    if (blamed.symbol == ";"_k && blamed.expansion != 0 && text_at(diagnostic.place) == ";") {
        diagnostic.help = "a `#define` takes no `;`, which would become part of its value";
        diagnostic.offer("remove the `;`", {remove_word(diagnostic.place)}, Safety::Safe);
    } else if (problem.expected == "`;`" && &blamed != &found && blamed.expansion == 0) {
        diagnostic.offer("add `;`", {insert_after(diagnostic.place, ";")}, Safety::Unsafe);
    }
    return diagnostic;
}

}  // namespace shaderpack
