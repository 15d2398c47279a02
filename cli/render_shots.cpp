#include "cli/render_shots.h"

#include "compiler/frame/resolution.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/scene/scene_file.h"

namespace shaderpack {
namespace {

using Shots = std::vector<LabelledShot>;
using Words = std::vector<std::string>;

constexpr ivec2 sheet_cell_size(640, 360);
constexpr int animation_frames = 120;
constexpr std::size_t most_shots = 256;

/// Repeats every shot for each of `values`.
void vary(Shots& shots, const Words& values,
          const std::function<void(Shot&, const std::string&)>& apply) {
    if (values.empty()) return;
    if (shots.size() * values.size() > most_shots)
        throw Failure("a sheet holds up to {} renders", most_shots);
    Shots varied;
    for (const LabelledShot& earlier : shots) {
        for (const std::string& value : values) {
            LabelledShot& next = varied.emplace_back(earlier);
            apply(next.shot, value);
            if (values.size() > 1) next.label += (next.label.empty() ? "" : ", ") + value;
        }
    }
    shots = std::move(varied);
}

/// `--with KEY=VALUE` takes a bare word for text, as shells make quotes awkward.
std::string as_toml(std::string_view value) {
    const bool is_word = !value.empty() && !is_digit(value.front()) &&
                         is_word_character(value.front()) && value != "true" && value != "false";
    return fmt::format("{0}{1}{0}", is_word ? "'" : "", value);
}

void change(Scene& scene, std::string_view key, std::string_view value, std::string_view option) {
    change_scene(scene, fmt::format("{} = {}", key, as_toml(value)), option);
}

Scene scene_named(const std::string& name, const RenderArguments& arguments, const Shot& base) {
    Scene scene =
        load_scene(name, {"", std::filesystem::path(arguments.path) / "scenes", &base.scene});
    for (const std::string_view text : arguments.scene_changes) {
        const auto [key, value] = scene_change(text);
        change(scene, key, value, "--with");
    }
    if (!arguments.camera.empty()) move_camera(scene, arguments.camera);
    if (!arguments.end_time.empty()) change(scene, "end_time", arguments.end_time, "--end-time");
    if (!arguments.frames.empty()) change(scene, "frames", arguments.frames, "--frames");
    return scene;
}

Words chosen_scenes(const RenderArguments& arguments, const Shot& base) {
    if (arguments.scenes == Words{"all"}) {
        return {"landscape", "underwater", "cave",   "room",
                "materials", "oddities",   "nether", "end"};
    }
    if (!arguments.scenes.empty()) return arguments.scenes;
    return {usual_scene(base)};
}

Words chosen_profiles(const Words& names, const Pack& pack) {
    if (names != Words{"all"} || find_named(std::span(pack.profiles), "all") != nullptr)
        return names;
    Words all;
    for (const Profile& profile : pack.profiles) all.push_back(profile.name);
    return all.empty() ? Words{default_profile_name} : all;
}

/// `NAME` for all of an option's values, or `NAME=A,B` for some.
Words varied_assignments(std::string_view text, const Pack& pack) {
    if (text.empty()) return {};
    const std::size_t equals = text.find('=');
    const std::string_view name = text.substr(0, equals);
    const Option* option = pack.options.find(name);
    // `configure` refuses it, in the words that it has for `--set`.
    if (option == nullptr) return {fmt::format("{}=", name)};
    Words assignments;
    for (const auto value :
         equals == std::string_view::npos ? option->values : split(text.substr(equals + 1), ',')) {
        assignments.push_back(fmt::format("{}={}", name, value));
    }
    return assignments;
}

std::vector<Probe> chosen_probes(const RenderArguments& arguments) {
    // Before `final` there is no screen to look at.
    const Words usual = {std::string(arguments.passes.empty() ? screen_name : "colortex0")};
    std::vector<Probe> probes;
    for (const std::string& pass : arguments.passes.empty() ? Words{""} : arguments.passes) {
        for (const std::string& buffer : arguments.buffers.empty() ? usual : arguments.buffers) {
            probes.push_back({buffer, pass});
        }
    }
    return probes;
}

}  // namespace

std::pair<std::string, std::string> scene_change(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        throw Failure("`--with {}` needs the form KEY=VALUE", text);
    return {std::string(trim(text.substr(0, equals))), as_toml(trim(text.substr(equals + 1)))};
}

void move_camera(Scene& scene, const std::string& camera) {
    const auto parts = split(camera, ',');
    if ((parts.size() != 3 && parts.size() != 5) ||
        !std::ranges::all_of(
            parts, [](std::string_view part) { return parse_number(trim(part)).has_value(); })) {
        throw Failure("--camera takes X,Y,Z or X,Y,Z,YAW,PITCH, not `{}`", camera);
    }
    scene.approach.clear();
    change(scene, "camera.position", fmt::format("[{},{},{}]", parts[0], parts[1], parts[2]),
           "--camera");
    if (parts.size() == 3) return;
    change(scene, "camera.yaw", parts[3], "--camera");
    change(scene, "camera.pitch", parts[4], "--camera");
}

ivec2 parse_size(const std::string& text) {
    const std::optional<Resolution> size = parse_resolution(text);
    if (!size || std::max(size->width, size->height) > max_screen_side) {
        throw Failure("--size takes WIDTHxHEIGHT, each from 1 to {}, not `{}`", max_screen_side,
                      text);
    }
    return {size->width, size->height};
}

std::string usual_scene(const Shot& base) {
    const std::string& dimension = base.request.dimension;
    return dimension.ends_with("nether") ? "nether"
           : dimension.ends_with("end")  ? "end"
                                         : SceneFolders{.start = &base.scene}.usual_scene();
}

bool RenderArguments::is_animated() const {
    return to_lower(output).ends_with(".webp");
}

Shots plan_shots(const RenderArguments& arguments, const Shot& base, const Pack& pack) {
    Shots shots = {{"", base}};
    vary(shots, chosen_scenes(arguments, base), [&](Shot& shot, const std::string& name) {
        shot.scene = scene_named(name, arguments, base);
    });
    vary(shots, arguments.times,
         [](Shot& shot, const std::string& time) { change(shot.scene, "time", time, "--time"); });
    vary(shots, arguments.weathers, [](Shot& shot, const std::string& weather) {
        change(shot.scene, "weather", weather, "--weather");
    });
    vary(shots, chosen_profiles(base.selection.profiles, pack),
         [](Shot& shot, const std::string& profile) { shot.selection.profiles = {profile}; });
    vary(shots, varied_assignments(arguments.varied_option, pack),
         [](Shot& shot, const std::string& assignment) {
             shot.selection.assignments.push_back(assignment);
         });

    const std::vector<Probe> probes = chosen_probes(arguments);
    for (auto& [label, shot] : shots) {
        configure(pack, shot.selection);
        shot.request.probes = probes;
        shot.request.for_timing = arguments.timings;
        shot.request.times_passes = arguments.timings || arguments.format == "json";
        if (shots.size() * probes.size() > 1 || arguments.every > 0)
            shot.request.size = sheet_cell_size;
        if (arguments.is_animated()) {
            shot.request.size = sheet_cell_size;
            shot.request.settles_first = true;
            shot.scene.frames = shot.scene.frames.value_or(animation_frames);
            if (arguments.every > *shot.scene.frames)
                throw Failure("--every is more than the number of frames");
        }
        if (!arguments.size.empty()) shot.request.size = parse_size(arguments.size);
    }
    return shots;
}

}  // namespace shaderpack
