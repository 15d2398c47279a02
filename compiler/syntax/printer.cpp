#include "compiler/syntax/printer.h"

#include <fmt/core.h>

#include "compiler/preprocess/scanner.h"

namespace shaderpack {
namespace {

bool ends_operand(Symbol token) {
    if (token.kind() == SymbolKind::Keyword) return token == "true"_k || token == "false"_k;
    return token.kind() != SymbolKind::Punctuation || token == ")"_k || token == "]"_k ||
           token == "++"_k || token == "--"_k;
}

bool wants_space(Symbol before_left, Symbol left, Symbol right) {
    if (could_join(left, right) && !(left == "."_k && right.is_word())) return true;
    if (right == ","_k || right == ";"_k || right == ")"_k || right == "]"_k || right == "."_k)
        return false;
    if (left == "("_k || left == "["_k || left == "."_k || left == "!"_k || left == "~"_k)
        return false;
    if (right == "("_k || right == "["_k || right == "++"_k || right == "--"_k)
        return !ends_operand(left);
    const bool is_sign = left == "-"_k || left == "+"_k || left == "++"_k || left == "--"_k;
    return !is_sign || ends_operand(before_left);
}

}  // namespace

std::string print_header(const StageTree& tree) {
    std::string text = fmt::format("#version {}{}{}\n", tree.version, tree.profile ? " " : "",
                                   tree.profile.text());
    for (const Extension& extension : tree.extensions) {
        text +=
            fmt::format("#extension {} : {}\n", extension.name.text(), extension.behaviour.text());
    }
    return text;
}

bool is_bare_decimal(Symbol token) {
    return token.kind() == SymbolKind::Float && !token.text().ends_with('f') &&
           !token.text().ends_with('F');
}

void print_token(Symbol token, bool is_reprinted, std::string& text) {
    text += token.text();
    if (is_reprinted && is_bare_decimal(token)) text += 'f';
}

void print_tokens(std::span<const Symbol> tokens, std::string& text, bool is_reprinted) {
    std::size_t indent = 0;
    int brackets = 0;
    bool starts_line = true;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Symbol token = tokens[at];
        if (token == "}"_k && indent > 0) --indent;
        if (starts_line) {
            text.append(indent, '\t');
        } else if (wants_space(at > 1 ? tokens[at - 2] : ";"_k, tokens[at - 1], token)) {
            text += ' ';
        }
        print_token(token, is_reprinted, text);
        if (token == "{"_k) ++indent;
        brackets += (token == "("_k ? 1 : 0) - (token == ")"_k ? 1 : 0);

        const Symbol next = at + 1 < tokens.size() ? tokens[at + 1] : Symbol();
        const bool continues = next == ";"_k || next == ","_k || next == "else"_k;
        starts_line =
            token == "{"_k || (token == ";"_k && brackets == 0) || (token == "}"_k && !continues);
        if (starts_line) text += '\n';
    }
}

std::string print_glsl(const StageTree& tree) {
    std::string text = print_header(tree);
    for (const Item& item : tree.items) print_tokens(item->tokens, text, tree.is_reprinted);
    return text;
}

}  // namespace shaderpack
