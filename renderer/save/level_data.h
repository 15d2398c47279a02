#pragma once

#include "renderer/save/save_files.h"
#include "renderer/scene/math.h"

namespace shaderpack {

inline constexpr std::string_view overworld_id = "minecraft:overworld";
inline constexpr std::string_view nether_id = "minecraft:the_nether";
inline constexpr std::string_view end_id = "minecraft:the_end";

/// Where someone stands, and the way that they look.
struct SavedPose {
    std::string dimension;
    dvec3 feet{0};
    float yaw = 0;
    float pitch = 0;
};

/// What `level.dat` says, or from 26.1 the files that took over from it.
struct LevelData {
    std::optional<std::int64_t> data_version;
    std::string version_name;
    /// The one whose world it is. A server has none, unless only one has ever joined.
    std::optional<SavedPose> player;
    std::optional<SavedPose> spawn;
    std::optional<std::int64_t> time;
    bool raining = false;
    bool thundering = false;
    /// The ID of each dimension's type, by its own.
    std::map<std::string, std::string, std::less<>> dimension_types;
    /// A sentence for each file that could not be read.
    std::vector<std::string> faults;
};

/// `root` is the save's folder among the files. Any of them may be missing or damaged.
LevelData read_level_data(const SaveFiles& files, const std::string& root);

}  // namespace shaderpack
