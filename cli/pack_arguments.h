#pragma once

#include <deque>
#include <string>
#include <vector>

#include "cli/command.h"
#include "compiler/selection.h"
#include "validator/check.h"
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

/// One for each chosen target. Throws `Failure`.
std::vector<Environment> environments(const PackArguments& arguments, const Project& project);

/// A pack, loaded and planned once for each chosen target. Throws `Failure`.
class LoadedPack {
public:
    LoadedPack(const PackArguments& arguments, const Console& console)
        : LoadedPack(arguments, PackFiles::open(arguments.path), console) {}
    LoadedPack(const PackArguments& arguments, const PackFiles& files, const Console& console);

    /// For the first target.
    const Pack& pack() const { return packs_.front(); }
    const Plan& plan() const { return plans_.front(); }

    Report check(ProgramCheck further = {}) const;

private:
    CheckOptions options_;
    bool has_budgets_ = true;
    BaselineChoice baseline_;
    std::deque<Pack> packs_;
    std::deque<Plan> plans_;
};

/// Prints a report in the chosen format. `facts` join a JSON summary.
ExitStatus print_report(const Report& report, const PackArguments& arguments,
                        const Console& console,
                        const std::vector<std::pair<std::string, std::string>>& facts = {});

}  // namespace shaderpack
