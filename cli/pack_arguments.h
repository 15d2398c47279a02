#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "compiler/selection.h"
#include "validator/policy/policy.h"

namespace shaderpack {

/// The arguments that commands share. Each command adds the groups that suit it.
struct PackArguments {
    /// PACK, `--target`, `--mc`, `--iris`, `--mod`, `--format`, `-j` and `--no-cache`.
    void add_pack(Command& command, const std::vector<std::string>& formats = {"text", "json"});
    /// Of those, only `--target`, `--mc`, `--iris` and `--mod`.
    void add_environment(Command& command);
    /// `--profile`, `--set`, `--settings` and `--dimension`.
    void add_selection(Command& command);
    /// `--baseline` and `--no-baseline`.
    void add_baseline(Command& command);
    /// `--sweep` and `--shard`.
    void add_sweep(Command& command);

    std::string path = ".";
    std::vector<std::string> targets;
    std::string minecraft;
    std::string iris;
    std::vector<std::string> mods;
    std::string format = "text";
    int threads = 0;
    bool no_cache = false;
    bool has_budgets = true;  ///< Whether a check holds the pack to its budgets.
    Selection selection;
    BaselineChoice baseline;
    std::string sweep;
    std::string shard;
    /// Applied to each installation before the pack is loaded for it.
    std::function<void(Environment&)> adjust_environment;
};

/// For a command whose result is for one target. Throws `Failure` if the arguments name more.
void require_one_target(const PackArguments& arguments, std::string_view command);

/// One for each chosen target. Throws `Failure`.
std::vector<Environment> environments(const PackArguments& arguments, const Project& project);

}  // namespace shaderpack
