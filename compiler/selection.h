#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "compiler/pack/programs.h"

namespace shaderpack {

/// Which settings and dimensions a command is to cover. Left empty, it means the defaults and
/// every profile, in every dimension.
struct Selection {
    std::vector<std::string> profiles;
    std::string settings_file;             ///< A player's saved options, applied over the profile.
    std::vector<std::string> assignments;  ///< `NAME=VALUE`, applied last.
    std::vector<std::string> dimensions;
    bool with_modded_dimensions = false;  ///< If none is named, also cover `other`.
};

inline constexpr const char* default_profile_name = "default";

/// One set of settings, with its programs in each selected folder.
struct Setup {
    Setup(std::string profile_name, Configuration configured,
          std::span<const Dimension> dimensions);

    /// The profile that it starts from; empty for the defaults.
    std::string profile;
    Configuration configuration;
    std::map<std::string, ProgramSet> folders;

    std::string label() const { return profile.empty() ? default_profile_name : profile; }
};

/// A selection resolved against a pack, which must outlive it.
struct Plan {
    const Pack* pack;
    std::vector<Dimension> dimensions;
    std::deque<Setup> setups;
    /// How many of them a sweep starts from: each that was named, or else just the first.
    std::size_t starts = 1;
    /// What the selection's file and assignments change.
    Settings chosen;
    std::string settings_file;
    /// Names in the settings file that the game would ignore.
    std::vector<std::string> ignored_settings;
};

/// What `--set` takes `text` for: a value that the option lists, or that a profile gives it.
std::optional<std::string_view> find_settable_value(const Pack& pack, const Option& option,
                                                    std::string_view text);

/// Throws `Failure` for a profile, dimension, option or value that the pack does not have.
Plan make_plan(const Pack& pack, const Selection& selection);

/// The setups worth showing one by one: the defaults are left out if a profile is the same.
std::vector<const Setup*> distinct_setups(const Plan& plan);

struct ProgramUse {
    const Setup* setup;
    const std::string* folder;
    const Program* program;
};

/// Every program of a plan, in groups of one name, the largest first. A group shares most of its
/// text, so it is the unit to give to one thread.
std::vector<std::vector<ProgramUse>> group_programs(std::span<const Setup* const> setups);

}  // namespace shaderpack
