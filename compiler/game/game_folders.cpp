#include "compiler/game/game_folders.h"

#include <algorithm>
#include <cstdlib>

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

/// On Windows, the program's manifest makes this UTF-8.
fs::path folder_in_variable(const char* name, const fs::path& otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? fs::path(value) : otherwise;
}

fs::path home_folder() {
    return folder_in_variable(is_windows ? "USERPROFILE" : "HOME", "~");
}

fs::path application_data_folder() {
    return is_windows ? folder_in_variable("APPDATA", "%APPDATA%")
                      : folder_in_variable("XDG_DATA_HOME", home_folder() / ".local/share");
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

}  // namespace

fs::path usual_game_folder() {
    return (is_windows ? application_data_folder() : home_folder()) / ".minecraft";
}

std::vector<fs::path> launcher_folders() {
    const fs::path flatpak = home_folder() / ".var/app";
    std::vector<fs::path> folders = {usual_game_folder(),
                                     flatpak / "com.mojang.Minecraft/.minecraft"};
    for (const char* name : {"PrismLauncher", "multimc", "PolyMC", "ModrinthApp",
                             "com.modrinth.theseus", "ATLauncher"})
        folders.push_back(application_data_folder() / name);
    folders.insert(folders.end(), {flatpak / "org.prismlauncher.PrismLauncher/data/PrismLauncher",
                                   flatpak / "com.modrinth.ModrinthApp/data/ModrinthApp",
                                   home_folder() / "curseforge/minecraft",
                                   home_folder() / "Documents/curseforge/minecraft"});
    std::erase_if(folders, [](const fs::path& folder) { return !is_folder(folder); });
    return folders;
}

std::vector<fs::path> game_folders() {
    std::vector<fs::path> games;
    for (const fs::path& launcher : launcher_folders()) {
        if (launcher.filename() == ".minecraft") games.push_back(launcher);
        std::vector<fs::path> instances;
        for (const char* list : {"instances", "Instances", "profiles"}) {
            std::error_code ignored;
            for (const fs::path& instance : fs::directory_iterator(launcher / list, ignored)) {
                instances.push_back(is_folder(instance / ".minecraft")  ? instance / ".minecraft"
                                    : is_folder(instance / "minecraft") ? instance / "minecraft"
                                                                        : instance);
            }
        }
        std::ranges::sort(instances);
        std::ranges::copy_if(instances, std::back_inserter(games), is_folder);
    }
    return games;
}

}  // namespace shaderpack
