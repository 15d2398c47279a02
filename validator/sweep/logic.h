#pragma once

#include <cstddef>
#include <span>

#include "compiler/preprocess/symbol.h"

namespace shaderpack {

/// Takes a condition apart at its `||`, `&&`, `!(...)` and brackets. `logic` supplies
/// `symbol(token)`, `atom(tokens)` for what is left, such as `QUALITY > 2`, and `either`, `both`
/// and `negated`.
template <typename Token, typename Logic>
auto fold_condition(std::span<const Token> tokens, Logic& logic) -> decltype(logic.atom(tokens)) {
    const std::size_t none = tokens.size();
    std::size_t last_or = none;
    std::size_t last_and = none;
    std::size_t first_close = none;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Symbol token = logic.symbol(tokens[at]);
        depth += (token == "("_k ? 1 : 0) - (token == ")"_k ? 1 : 0);
        if (depth < 0 || (depth == 0 && token == "?"_k)) return logic.atom(tokens);
        if (depth > 0) continue;
        if (token == "||"_k) last_or = at;
        if (token == "&&"_k) last_and = at;
        if (token == ")"_k && first_close == none) first_close = at;
    }
    constexpr std::size_t longest_to_split = 2000;  // Bounds the recursion.
    if (depth != 0 || tokens.size() > longest_to_split) return logic.atom(tokens);
    if (const std::size_t split = last_or != none ? last_or : last_and; split != none) {
        const auto left = fold_condition(tokens.first(split), logic);
        const auto right = fold_condition(tokens.subspan(split + 1), logic);
        return split == last_or ? logic.either(left, right) : logic.both(left, right);
    }
    if (first_close + 1 == tokens.size()) {
        if (logic.symbol(tokens[0]) == "("_k)
            return fold_condition(tokens.subspan(1, first_close - 1), logic);
        if (logic.symbol(tokens[0]) == "!"_k && logic.symbol(tokens[1]) == "("_k)
            return logic.negated(fold_condition(tokens.subspan(1), logic));
    }
    return logic.atom(tokens);
}

}  // namespace shaderpack
