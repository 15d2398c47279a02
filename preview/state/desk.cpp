#include "preview/state/desk.h"

#include "compiler/package/destination.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "preview/state/saved_files.h"
#include "preview/system/editor.h"
#include "renderer/save/save.h"
#include "renderer/scene/scene_file.h"
#include "renderer/testing/picture_tests.h"

namespace shaderpack::preview {

namespace fs = std::filesystem;

Desk::Desk(const Setup& given) : setup(given), view(given.view) {
    load_shot();
    if (!setup.other_pack.empty()) other = {setup.other_pack, view.settings};
}

void Desk::load_shot() {
    Shot shot = setup.base;
    shot.scene = scene_of(view, setup.pack, setup.base.scene);
    shot.scene.approach.clear();
    shot.scene.sun_angle.reset();
    shot.scene.end_time.reset();
    shot.mods = view.mods;
    shot.iris = view.iris;
    shot.request.dimension = view.dimension;
    if (!view.point) {
        view.point = {shot.scene.camera, static_cast<double>(shot.scene.time), shot.scene.clock};
    } else if (shot_) {
        shot.scene.camera = scene().camera;  // The world is built around it.
    }
    shot_ = std::make_shared<const Shot>(std::move(shot));
}

void Desk::refresh_shot() {
    scene_failure = notice_of([&] {
                        load_shot();
                        return "";
                    }).text;
}

Order Desk::order() const {
    Order order{.subjects = {{setup.pack, view.settings}},
                .revision = revision_,
                .shot = shot_,
                .point = view.point.value_or(Viewpoint()),
                .beats = beats_,
                .area = area,
                .divisor = divisor,
                .touched = touched_,
                .times_passes = view.panel == Panel::Passes};
    if (other) order.subjects.push_back(*other);
    if (view.panel == Panel::Buffers) {
        order.inspection = {.probe = probe, .checks_values = checks_values};
        order.view = buffer_view;
    } else if (view.panel == Panel::Pixel) {
        order.inspection = {std::nullopt, spot, watch, shows_watch};
        order.view = watch_view;
    } else if (view.panel == Panel::Passes) {
        order.inspection.shows_heat = shows_heat;
    }
    return order;
}

void Desk::read_menu(std::shared_ptr<const Pack> pack) {
    tell(notice_of([&] {
        menu_ = PackMenu(std::move(pack), view.language);
        return "";
    }));
}

void Desk::receive(Outcome latest) {
    const auto pack_of = [](const Outcome& each) {
        return each.subjects.empty() ? nullptr : each.subjects[0].pack;
    };
    if (pack_of(latest) != pack_of(outcome)) read_menu(pack_of(latest));
    outcome = std::move(latest);
}

void Desk::files_changed() {
    ++revision_;
    refresh_shot();
}

void Desk::pass_time(double seconds) {
    constexpr double ticks_a_second = 20;
    Viewpoint& point = *view.point;
    point.clock = std::fmod(point.clock + seconds, clock_period);
    if (view.time_runs) point.time += seconds * ticks_a_second * view.time_speed;
    ++beats_;
}

void Desk::advance(double seconds, const vec3& heading, double pace) {
    // The window sleeps while nothing can be drawn, and should not leap when it wakes.
    seconds = std::min(seconds, 0.5);
    CameraPose& camera = view.point->camera;
    if (heading != vec3(0)) fly(camera, heading, seconds * speed * pace);
    if (!view.is_paused && outcome.frames > 0) pass_time(seconds);

    // Building the world anew takes a moment, so it waits for a stop if it can.
    if (scene().save) return;
    const dvec3 away = camera.position - scene().camera.position;
    if (std::hypot(away.x, away.z) < scene().view_reach() * (heading == vec3(0) ? 0.3 : 0.9))
        return;
    Shot moved = *shot_;
    moved.scene.camera = camera;
    shot_ = std::make_shared<const Shot>(std::move(moved));
}

void Desk::step() {
    view.is_paused = true;
    pass_time(scene().frame_time);
}

void Desk::set_time_of_day(double ticks) {
    double& time = view.point->time;
    time +=
        ticks - std::floor(ticks / ticks_per_day) * ticks_per_day - std::fmod(time, ticks_per_day);
}

void Desk::set_moon_phase(int phase) {
    view.point->time = std::fmod(view.point->time, ticks_per_day) + phase * ticks_per_day;
}

std::vector<std::string> Desk::scene_names() const {
    std::vector<std::string> names;
    std::error_code none;
    for (const auto& entry : fs::directory_iterator(setup.pack / "scenes", none)) {
        if (entry.path().extension() == ".toml") names.push_back(entry.path().stem().string());
    }
    std::ranges::sort(names);
    if (setup.base.scene.save) {
        add_once(names, SceneFolders{.start = &setup.base.scene}.usual_scene());
        return names;
    }
    for (const EmbeddedFile& file : builtin_scenes()) add_once(names, file.name);
    return names;
}

void Desk::choose_scene(const std::string& name) {
    const View before = view;
    view.scene = name;
    view.scene_changes.clear();
    view.point.reset();
    view.dimension.clear();
    refresh_shot();
    if (scene_failure.empty()) return;
    tell({std::exchange(scene_failure, {}), true});
    view = before;
}

std::vector<std::string> Desk::dimension_names() const {
    std::vector<std::string> names;
    if (scene().save) {
        for (const auto& [id, regions] : scene().save->save->dimensions) names.push_back(id);
        return names;
    }
    names.assign(world_names.begin(), world_names.end());
    if (!menu_) return names;
    const DimensionMap& map = menu_->pack().dimensions;
    for (const Dimension& each : map.dimensions) add_once(names, each.name);
    if (map.other) names.push_back(map.other->name);
    return names;
}

std::string Desk::dimension() const {
    return !view.dimension.empty() ? view.dimension
           : scene().save          ? scene().save->id
                                   : std::string(world_names[static_cast<int>(scene().world)]);
}

void Desk::choose_dimension(const std::string& name) {
    if (scene().save) {
        // The save finds the camera a place there.
        const Viewpoint before = *std::exchange(view.point, std::nullopt);
        view.dimension.clear();
        change_scene("dimension", toml_string(name));
        view.point = {view.point.value_or(before).camera, before.time, before.clock};
        return;
    }
    const auto* const known = std::ranges::find(world_names, name);
    const bool is_the_games = known != world_names.end();
    if (is_the_games && scene().world != static_cast<WorldKind>(known - world_names.begin()))
        return choose_scene(name == "overworld" ? "landscape" : name);
    view.dimension = is_the_games ? "" : name;
    refresh_shot();
}

void Desk::change_scene(const std::string& key, const std::string& value) {
    view.scene_changes[key] = value;
    refresh_shot();
}

Settings Desk::settings() const {
    return menu_ ? settings_of(view.settings, menu_->pack().options) : Settings();
}

void Desk::set_option(const Option& option, std::string_view value) {
    view.settings.erase(std::string(option.name.text()));
    if (value != option.default_value) view.settings.emplace(option.name.text(), value);
    if (!option.is_boolean) add_once(touched_, option.name);
}

void Desk::choose_profile(const Profile& profile) {
    view.settings = choices_of(with_profile(settings(), profile, menu_->pack().options));
}

void Desk::choose_language(const std::string& code) {
    view.language = code;
    read_menu(outcome.subjects[0].pack);
}

void Desk::load_settings(const fs::path& file) {
    with_pack([&](const Pack& pack) {
        const Plan plan = make_plan(pack, {.settings_file = file.string()});
        view.settings = choices_of(plan.chosen);
        const std::string loaded = fmt::format(
            "loaded {} from {}", count_of(plan.chosen.size(), "setting"), file.filename().string());
        return plan.ignored_settings.empty()
                   ? loaded
                   : loaded + "; the game would ignore " + list_in_words(plan.ignored_settings);
    });
}

void Desk::compare_with(const fs::path& pack) {
    tell(notice_of([&] {
        PackFiles::open(pack);
        other = {fs::absolute(pack), view.settings};
        return "";
    }));
}

void Desk::save_screenshot() {
    with_pack([&](const Pack& pack) {
        const fs::path folder = "screenshots";
        require_outside_sources(pack.files, folder);
        Shot shot = *shot_;
        shaderpack::change_scene(shot.scene, scene_keys({.point = view.point}), "the view");
        shot.request.size = screenshot_size;
        shot.request.checks_values = false;
        errands_.emplace_back([shot, folder, name = shot.scene.name](Viewer& viewer) {
            const std::string picture = encode_png(viewer.shoot(shot));
            const fs::path file = unused_path(folder, name, ".png");
            write_file(file, picture);
            return saved(file);
        });
        return fmt::format("drawing a screenshot at {}x{}", screenshot_size.x, screenshot_size.y);
    });
}

void Desk::save_scene() {
    with_pack([&](const Pack& pack) { return saved(preview::save_scene(pack, view, save_name)); });
}

void Desk::save_picture_test() {
    errands_.emplace_back(
        [seen = view, name = save_name, size = test_size, base = setup.base](Viewer& viewer) {
            const std::shared_ptr<const Pack> pack = viewer.outcome().subjects.at(0).pack;
            if (!pack) throw Failure("there is no pack");
            const fs::path& root = pack->files.origin;
            const fs::path file = preview::save_picture_test(*pack, seen, name, size);
            try {
                // Drawn from the file, so that it is just what `test` will draw.
                const PictureTest test =
                    read_picture_tests("tests/" + file.filename().string(), {root, base}).front();
                write_file(root / test.image, encode_png(viewer.shoot(test.shots.at(""))));
                return fmt::format("{} and its picture", saved(file));
            } catch (const Failure&) {
                fs::remove(file);
                throw;
            }
        });
    tell({"drawing the test's picture"});
}

void Desk::open_place(const fs::path& pack, const Place& place) {
    tell(notice_of([&] {
        open_in_editor(setup.editor, pack, place);
        return fmt::format("opened {} in your editor", place.file);
    }));
}

void Desk::with_pack(const std::function<std::string(const Pack&)>& work) {
    tell(menu_ ? notice_of([&] { return work(menu_->pack()); })
               : Notice{"the pack has not been read yet", true});
}

void Desk::tell(const Notice& latest) {
    if (latest.text.empty()) return;
    notice = {printable(latest.text), latest.is_error};
    notice_time = std::chrono::steady_clock::now();
    if (setup.on_notice) setup.on_notice((notice.is_error ? "error: " : "") + notice.text);
}

}  // namespace shaderpack::preview
