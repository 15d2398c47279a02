#pragma once

#include <optional>
#include <string_view>

#include "compiler/findings/diagnostic.h"

namespace shaderpack {

constexpr std::string_view severity_name(Severity severity) {
    return severity == Severity::Error     ? "error"
           : severity == Severity::Warning ? "warning"
                                           : "note";
}

constexpr std::optional<Severity> parse_severity(std::string_view name) {
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        if (name == severity_name(severity)) return severity;
    }
    return std::nullopt;
}

}  // namespace shaderpack
