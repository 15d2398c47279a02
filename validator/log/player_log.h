#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/backend/driver_log.h"
#include "compiler/pack/program_table.h"

namespace shaderpack {

/// What a driver, or Iris's own parser, said of one program.
struct LoggedFailure {
    /// As the loader names it: "composite2", or a kind of geometry such as "terrain_solid". Empty
    /// if the log was cut after that.
    std::string name;
    std::optional<Stage> stage;
    std::vector<DriverMessage> errors;
    /// From OptiFine: the path of each file that the errors' numbers stand for, the stage's first.
    std::vector<std::string> files;
};

/// A latest.log, a crash report, or the piece of one that a player pasted. Whatever it does not say
/// is empty. Where a log has several loads, this is the last that failed.
struct PlayerLog {
    std::string loader;  ///< "Iris", "Oculus" or "OptiFine".
    std::string loader_version;
    std::string minecraft;
    std::string gpu;  ///< Vendor, renderer and version, as far as they are given.
    std::string os;
    bool has_amd_wording = false;   ///< Of the Windows drivers, only AMD's count their errors.
    std::vector<std::string> mods;  ///< As `--mod` takes them.
    std::string pack;
    std::string profile;
    std::optional<int> changed_options;  ///< How many differ from the profile's.
    /// Every line of the form `NAME=VALUE`, since players paste their settings beside a log.
    std::vector<std::string> assignments;
    std::string dimension;
    std::vector<LoggedFailure> failures;
    std::string exception;  ///< Why the pack did not load, if it was not for a program.
    std::vector<std::string> other_failed_packs;
};

PlayerLog read_player_log(std::string_view text);

/// The target that is most like the player's machine.
std::string target_for(const PlayerLog& log);

}  // namespace shaderpack
