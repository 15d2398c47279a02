#include "preview/state/view.h"

#include <sstream>

#include "compiler/source/disk.h"
#include "compiler/source/hash.h"
#include "compiler/source/text.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/toml_fields.h"

namespace shaderpack::preview {
namespace {

toml::table table_of(const Choices& choices) {
    toml::table table;
    table.insert(choices.begin(), choices.end());
    return table;
}

Choices read_choices(const toml::table& file, std::string_view key) {
    Choices choices;
    for (const auto& [name, value] : read_table(file, key))
        choices.emplace(name.str(), value.value_or(""));
    return choices;
}

}  // namespace

Settings settings_of(const Choices& choices, const Options& options) {
    Settings settings;
    for (const auto& [name, value] : choices) options.set(settings, name, value);
    return settings;
}

Choices choices_of(const Settings& settings) {
    Choices choices;
    for (const Setting& setting : settings)
        choices.emplace(setting.option.text(), setting.value.text());
    return choices;
}

std::string toml_string(std::string_view text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(std::string(text)),
                                toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string scene_keys(const View& view) {
    Choices keys = view.scene_changes;
    if (view.point) {
        const auto& [camera, time, clock] = *view.point;
        const auto ticks = static_cast<std::int64_t>(time);
        keys.erase("camera.look_at");
        keys["camera.position"] = fmt::format("[{:.3f}, {:.3f}, {:.3f}]", camera.position.x,
                                              camera.position.y, camera.position.z);
        keys["camera.yaw"] = fmt::format("{:.2f}", camera.yaw);
        keys["camera.pitch"] = fmt::format("{:.2f}", camera.pitch);
        keys["camera.path"] = "[]";
        keys["time"] = std::to_string(ticks % ticks_per_day);
        keys["day"] = std::to_string(ticks / ticks_per_day);
        keys["clock"] = fmt::format("{:.3f}", clock);
    }
    std::string text;
    for (const auto& [key, value] : keys) text += fmt::format("{} = {}\n", key, value);
    return text;
}

Scene scene_of(const View& view, const std::filesystem::path& pack, const Scene& start) {
    Scene scene = load_scene(view.scene, {"", pack / "scenes", &start});
    change_scene(scene, scene_keys(view), "the view");
    return scene;
}

std::filesystem::path view_file(const std::filesystem::path& folder,
                                const std::filesystem::path& pack) {
    return folder / "views" /
           fmt::format("{:016x}.toml", hash_of(std::filesystem::weakly_canonical(pack).string()));
}

void write_view(const View& view, const std::filesystem::path& file) {
    toml::array mods;
    for (const Mod mod : view.mods) mods.push_back(mod_table[static_cast<int>(mod)].name);
    toml::table table{{"scene", view.scene},
                      {"world", view.world},
                      {"scene_changes", table_of(view.scene_changes)},
                      {"dimension", view.dimension},
                      {"mods", mods},
                      {"iris", view.iris},
                      {"settings", table_of(view.settings)},
                      {"paused", view.is_paused},
                      {"time_runs", view.time_runs},
                      {"time_speed", view.time_speed},
                      {"language", view.language},
                      {"panel", static_cast<int>(view.panel)},
                      {"text_scale", view.text_scale}};

    if (view.point) {
        const auto& [camera, time, clock] = *view.point;
        table.insert("point", toml::array{camera.position.x, camera.position.y, camera.position.z,
                                          camera.yaw, camera.pitch, time, clock});
    }
    std::ostringstream text;
    text << table << '\n';
    write_file(file, text.str());
}

View read_view(const std::filesystem::path& file) {
    const toml::table table = parse_toml(read_text_file(file), file.string());
    View view;
    read_into(view.scene, table, "scene");
    read_into(view.world, table, "world");
    view.scene_changes = read_choices(table, "scene_changes");
    read_into(view.dimension, table, "dimension");
    for (const std::string& mod : read_strings(table, "mods")) view.mods.push_back(parse_mod(mod));
    read_into(view.iris, table, "iris");
    view.settings = read_choices(table, "settings");
    read_into(view.is_paused, table, "paused");
    read_into(view.time_runs, table, "time_runs");
    read_into(view.time_speed, table, "time_speed", 1, 1000);
    read_into(view.language, table, "language");
    read_into(view.text_scale, table, "text_scale", 0.5, 3);
    view.panel = static_cast<Panel>(
        read_between(table, "panel", 0, static_cast<int>(Panel::None)).value_or(0));
    if (const std::vector<double> n = read_numbers(table, "point", 7, 7); !n.empty()) {
        view.point = {
            {{n[0], n[1], n[2]}, static_cast<float>(n[3]), static_cast<float>(n[4])}, n[5], n[6]};
    }
    return view;
}

}  // namespace shaderpack::preview
