#include "compiler/syntax/printer.h"

#include <algorithm>
#include <utility>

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

/// Says where Iris's printer ends a line, so that ours have the numbers in a player's log.
class LineBreaks {
public:
    explicit LineBreaks(std::span<const Symbol> tokens) : tokens_(tokens) {}

    /// Call for each token in turn.
    bool ends_line(std::size_t at) {
        const Symbol token = tokens_[at];
        const Symbol next = at + 1 < tokens_.size() ? tokens_[at + 1] : Symbol();
        if (token == "{"_k) return open_.emplace_back(brace_at(at)) >= Brace::Members;
        if (token == "}"_k && !open_.empty()) {
            const Brace closed = open_.back();
            open_.pop_back();
            return closed == Brace::Block && next != "else"_k;
        }
        if (token == ";"_k)
            return brackets_ == 0 && (open_.empty() || open_.back() != Brace::Inline);
        is_in_label_ |= token == "case"_k || token == "default"_k;
        has_value_ |= token == "="_k;
        if (token == ":"_k) return std::exchange(is_in_label_, false);
        if (token == "("_k && brackets_++ == 0) {
            constexpr std::size_t fewest_stacked = 7;
            const bool is_prototype = open_.empty() && !has_value_ && at > 1 &&
                                      tokens_[at - 1].kind() == SymbolKind::Identifier;
            return is_stacked_ =
                       is_prototype && count_before(at, ","_k, ")"_k) + 1 >= fewest_stacked;
        }
        if (token == ")"_k && --brackets_ == 0) is_stacked_ = false;
        return is_stacked_ && brackets_ == 1 && (token == ","_k || next == ")"_k);
    }

private:
    enum class Brace : std::uint8_t { Inline, Members, Block, DoBlock };

    std::size_t count_before(std::size_t from, Symbol counted, Symbol end) const {
        const auto rest = tokens_.subspan(from);
        return std::count(rest.begin(), std::ranges::find(rest, end), counted);
    }

    Brace brace_at(std::size_t at) const {
        const Symbol before = at > 0 ? tokens_[at - 1] : "="_k;
        if (before == "="_k || (!open_.empty() && open_.back() == Brace::Inline))
            return Brace::Inline;
        if (before == "struct"_k || before.kind() == SymbolKind::Identifier)
            return count_before(at, ";"_k, "}"_k) > 1 ? Brace::Members : Brace::Inline;
        return before == "do"_k ? Brace::DoBlock : Brace::Block;
    }

    std::span<const Symbol> tokens_;
    std::vector<Brace> open_;
    int brackets_ = 0;
    bool is_in_label_ = false;
    bool is_stacked_ = false;  ///< Among parameters that have a line each.
    bool has_value_ = false;
};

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
    LineBreaks breaks(tokens);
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
        starts_line = breaks.ends_line(at);
        if (starts_line) text += '\n';
    }
}

std::vector<PrintedLine> printed_lines(const StageTree& tree) {
    std::vector<PrintedLine> lines(1 + tree.extensions.size());
    for (std::uint32_t item = 0; item < tree.items.size(); ++item) {
        const std::span<const Symbol> tokens = tree.items[item]->tokens;
        LineBreaks breaks(tokens);
        for (std::uint32_t begin = 0, at = 0; at < tokens.size(); ++at) {
            if (breaks.ends_line(at))
                lines.push_back({item, {std::exchange(begin, at + 1), at + 1}});
        }
    }
    return lines;
}

std::string print_glsl(const StageTree& tree) {
    std::string text = print_header(tree);
    for (const Item& item : tree.items) print_tokens(item->tokens, text, tree.is_reprinted);
    return text;
}

}  // namespace shaderpack
