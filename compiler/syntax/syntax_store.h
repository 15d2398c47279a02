#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include <tsl/robin_map.h>

#include "compiler/syntax/parser.h"

namespace shaderpack {

/// How the tokens of a rewritten declaration map back to those that it was made from.
struct Rewrite {
    struct Piece {
        std::uint32_t begin;   ///< In the result.
        std::uint32_t source;  ///< The token that it was copied from or stands for.
        bool copied;
    };
    const Declaration* result;
    const Rewrite* previous;
    std::vector<Piece> pieces;
};

/// A declaration at its place in one stage.
struct Item {
    const Declaration* syntax = nullptr;
    const Rewrite* rewrite = nullptr;
    /// In the preprocessed stage; `no_index` if the loader added it.
    std::uint32_t first_token = no_index;

    const Declaration* operator->() const { return syntax; }
    /// The preprocessed token behind one of the declaration's tokens, or `no_index`.
    std::uint32_t origin(std::uint32_t token) const;
};

/// Changes to the tokens of one declaration. They must not overlap.
class Edits {
public:
    void replace(TokenRange range, std::span<const Symbol> tokens) {
        list_.push_back({range, {tokens.begin(), tokens.end()}});
    }
    void replace(Node node, std::span<const Symbol> tokens) {
        replace({node.first_token(), node.end_token()}, tokens);
    }
    void replace(std::uint32_t token, Symbol with) { replace({token, token + 1}, {&with, 1}); }
    void insert(std::uint32_t before, std::span<const Symbol> tokens) {
        replace({before, before}, tokens);
    }
    void remove(TokenRange range) { replace(range, {}); }

private:
    friend class SyntaxStore;
    struct Edit {
        TokenRange range;
        std::vector<Symbol> tokens;
    };
    std::vector<Edit> list_;
};

/// Owns declarations, keyed on their content, so that the same text is parsed once and the same
/// rewrite is made once however many stages hold it. Use one per thread.
class SyntaxStore {
public:
    const Declaration& parse(std::span<const Symbol> tokens, Keywords keywords);

    /// Cuts tokens into top-level declarations. `first_token` counts from 0.
    std::vector<Item> parse_all(std::span<const Symbol> tokens, Keywords keywords);

    /// The tokens of a piece of GLSL that the loader adds.
    std::span<const Symbol> code(std::string_view text);
    /// The same for whole declarations.
    std::span<const Item> declarations(std::string_view text);

    /// Applies the edits that `make_edits` chooses. `key` must cover all that they depend on
    /// besides the declaration.
    Item rewrite(const Item& item, Hash key, Keywords keywords,
                 const std::function<void(const Declaration&, Edits&)>& make_edits);

    /// Roughly the memory held.
    std::size_t bytes() const { return bytes_; }

private:
    const Rewrite& apply(const Item& item, Edits& edits, Keywords keywords);

    std::deque<Declaration> declarations_;
    std::deque<Rewrite> rewrites_;
    tsl::robin_map<Hash, const Declaration*> by_content_;
    tsl::robin_map<Hash, const Rewrite*> rewritten_;  ///< Null where there was nothing to change.
    tsl::robin_map<Hash, std::vector<Symbol>> code_;
    tsl::robin_map<Hash, std::vector<Item>> added_;
    std::size_t bytes_ = 0;
};

}  // namespace shaderpack
