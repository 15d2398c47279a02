#include "compiler/preprocess/scanner.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool continues_word(char c, Dialect dialect) {
    if (is_word_character(c) || c == '$') return true;
    const auto byte = static_cast<unsigned char>(c);
    if (dialect == Dialect::Glsl) return byte >= 0x80;
    return c == '\\' || is_latin1_letter(c) || (byte >= 0x80 && byte < 0xA0);
}

std::size_t word_end(std::string_view text, std::size_t at, Dialect dialect) {
    while (at < text.size() && continues_word(text[at], dialect)) ++at;
    return at;
}

std::size_t number_length(std::string_view text, Dialect dialect) {
    std::size_t at = 0;
    const auto take = [&](char lower, char upper) {
        const bool matches = at < text.size() && (text[at] == lower || text[at] == upper);
        at += matches ? 1 : 0;
        return matches;
    };
    const auto take_digits = [&] {
        while (at < text.size() && is_digit(text[at])) ++at;
    };
    take_digits();
    if (take('.', '.')) take_digits();
    if (take('e', 'E')) take('+', '-');
    return word_end(text, at, dialect);
}

std::size_t sign_length(std::string_view text) {
    const char first = text[0];
    const char second = text.size() > 1 ? text[1] : ' ';
    if (second == '=') return contains(std::string_view("+-*/%&|^<>=!"), first) ? 2 : 1;
    if (second != first) return 1;
    if (first == '<' || first == '>') return text.size() > 2 && text[2] == '=' ? 3 : 2;
    if (first == '.') return text.starts_with("...") ? 3 : 1;
    return contains(std::string_view("+-&|^#"), first) ? 2 : 1;
}

}  // namespace

bool is_latin1_letter(char character) {
    const auto c = static_cast<unsigned char>(character);
    if (c >= 0xC0) return c != 0xD7 && c != 0xF7;
    return (c >= 0xA2 && c <= 0xA5) || c == 0xAA || c == 0xB5 || c == 0xBA;
}

std::size_t token_length(std::string_view text, Dialect dialect) {
    const char first = text[0];
    if (is_digit(first) || (first == '.' && text.size() > 1 && is_digit(text[1]))) {
        return number_length(text, dialect);
    }
    if (continues_word(first, dialect)) return word_end(text, 1, dialect);
    if (first == '"' || first == '\'') return std::min(text.find(first, 1), text.size() - 1) + 1;
    return sign_length(text);
}

std::vector<Token> scan_fragment(std::string_view text, Location location) {
    std::vector<Token> tokens;
    bool space = false;
    while (!text.empty()) {
        const bool blank = is_blank(text[0]);
        const std::size_t length = blank ? 1 : token_length(text, Dialect::Glsl);
        if (!blank) tokens.push_back({Symbol::intern(text.substr(0, length)), location, 0, space});
        space = blank;
        text.remove_prefix(length);
    }
    return tokens;
}

bool could_join(Symbol left, Symbol right) {
    const bool left_is_sign = left.kind() == SymbolKind::Punctuation;
    const bool right_is_sign = right.kind() == SymbolKind::Punctuation;
    if (left_is_sign && right_is_sign) {
        if (left <= "?"_k || right <= "?"_k) return false;  // Brackets and separators.
        const char last = left.text().back();
        const char next = right.text().front();
        return next == last || next == '=' || (last == '/' && next == '*');
    }
    if (left_is_sign) return left == "."_k && right.is_number();
    if (right_is_sign) return right == "."_k && left.is_number();
    return true;
}

}  // namespace shaderpack
