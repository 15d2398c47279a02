#pragma once

#include "compiler/source/text.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {

/// Matches text that has some words in it. Catch2's own matcher has another name in each version.
inline auto says(const std::string& words) {
    return Catch::Matchers::Predicate<std::string>(
        [words](const std::string& text) { return has_text(text, words); }, "says " + words);
}

}  // namespace shaderpack::testing
