#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/source/source_map.h"

namespace shaderpack {

enum class Severity : std::uint8_t {
    Error,    ///< Stops the pack loading or linking.
    Warning,  ///< Loads, but is very likely a mistake.
    Note,     ///< Says what could not be checked or converted.
};

/// A second place that helps to understand a diagnostic.
struct Related {
    std::string message;
    Place place;
};

/// One fault at one place. The validator adds under which settings and in which programs it shows.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string rule;  ///< Named for the mistake, as in "undeclared-name".
    std::string message;
    Place place;
    std::string help;  ///< How to mend it; may be empty.
    std::vector<Related> related;
    std::vector<Place> included_from;  ///< The `#include` lines that lead here, innermost first.
    /// Text that mends the fault when it replaces `place`; empty if none is known.
    std::string replacement;
};

using Diagnostics = std::vector<Diagnostic>;

inline Diagnostic error(std::string rule, Place place, std::string message, std::string help = {}) {
    return {Severity::Error, std::move(rule), std::move(message), std::move(place),
            std::move(help)};
}

inline Diagnostic warning(std::string rule, Place place, std::string message,
                          std::string help = {}) {
    return {Severity::Warning, std::move(rule), std::move(message), std::move(place),
            std::move(help)};
}

inline bool has_errors(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::Error) return true;
    }
    return false;
}

}  // namespace shaderpack
