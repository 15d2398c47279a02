#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "compiler/pack/options.h"
#include "compiler/pack/properties.h"

namespace shaderpack {

/// A named set of values: a `profile.*` line, or a preset file that becomes one.
struct Profile {
    std::string name;
    /// With its parents', each name once. Some may not be options.
    std::vector<std::pair<std::string, std::string>> values;
    std::vector<std::string> disabled_programs;  ///< Paths such as "world0/composite2".
    bool is_preset = false;

    void assign(std::string_view option, std::string_view value);
    void inherit(const Profile& parent);
};

/// Reads the `profile.*` lines of shaders.properties, which Iris does not preprocess.
std::vector<Profile> read_profiles(const Properties& raw, const Options& options,
                                   const SourceMap& sources, Diagnostics& diagnostics);

/// `settings` after a player picks the profile.
Settings with_profile(Settings settings, const Profile& profile, const Options& options);

/// The profile that the menu shows as current: the largest whose options all match. Null for none.
const Profile* matching_profile(std::span<const Profile> profiles, const Options& options,
                                const Settings& settings);

}  // namespace shaderpack
