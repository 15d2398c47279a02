#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/drawing.h"
#include "compiler/findings/diagnostic.h"

namespace shaderpack {

enum class SweepDepth : std::uint8_t {
    None,
    Values,  ///< Every value of every option, and every branch that any settings reach.
    Pairs,   ///< Also every two values that meet in a program.
};

/// Option values, and any of `profile`, `dimension`, `mod`, `target`, `mc`, `iris` and `state`.
using Conditions = std::vector<std::pair<std::string, std::string>>;

enum class ConditionKind : std::uint8_t { Setting, Profile, Dimension, Installation, State };

Conditions of_kind(Conditions conditions, ConditionKind kind);

/// One fault, however many profiles, dimensions and programs it shows in.
struct Finding : Diagnostic {
    /// One way to see it. Empty if the defaults show it in every dimension.
    Conditions when;
    std::string reproduce;  ///< A command that shows it.
    std::vector<std::string> targets;
    /// Where it shows. These three are empty for a fault that no setting changes.
    std::vector<std::string> profiles;
    std::vector<std::string> dimensions;
    std::vector<std::string> programs;
    /// What the rule said, if shaderpack.toml gives it a level.
    std::optional<Severity> original_severity;
    /// With its pixels marked, for a fault that was seen in a picture.
    struct Picture {
        std::string png;
        std::string path;  ///< Once it has been saved.
    } picture;
    /// Once a report is condensed: the other places of its cause, with what differs there.
    std::vector<Related> others;
    /// The errors of a player's log that it explains, and whether that is only likely.
    std::vector<std::string> logged;
    bool is_best_guess = false;

    /// By its nature, or by that level.
    bool is_error() const {
        return severity == Severity::Error || original_severity == Severity::Error;
    }
};

/// Why a finding is not shown.
enum class Waiver : std::uint8_t { Comment, Off, Baseline, Unselected };

struct WaivedFinding {
    Finding finding;
    Waiver waiver;
};

struct SweepCoverage {
    bool has_pairs = false;
    std::string shard;  ///< "2/4"; empty for a whole sweep.
    std::size_t options = 0;
    std::size_t values = 0;
    /// Those that no player can change, which are left as they are.
    std::vector<std::string> fixed_options;
    std::vector<std::string> mods;
    std::size_t runs = 0;  ///< Of one program or properties file under one set of settings.
    std::size_t branches = 0;
    /// The outermost branches that no settings reach on these targets. A shard cannot know them.
    std::vector<Place> unreached;
    /// Files whose conditions were too entangled to solve in full.
    std::vector<std::string> unsolved;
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
    std::optional<SweepCoverage> sweep;
    std::optional<DrawingCoverage> drawing;
};

/// What a run learnt about the baseline. Each entry is given as "file: message [rule]".
struct BaselineNews {
    std::vector<std::string> stale;  ///< Entries whose faults are mended. Writing drops them.
    std::string written_to;          ///< The rest is set only if the run wrote the baseline.
    std::vector<std::string> added;
    std::size_t unseen = 0;  ///< Entries that were kept because this run could not have met them.
};

/// What `--fix` did, or `--diff` would do.
struct FixNews {
    std::size_t applied = 0;
    std::vector<std::string> files;
    std::vector<std::string> withheld;  ///< Each as "file:line [rule]: why".
    bool is_written = false;
};

struct Report {
    std::vector<Finding> findings;  ///< Errors first, then by place.
    Coverage coverage;
    std::vector<WaivedFinding> waived;
    std::string pack_folder;  ///< Where the findings' paths start; empty for a zip.

    BaselineNews baseline;
    std::string remark;  ///< About the request, and not the pack.
    std::optional<FixNews> fixes;
    /// What a player's log says of their game, such as "GPU" and its name.
    std::vector<std::pair<std::string, std::string>> log;

    std::size_t count(Severity severity) const;
};

}  // namespace shaderpack
