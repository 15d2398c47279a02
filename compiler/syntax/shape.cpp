#include "compiler/syntax/shape.h"

#include <string>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// What the hot loops below ask about a token, worked out once for each thread.
struct TokenFacts {
    Symbol stand_in;
    bool is_unusual = false;
    bool takes_constants = false;  ///< As a function's name.
};

class FactTable {
public:
    const TokenFacts& of(Symbol token) {
        const TokenFacts& known = facts_.get(token);
        if (known.stand_in) return known;
        const std::string_view text = token.text();
        return facts_[token] = {stand_in(token), usual_spelling(token) != token,
                                has_text(text, "Offset") || has_text(text, "Gather") ||
                                    has_text(text, "Stream") || has_text(text, "Invocations") ||
                                    text.starts_with("subgroup")};
    }

    static FactTable& instance() {
        thread_local FactTable table;
        return table;
    }

private:
    SymbolMap<TokenFacts> facts_;
};

TokenRange range_of(Node node) {
    return {node.first_token(), node.end_token()};
}

std::vector<TokenRange> direct_constant_ranges(const Declaration& declaration) {
    FactTable& facts = FactTable::instance();
    std::vector<TokenRange> ranges;
    for (const NodeData& node : declaration.nodes) {
        const bool is_constant = node.kind == NodeKind::Index || node.kind == NodeKind::ArraySize ||
                                 node.kind == NodeKind::Case || node.kind == NodeKind::LayoutItem ||
                                 (node.kind == NodeKind::Call &&
                                  facts.of(declaration.tokens[node.token]).takes_constants);
        if (is_constant) ranges.push_back({node.token, node.end});
    }
    return ranges;
}

void find_constant_ranges(Declaration& declaration) {
    std::vector<TokenRange> ranges = direct_constant_ranges(declaration);
    std::vector<std::uint32_t> followed;
    for (std::size_t next = 0; next < ranges.size(); ++next) {
        for (const Name& name : declaration.names_in(ranges[next])) {
            if (!name.is_use()) continue;
            if (name.local == no_index) {
                add_once(declaration.constant_uses, declaration.tokens[name.token]);
                continue;
            }
            const Name& local = declaration.names[name.local];
            if (local.owner == no_index || contains(followed, name.local)) continue;
            followed.push_back(name.local);
            if (declaration.node(local.owner).has_qualifier("const"_k))
                ranges.push_back(range_of(declaration.node(local.declarator)));
        }
    }
    std::sort(ranges.begin(), ranges.end(),
              [](TokenRange a, TokenRange b) { return a.begin < b.begin; });
    for (const TokenRange range : ranges) {
        auto& merged = declaration.constant_ranges;
        if (merged.empty() || merged.back().end < range.begin) merged.push_back(range);
        merged.back().end = std::max(merged.back().end, range.end);
    }
}

}  // namespace

void find_shape(Declaration& declaration) {
    find_constant_ranges(declaration);
    FactTable& facts = FactTable::instance();
    for (const Symbol token : declaration.tokens) {
        if (token.is_number() || token.kind() == SymbolKind::Type) {
            declaration.has_unusual_spelling |= facts.of(token).is_unusual;
        }
    }
    const std::vector<Symbol> shape = shape_of(declaration);
    declaration.shape_hash = hash_of(std::span(shape));
    for_each_signature_range(declaration, [&](TokenRange range) {
        declaration.signature_shape_hash =
            hash_of(std::span(shape).subspan(range.begin, range.end - range.begin),
                    declaration.signature_shape_hash);
    });
}

std::vector<Symbol> shape_of(const Declaration& declaration) {
    FactTable& facts = FactTable::instance();
    std::vector<Symbol> shape = declaration.tokens;
    for (Symbol& token : shape) {
        if (token.is_number()) token = facts.of(token).stand_in;
    }
    for (const TokenRange range : declaration.constant_ranges) {
        std::copy(&declaration.tokens[range.begin], declaration.tokens.data() + range.end,
                  &shape[range.begin]);
    }
    return shape;
}

Symbol stand_in(Symbol token) {
    constexpr std::size_t digits_that_fit = 9;
    std::string_view text = token.text();
    if (!token.is_number() || usual_spelling(token) != token) return token;
    if (token.kind() == SymbolKind::Float) {
        const bool is_plain =
            text.size() < 100 && text.find_first_of("lLhH") == std::string_view::npos;
        return is_plain ? "0.0"_sym : token;
    }
    const bool is_unsigned = text.ends_with('u') || text.ends_with('U');
    text.remove_suffix(is_unsigned ? 1 : 0);
    const bool is_plain = text.size() <= digits_that_fit && (text.size() == 1 || text[0] != '0') &&
                          std::all_of(text.begin(), text.end(), is_digit);
    return !is_plain ? token : is_unsigned ? "0u"_sym : "0"_sym;
}

Symbol usual_spelling(Symbol token) {
    std::string_view text = token.text();
    if (token.kind() == SymbolKind::Float && text.find_first_of(".eE") == std::string_view::npos) {
        std::string spelling(text);
        return Symbol::intern(spelling.insert(text.find_first_not_of("0123456789"), ".0"));
    }
    if (token.kind() == SymbolKind::Integer && consume(text, "0X"))
        return Symbol::intern(std::string("0x") += text);
    // What cannot be an octal number is a decimal to Iris.
    if (token.kind() == SymbolKind::Integer && text[0] == '0' &&
        std::ranges::all_of(text, is_digit) && text.find_first_of("89") != std::string_view::npos)
        return Symbol::intern(std::string(text) += ".0");
    if (token.kind() != SymbolKind::Type) return token;
    constexpr std::pair<std::string_view, std::string_view> prefixes[] = {
        {"f32", ""},        {"f64", "d"},         {"i32", "i"},           {"u32", "u"},
        {"int32_t", "int"}, {"uint32_t", "uint"}, {"float32_t", "float"}, {"float64_t", "double"}};
    for (const auto& [sized, usual] : prefixes) {
        if (consume(text, sized)) return Symbol::intern(std::string(usual) += text);
    }
    return token;
}

}  // namespace shaderpack
