#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/source/diagnostic.h"

namespace shaderpack {

/// One fault, however many profiles, dimensions and programs it shows in.
struct Finding : Diagnostic {
    /// One way to see it: option values, and any of `profile`, `dimension`, `mod` and `target`.
    /// Empty if the defaults show it in every dimension.
    std::vector<std::pair<std::string, std::string>> when;
    /// Where it shows. All three are empty for a fault that no setting changes.
    std::vector<std::string> profiles;
    std::vector<std::string> dimensions;
    std::vector<std::string> programs;
    /// What the rule said, if shaderpack.toml gives it a level.
    std::optional<Severity> original_severity;
};

/// Why a finding is not shown.
enum class Waiver : std::uint8_t { Comment, Off, Baseline };

struct WaivedFinding {
    Finding finding;
    Waiver waiver;
};

/// What a check looked at, and what it could not.
struct Coverage {
    std::vector<std::string> targets;
    std::vector<std::string> profiles;
    std::vector<std::string> dimensions;
    std::size_t programs = 0;  ///< Counted once for each profile and folder.
    std::size_t stages = 0;
    /// Sentences such as "dh_terrain: needs --mod distant_horizons".
    std::vector<std::string> not_checked;
};

struct Report {
    std::vector<Finding> findings;  ///< Errors first, then by place.
    Coverage coverage;
    std::vector<WaivedFinding> waived;
    std::string pack_folder;  ///< Where the findings' paths start; empty for a zip.

    std::size_t count(Severity severity) const;
};

}  // namespace shaderpack
