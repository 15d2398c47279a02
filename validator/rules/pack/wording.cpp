#include "validator/rules/pack/wording.h"

namespace shaderpack {

std::string quoted_list(std::span<const std::string_view> names) {
    return quoted_names(names).text();
}

Diagnostic with_suggestion(Diagnostic diagnostic, const Suggestion& suggestion) {
    if (suggestion.best().empty()) return diagnostic;
    diagnostic.help = suggestion.question();
    diagnostic.offer(suggestion.best());
    return diagnostic;
}

}  // namespace shaderpack
