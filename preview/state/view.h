#pragma once

#include <filesystem>
#include <map>

#include "compiler/pack/environment.h"
#include "compiler/pack/options.h"
#include "renderer/scene/scene.h"

namespace shaderpack::preview {

/// Values by name, as text.
using Choices = std::map<std::string, std::string, std::less<>>;

/// Names that the pack does not have are left out, and may come back with the next save.
Settings settings_of(const Choices& choices, const Options& options);
Choices choices_of(const Settings& settings);

enum class Panel : std::uint8_t { Scene, Settings, Buffers, Pixel, Passes, Compare, Save, None };
inline constexpr std::array panel_names = {"Scene",  "Settings", "Buffers", "Pixel",
                                           "Passes", "Compare",  "Save"};

/// In the order of `WorldKind`.

/// Where and when a scene is seen from.
struct Viewpoint {
    CameraPose camera;
    double time = 0;  ///< In ticks since the first dawn.
    double clock = 0;

    bool operator==(const Viewpoint&) const = default;
};

/// What the author has chosen to look at. It is kept from one run to the next.
struct View {
    std::string scene = "landscape";
    std::string world;               ///< The path of the save that `--world` names; empty for none.
    Choices scene_changes;           ///< Dotted keys of a scene file, with their values as TOML.
    std::optional<Viewpoint> point;  ///< The scene's own, until that has been loaded.
    std::string dimension;           ///< As `--dimension`.
    std::vector<Mod> mods;
    std::string iris;  ///< Empty for that of the command line.
    Choices settings;
    bool is_paused = false;
    bool time_runs = false;
    double time_speed = 60;  ///< Times that of the game.
    std::string language = "en_us";
    Panel panel = Panel::Scene;
    double text_scale = 1;

    bool operator==(const View&) const = default;
};

/// Text as a TOML string.
std::string toml_string(std::string_view text);

/// The keys that make the view of its scene, a line each, without `extends`.
std::string scene_keys(const View& view);

/// `start` as in `SceneFolders`. Throws `Failure`.
Scene scene_of(const View& view, const std::filesystem::path& pack, const Scene& start);

/// The file below `folder` in which a pack's view is kept.
std::filesystem::path view_file(const std::filesystem::path& folder,
                                const std::filesystem::path& pack);
/// Both throw `Failure`.
void write_view(const View& view, const std::filesystem::path& file);
View read_view(const std::filesystem::path& file);

}  // namespace shaderpack::preview
