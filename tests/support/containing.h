#pragma once

#include "compiler/source/text.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {

/// Matches text that has this in it. Catch2's own has another name in each version.
inline auto containing(const std::string& part) {
    return Catch::Matchers::Predicate<std::string>(
        [part](const std::string& text) { return has_text(text, part); }, "contains " + part);
}

}  // namespace shaderpack::testing
