#include "validator/rules/pack/wording.h"

#include <fmt/core.h>

namespace shaderpack {

std::string quoted_list(std::span<const std::string_view> names) {
    constexpr std::size_t most_named = 20;
    std::vector<std::string> quoted;
    for (const std::string_view name : names) quoted.push_back(fmt::format("`{}`", name));
    return list_in_words(quoted, most_named);
}

Diagnostic with_suggestion(Diagnostic diagnostic, const Suggestion& suggestion) {
    if (suggestion.best().empty()) return diagnostic;
    diagnostic.help = suggestion.question();
    diagnostic.replacement = suggestion.best();
    return diagnostic;
}

}  // namespace shaderpack
