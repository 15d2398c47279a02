#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compiler/selection.h"
#include "validator/cache/cache_entry.h"
#include "validator/check.h"
#include "validator/policy/policy.h"

namespace shaderpack {

/// How a check has pictures drawn, since the validator cannot.
struct Drawing {
    std::function<Drawn(const DrawingTask&)> play;  ///< Empty to draw none.
    std::vector<std::string> states;                ///< If only some are played.
    std::string flags;                              ///< Further ones for `reproduce`.
    /// With the pack and the request it decides the pictures. Empty if more does, and then no
    /// report is kept.
    std::string driver;
};

/// How a check looks at a world's blocks, since the validator cannot. With one, no report is kept.
struct Survey {
    std::function<Diagnostics(const Configuration&)> run;  ///< Empty to look at none.
    std::string flags;                                     ///< For `reproduce`.
};

/// What to check a pack for. With its files, it decides the whole report.
struct Request {
    std::vector<std::string> targets;  ///< Names, or "all". By default, those of shaderpack.toml.
    std::string minecraft;
    std::string iris;
    std::vector<std::string> mods;
    Selection selection;
    BaselineChoice baseline;
    SweepDepth sweep = SweepDepth::None;
    Shard shard;
    bool has_budgets = true;  ///< Whether the pack is held to its budgets.
    int threads = 0;          ///< 0 for all cores.
    /// Where results are kept between runs, and by which build of the tool; empty for nowhere.
    std::filesystem::path cache_folder;
    std::string tool_build;
    /// Applied to each installation before the pack is loaded for it.
    std::function<void(Environment&)> adjust_environment;
    /// The flags that ask for that, for each finding's `reproduce`.
    std::string adjusting_flags;
    Drawing drawing;
    Survey survey;
};

/// One for each chosen target. Throws `Failure`.
std::vector<Environment> environments(const Request& request, const Project& project);

/// Where one kind of result is kept for a pack and the request's targets and selection. Empty if no
/// cache is to be used.
std::optional<CacheEntry> cache_entry(const Request& request, const PackFiles& files,
                                      LastingKey kind);

}  // namespace shaderpack
