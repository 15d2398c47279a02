#include "compiler/syntax/syntax_store.h"

#include <algorithm>
#include <cstring>

#include "compiler/preprocess/scanner.h"
#include "compiler/source/failure.h"
#include "compiler/source/limits.h"

namespace shaderpack {
namespace {

/// A declaration ends at a `;` outside brackets, or at the `}` of a function's body.
std::size_t declaration_length(std::span<const Symbol> tokens) {
    std::size_t braces = 0;
    std::size_t brackets = 0;
    bool is_function = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Symbol token = tokens[at];
        if (token > ";"_k) continue;
        if (token == "("_k || token == "["_k) {
            ++brackets;
        } else if (token == ")"_k || token == "]"_k) {
            brackets -= brackets > 0 ? 1 : 0;
        } else if (token == "{"_k) {
            if (braces++ == 0)
                is_function = at > 0 && (tokens[at - 1] == ")"_k || tokens[at - 1] == "]"_k);
        } else if (token == "}"_k) {
            if (braces == 0 || (--braces == 0 && is_function)) return at + 1;
        } else if (token == ";"_k) {
            if (braces == 0) return at + 1;
            brackets = 0;
        }
        if (braces + brackets > limits::nesting)
            throw Failure("brackets are nested past the limit of 500");
    }
    return tokens.size();
}

}  // namespace

std::uint32_t Item::origin(std::uint32_t token) const {
    if (first_token == no_index) return no_index;
    for (const Rewrite* step = rewrite; step != nullptr; step = step->previous) {
        const Rewrite::Piece& piece = *std::prev(
            std::partition_point(step->pieces.begin(), step->pieces.end(),
                                 [&](const Rewrite::Piece& each) { return each.begin <= token; }));
        token = piece.source + (piece.copied ? token - piece.begin : 0);
    }
    return first_token + token;
}

const Declaration& SyntaxStore::parse(std::span<const Symbol> tokens, Keywords keywords) {
    const Hash hash = hash_of(tokens, static_cast<Hash>(keywords));
    if (const auto known = by_content_.find(hash); known != by_content_.end())
        return *known->second;
    Declaration& declaration = declarations_.emplace_back(parse_declaration(tokens, keywords));
    declaration.hash = hash;
    bytes_ += sizeof(Declaration) +
              tokens.size() * (sizeof(Symbol) + sizeof(NodeData) + sizeof(Name) / 2);
    return *(by_content_[hash] = &declaration);
}

std::vector<Item> SyntaxStore::parse_all(std::span<const Symbol> tokens, Keywords keywords) {
    std::vector<Item> items;
    for (std::uint32_t first = 0; first < tokens.size();) {
        // What followed the previous one last time is likely to again, and is quicker to compare
        // than to delimit and hash.
        const Hash after = ~(items.empty() ? static_cast<Hash>(keywords) : items.back()->hash);
        const std::span<const Symbol> rest = tokens.subspan(first);
        const auto known = by_content_.find(after);
        const Declaration* next = known != by_content_.end() ? known->second : nullptr;
        if (next == nullptr || next->tokens.size() > rest.size() ||
            std::memcmp(next->tokens.data(), rest.data(), std::span(next->tokens).size_bytes()) !=
                0) {
            next = &parse(rest.first(declaration_length(rest)), keywords);
            if (!next->error) by_content_[after] = next;
        }
        items.push_back({next, nullptr, first});
        first += static_cast<std::uint32_t>(next->tokens.size());
    }
    return items;
}

std::span<const Symbol> SyntaxStore::code(std::string_view text) {
    std::vector<Symbol>& symbols = code_[hash_of(text)];
    if (symbols.empty()) {
        for (const Token& token : scan_fragment(text)) symbols.push_back(token.symbol);
    }
    return symbols;
}

std::span<const Item> SyntaxStore::declarations(std::string_view text) {
    std::vector<Item>& items = added_[hash_of(text)];
    if (items.empty()) {
        items = parse_all(code(text), Keywords::All);
        for (Item& item : items) item.first_token = no_index;
    }
    return items;
}

Item SyntaxStore::rewrite(const Item& item, Hash key, Keywords keywords,
                          const std::function<void(const Declaration&, Edits&)>& make_edits) {
    key = combine(combine(key, item->hash), reinterpret_cast<std::uintptr_t>(item.rewrite));
    auto known = rewritten_.find(key);
    if (known == rewritten_.end()) {
        Edits edits;
        make_edits(*item.syntax, edits);
        known =
            rewritten_.emplace(key, edits.list_.empty() ? nullptr : &apply(item, edits, keywords))
                .first;
    }
    return known->second == nullptr ? item
                                    : Item{known->second->result, known->second, item.first_token};
}

const Rewrite& SyntaxStore::apply(const Item& item, Edits& edits, Keywords keywords) {
    std::stable_sort(edits.list_.begin(), edits.list_.end(), [](const auto& a, const auto& b) {
        return std::pair(a.range.begin, a.range.end) < std::pair(b.range.begin, b.range.end);
    });
    Rewrite& rewrite = rewrites_.emplace_back(Rewrite{nullptr, item.rewrite, {}});
    const std::span<const Symbol> source = item->tokens;
    std::vector<Symbol> tokens;
    tokens.reserve(source.size() + 64);
    const auto append = [&](std::span<const Symbol> piece, std::uint32_t from, bool copied) {
        if (piece.empty()) return;
        rewrite.pieces.push_back({static_cast<std::uint32_t>(tokens.size()), from, copied});
        tokens.insert(tokens.end(), piece.begin(), piece.end());
    };
    std::uint32_t done = 0;
    for (const Edits::Edit& edit : edits.list_) {
        append(source.subspan(done, edit.range.begin - done), done, true);
        append(edit.tokens, edit.range.begin, false);
        done = edit.range.end;
    }
    append(source.subspan(done), done, true);
    rewrite.result = &parse(tokens, keywords);
    return rewrite;
}

}  // namespace shaderpack
