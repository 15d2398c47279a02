#include "compiler/preprocess/macro_definition.h"

#include <utility>

#include "compiler/preprocess/scanner.h"

namespace shaderpack {
namespace {

/// Reads from after the `(` to after the `)`.
bool read_parameters(std::span<const Token>& tokens, Macro& macro) {
    const auto take = [&] {
        if (tokens.empty()) return Symbol();
        return std::exchange(tokens, tokens.subspan(1)).front().symbol;
    };
    macro.form = Macro::Form::Function;
    Symbol next = take();
    if (next == ")"_k) return true;
    for (;; next = take()) {
        if (!next.is_word() && next != "..."_k) return false;
        macro.parameters.push_back(next.is_word() ? next : "__VA_ARGS__"_k);
        if (next.is_word()) next = take();
        if (next == "..."_k) {
            macro.form = Macro::Form::Variadic;
            return take() == ")"_k;
        }
        if (next != ","_k) return next == ")"_k;
    }
}

}  // namespace

std::optional<Macro> read_macro_definition(std::span<const Token> tokens) {
    if (tokens.empty() || !tokens[0].symbol.is_word() || tokens[0].symbol == "defined"_k) return {};
    Macro macro{tokens[0].symbol, tokens[0].location};
    tokens = tokens.subspan(1);
    if (!tokens.empty() && tokens[0].symbol == "("_k && !tokens[0].space_before) {
        tokens = tokens.subspan(1);
        if (!read_parameters(tokens, macro)) return {};
    }
    macro.body.assign(tokens.begin(), tokens.end());
    if (!tokens.empty()) macro.body[0].space_before = false;
    for (const Token& token : tokens) macro.pastes |= token.symbol == "##"_k;
    return macro;
}

Macro make_macro(Symbol name, std::string_view body, Location location) {
    return {.name = name, .location = location, .body = scan_fragment(body, location)};
}

}  // namespace shaderpack
