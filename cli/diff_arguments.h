#pragma once

#include "cli/pack_arguments.h"

/// What `cost` and `profile` share: `--diff`, and a report that can go to a file.
namespace shaderpack {

/// Makes each change that `--diff` lists: a profile, NAME=VALUE, a settings file or another version
/// of the pack. Throws `Failure` for anything else.
void apply_changes(std::span<const std::string> changes, const Pack& pack,
                   PackArguments& arguments);

/// "MyPack, high, SSR=true".
std::string describe_selection(const PackArguments& arguments);

/// `--format`, or else the output's extension.
std::string format_for(const PackArguments& arguments, const std::string& output);

/// Prints it if there is no output file.
void deliver(const std::string& report, const std::string& output, const Console& console);

}  // namespace shaderpack
