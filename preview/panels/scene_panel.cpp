#include "compiler/source/text.h"
#include "preview/panels/panels.h"

namespace shaderpack::preview {
namespace {

using Words = std::vector<std::string>;

/// For a key of the scene whose value is one of some words.
void word_field(Desk& desk, const char* name, const std::string& key, std::string_view current,
                const Words& words) {
    field(name);
    if (const auto chosen = drop_down(name, current, words))
        desk.change_scene(key, toml_string(words[*chosen]));
}

void number_field(Desk& desk, const char* name, const std::string& key, float value,
                  float least = 0, float most = 1) {
    field(name);
    if (ImGui::SliderFloat(("##" + key).c_str(), &value, least, most, most > 1 ? "%.0f" : "%.2f",
                           ImGuiSliderFlags_AlwaysClamp))
        desk.change_scene(key, fmt::format("{:.2f}", value));
}

void place_fields(Desk& desk) {
    const Scene& scene = desk.scene();
    field("Scene");
    const Words scenes = desk.scene_names();
    if (const auto chosen = drop_down("scene", scene.name, scenes))
        return desk.choose_scene(scenes[*chosen]);

    field("Dimension");
    const Words dimensions = desk.dimension_names();
    if (const auto chosen = drop_down("dimension", desk.dimension(), dimensions))
        return desk.choose_dimension(dimensions[*chosen]);

    if (scene.save) return;
    Words names;
    for (const Biome& biome : biomes()) names.emplace_back(biome.name);
    word_field(desk, "Biome", "biome", scene.biome.name, names);
}

void sky_fields(Desk& desk) {
    field("Time of day");
    time_slider(desk);
    field("Weather");
    const Words weathers = {"clear", "rain", "thunder"};
    const int weather = desk.scene().thunder > 0 ? 2 : desk.scene().rain > 0 ? 1 : 0;
    if (const auto chosen = drop_down("weather", weathers[weather], weathers)) {
        desk.view.scene_changes.erase("rain");
        desk.change_scene("weather", toml_string(weathers[*chosen]));
    }
    number_field(desk, "Rain strength", "rain", desk.scene().rain);

    field("Moon");
    const Words phases = {"full", "waning gibbous",  "last quarter",  "waning crescent",
                          "new",  "waxing crescent", "first quarter", "waxing gibbous"};
    const auto day = static_cast<std::size_t>(desk.view.point->time / ticks_per_day);
    if (const auto chosen = drop_down("moon", phases[day % phases.size()], phases))
        desk.set_moon_phase(static_cast<int>(*chosen));

    field("Time runs at");
    auto speed = static_cast<float>(desk.view.time_speed);
    if (ImGui::SliderFloat("##time speed", &speed, 1, 1000, "%.0f times the game's",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp))
        desk.view.time_speed = speed;
}

void player_fields(Desk& desk) {
    const Player player = desk.scene().player;
    static const Words items = [] {
        Words names;
        for (const BlockType& block : builtin_blocks()) names.push_back(block.name);
        std::erase(names, "air");
        std::ranges::sort(names);
        names.insert(names.begin(), {"hidden", "empty"});
        return names;
    }();
    word_field(desk, "Hand", "player.hand",
               player.holding ? player.holding->type.name : items[player.shows_hand ? 1 : 0],
               items);
    number_field(desk, "Night vision", "player.night_vision", player.night_vision);
    number_field(desk, "Blindness", "player.blindness", player.blindness);
    number_field(desk, "Darkness", "player.darkness", player.darkness);
    number_field(desk, "Brightness", "brightness", desk.scene().brightness);
    number_field(desk, "Field of view", "camera.fov", desk.scene().fov, 10, 130);
    const auto& [position, yaw, pitch] = desk.view.point->camera;
    field("Camera");
    text(fmt::format("{:.1f}, {:.1f}, {:.1f}, facing {:.0f}, {:.0f}", position.x, position.y,
                     position.z, yaw, pitch));
}

void game_fields(Desk& desk) {
    const Loader& given = desk.setup.environment.loader();
    const auto name_of = [](const Loader& loader) {
        return fmt::format("{} for Minecraft {}", version_text(loader.version),
                           version_text(loader.minecraft));
    };
    const std::vector<const Loader*> releases = given.releases();
    Words names(releases.size());
    std::ranges::transform(releases, names.begin(),
                           [&](const Loader* each) { return name_of(*each); });
    field("Iris");
    const Loader& current =
        desk.menu() != nullptr ? desk.menu()->pack().environment.loader() : given;
    if (const auto chosen = drop_down("iris", name_of(current), names)) {
        desk.view.iris = version_text(releases[*chosen]->version);
        desk.refresh_shot();
    }

    for (const ModInfo& mod : mod_table) {
        field(mod.mod == mod_table[0].mod ? "Mods" : "");
        bool is_installed = contains(desk.view.mods, mod.mod);
        if (!ImGui::Checkbox(std::string(mod.name).c_str(), &is_installed)) continue;
        std::erase(desk.view.mods, mod.mod);
        if (is_installed) desk.view.mods.push_back(mod.mod);
        desk.refresh_shot();
    }

    field("Render distance");
    const auto chunks = [](int count) { return fmt::format("{} chunks", count); };
    constexpr int distances[] = {2, 4, 6, 8, 12, 16, 24, 32};
    names.clear();
    std::ranges::transform(distances, std::back_inserter(names), chunks);
    if (const auto chosen = drop_down("distance", chunks(desk.scene().render_distance), names))
        desk.change_scene("render_distance", std::to_string(distances[*chosen]));

    field("Resolution");
    const Words sizes = {"automatic", "full", "half", "a third", "a quarter"};
    if (const auto chosen = drop_down("resolution", sizes[desk.divisor], sizes))
        desk.divisor = static_cast<int>(*chosen);
}

}  // namespace

void time_slider(Desk& desk) {
    int ticks = static_cast<int>(std::fmod(desk.view.point->time, ticks_per_day));
    // The game's day starts at six in the morning.
    const int minutes = (ticks * 60 / 1000 + 6 * 60) % (24 * 60);
    if (ImGui::SliderInt("##time", &ticks, 0, ticks_per_day - 1,
                         fmt::format("{:02}:{:02}, tick %d", minutes / 60, minutes % 60).c_str(),
                         ImGuiSliderFlags_AlwaysClamp))
        desk.set_time_of_day(ticks);
    hint("The time of day. Ctrl and a click lets you type it.");
}

void scene_panel(Desk& desk) {
    heading("Place");
    place_fields(desk);
    if (!desk.outcome.subjects.empty()) {
        for (const std::string& line : desk.outcome.subjects[0].world_notes)
            paragraph(line, color::dim);
    }
    heading("Sky");
    sky_fields(desk);
    heading("Player");
    player_fields(desk);
    heading("Game");
    game_fields(desk);
}

}  // namespace shaderpack::preview
