#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/finding.h"

namespace shaderpack {

/// A finding that a pack has accepted for now. It is not known by its line's number, so it still
/// matches after lines move.
struct BaselineEntry {
    /// What tells it from a new fault that reads the same.
    struct Details {
        std::vector<std::string> subjects;  ///< As in `Message`.
        std::vector<std::string> listed;
        std::vector<std::string> around;  ///< The `code` of the lines above and below an error.
        Conditions when;
        /// Where it showed. Each is kept only if `when` asks for something of its kind.
        std::vector<std::string> profiles;
        std::vector<std::string> dimensions;
        std::vector<std::string> targets;
        /// Of the run that found it.
        SweepDepth sweep = SweepDepth::None;
        bool is_from_partial_run = false;
    };

    std::string file;
    std::string rule;  ///< By name, since it may come from a release with other rules.
    std::string message;
    std::string code;                ///< The start of the fault's line.
    std::optional<Details> details;  ///< Version 1 of the format has none.
};

using Baseline = std::vector<BaselineEntry>;

/// Throws `Failure`, naming `path`, unless `text` is a baseline in a format that this tool knows.
Baseline parse_baseline(std::string_view text, std::string_view path);

std::string baseline_text(Baseline baseline);

}  // namespace shaderpack
