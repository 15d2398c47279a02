#include "validator/rules/pack/wording.h"

#include <array>

#include "compiler/findings/edits.h"

namespace shaderpack {

std::string quoted_list(std::span<const std::string_view> names) {
    return quoted_names(names).text();
}

Diagnostic with_suggestion(Diagnostic diagnostic, const Suggestion& suggestion) {
    if (suggestion.best().empty()) return diagnostic;
    diagnostic.help = suggestion.question();
    const std::string_view written = text_at(diagnostic.place);
    // A macro, or a line that goes on, leaves other text at the word's place.
    if (Suggestion(written).among(std::array{suggestion.best()}).best().empty()) return diagnostic;
    diagnostic.offer(suggestion.best(), safety_of_respelling(written, suggestion.best()));
    return diagnostic;
}

bool has_another_start(std::string_view written, std::string_view meant) {
    if (written.size() < 2 || meant.size() < 2) return false;
    const std::string a = to_lower(written);
    const std::string b = to_lower(meant);
    const bool is_swap = a[0] == b[1] && a[1] == b[0];
    return a[0] != b[0] && !is_swap && !a.ends_with(b.substr(1)) && !b.ends_with(a.substr(1));
}

Safety safety_of_respelling(std::string_view written, std::string_view meant) {
    return to_lower(written) == to_lower(meant) ? Safety::Safe : Safety::Unsafe;
}

std::vector<Edit> replace_word(const Place& place, std::string_view word, std::string_view text) {
    if (text_at(place) != word) return {};
    return {text.empty() ? remove_word(place) : Edit{place, std::string(text)}};
}

}  // namespace shaderpack
