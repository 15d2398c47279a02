#pragma once

#include <span>
#include <string_view>

namespace shaderpack::testing {

/// One of our parsers, with all that consumes its result.
struct FuzzedParser {
    std::string_view name;
    /// A valid input that uses most of the grammar.
    std::string_view sample;
    /// Returns whether the input was accepted. For any input it must return, or throw `Failure`.
    bool (*accepts)(std::string_view input);
};

std::span<const FuzzedParser> fuzzed_parsers();

}  // namespace shaderpack::testing
