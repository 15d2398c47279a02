#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "validator/pack_check.h"

namespace shaderpack {

/// The arguments that commands share. Each command adds the groups that suit it.
struct PackArguments : Request {
    /// PACK, `--target`, `--mc`, `--iris`, `--mod`, `--format`, `-j` and `--no-cache`.
    void add_pack(Command& command, const std::vector<std::string>& formats = {"text", "json"});
    /// Of those, only `--target`, `--mc`, `--iris` and `--mod`.
    void add_environment(Command& command);
    /// `--profile`, `--set`, `--settings` and `--dimension`.
    void add_selection(Command& command);
    /// `--baseline` and `--no-baseline`.
    void add_baseline(Command& command);
    /// `--sweep`.
    void add_sweep(Command& command);

    /// With the rest of the arguments worked in. Throws `Failure` for a faulty one.
    Request request(const Console& console) const;
    /// Throws `Failure`.
    LoadedPack load(const Console& console) const;

    std::string path = ".";
    std::string format = "text";
    bool no_cache = false;
    std::string sweep_word;
    std::string shard_word;
};

/// Hooks that draw the progress bar.
CheckHooks shown_on(const Console& console);

/// For a command whose result is for one target. Throws `Failure` if the arguments name more.
void require_one_target(const PackArguments& arguments, std::string_view command);

}  // namespace shaderpack
