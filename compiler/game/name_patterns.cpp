#include "compiler/game/name_patterns.h"

#include "compiler/source/text.h"

namespace shaderpack {

bool is_among(std::string_view name, std::string_view patterns) {
    while (!patterns.empty()) {
        std::string_view word = patterns.substr(0, patterns.find(' '));
        patterns.remove_prefix(std::min(word.size() + 1, patterns.size()));
        const bool any_start = consume(word, "*");
        if (word.ends_with('*')) {
            word.remove_suffix(1);
            if (any_start ? has_text(name, word) : name.starts_with(word)) return true;
        } else if (any_start ? name.ends_with(word) : name == word) {
            return true;
        }
    }
    return false;
}

}  // namespace shaderpack
