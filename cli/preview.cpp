#include "preview/preview.h"

#include <memory>
#include <mutex>
#include <ostream>

#include "cli/commands.h"
#include "cli/render_shots.h"
#include "compiler/source/failure.h"
#include "compiler/source/links.h"
#include "compiler/source/text.h"
#include "renderer/save/save.h"
#include "renderer/scene/scene_file.h"
#include "validator/report/json.h"
#include "validator/report/text_report.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;
using preview::View;

struct PreviewArguments : DrawingArguments {
    std::string scene;
    std::string time;
    std::string weather;
    std::string camera;
    std::vector<std::string> scene_changes;
    std::string size;
    std::string other_pack;
    std::string editor;
    bool is_fresh = false;
};

/// Ending in its own name, and the same if the current folder is deleted and made again.
fs::path full_path(const std::string& path) {
    return path.empty() || !fs::exists(path) ? fs::path(path) : real_path(path);
}

std::string world_of(const preview::Setup& setup) {
    return setup.base.scene.save ? setup.base.scene.save->save->path.string() : "";
}

/// One that can no longer be shown is not worth refusing to start for.
View last_view(const preview::Setup& setup, const Console& console) {
    if (!fs::exists(setup.view_file)) return {};
    try {
        View view = preview::read_view(setup.view_file);
        if (view.world == world_of(setup)) scene_of(view, setup.pack, setup.base.scene);
        return view;
    } catch (const Failure& failure) {
        console.remark(
            fmt::format("starting afresh, as the last view is gone: {}", failure.what()));
        return {};
    }
}

void choose_scene(const PreviewArguments& arguments, preview::Setup& setup) {
    View& view = setup.view;
    if (!arguments.scene.empty() || !arguments.selection.dimensions.empty() ||
        view.world != world_of(setup)) {
        view.world = world_of(setup);
        view.scene = arguments.scene.empty() ? usual_scene(setup.base) : arguments.scene;
        if (to_lower(view.scene).ends_with(".toml")) view.scene = fs::absolute(view.scene).string();
        view.scene_changes.clear();
        if (setup.base.scene.save)
            view.scene_changes["dimension"] = preview::toml_string(setup.base.scene.save->id);
        view.point.reset();
        view.dimension = setup.base.request.dimension;
    }
    Scene scene = scene_of(view, setup.pack, setup.base.scene);
    std::vector<std::string> changes = arguments.scene_changes;
    if (!arguments.time.empty()) changes.push_back("time=" + arguments.time);
    if (!arguments.weather.empty()) changes.push_back("weather=" + arguments.weather);
    for (const std::string& text : changes) {
        const auto [key, value] = scene_change(text);
        change_scene(scene, fmt::format("{} = {}", key, value), text);
        view.scene_changes[key] = value;
    }
    if (!arguments.camera.empty()) move_camera(scene, arguments.camera);
    // Naming the scene's own dimension changes nothing.
    if (view.dimension == world_names[static_cast<int>(scene.world)]) view.dimension.clear();
    view.point = {scene.camera, static_cast<double>(scene.time), scene.clock};
}

/// Each argument takes the place of its part of the last view.
void apply_arguments(const PreviewArguments& arguments, preview::Setup& setup) {
    View& view = setup.view;
    choose_scene(arguments, setup);
    if (!arguments.iris.empty() || !arguments.minecraft.empty()) view.iris.clear();
    const Selection& selection = arguments.selection;
    if (selection.profiles.size() > 1) throw Failure("`preview` takes one --profile");
    PackFiles files = PackFiles::open(setup.pack);
    if (!selection.profiles.empty() || !selection.assignments.empty() ||
        !selection.settings_file.empty()) {
        const Pack pack(std::move(files), setup.environment, 0);
        view.settings = preview::choices_of(configure(pack, selection).settings);
    }
    // The window can take these away again, so they are the view's.
    if (!setup.environment.mods.empty()) view.mods = std::exchange(setup.environment.mods, {});
    if (!setup.other_pack.empty()) PackFiles::open(setup.other_pack);
}

std::string findings_text(const Diagnostics& diagnostics, const Console& console) {
    Report report;
    for (const Diagnostic& diagnostic : diagnostics) report.findings.push_back({diagnostic});
    return text_findings(report, console.color);
}

void print_faults(const preview::Outcome& outcome, const Console& console, std::string& last) {
    std::string faults;
    for (const preview::SubjectOutcome& subject : outcome.subjects) {
        if (!subject.failure.empty()) faults += "error: " + printable(subject.failure) + '\n';
        if (!subject.errors.empty()) faults += findings_text(subject.errors, console);
    }
    if (std::exchange(last, faults) == faults) return;
    console.print(faults.empty() ? "the pack draws again\n" : faults);
    console.out.flush();
}

void print_json(const preview::Outcome& outcome, double panel_seconds, const Console& console) {
    constexpr const char* changes[] = {"none", "numbers", "settings", "files"};
    const preview::SubjectOutcome& own = outcome.subjects.front();
    const ivec2 size = own.picture.size();
    const Json frame = {{"frame", outcome.frames},
                        {"width", size.x},
                        {"height", size.y},
                        {"change", changes[static_cast<int>(own.change)]},
                        {"faulty", own.is_faulty()},
                        {"settled", outcome.is_settled},
                        {"links", own.links},
                        {"ms",
                         {{"load", 1000 * own.load_seconds},
                          {"frame", 1000 * outcome.frame_seconds},
                          {"submit", 1000 * own.own_seconds},
                          {"panels", 1000 * panel_seconds}}}};
    console.print(frame.dump() + '\n');
    console.out.flush();
}

ExitStatus preview_pack(const PreviewArguments& arguments, const Console& console) {
    const DrawingInputs inputs(arguments, [&](const Diagnostic& overdue) {
        console.err << findings_text({overdue}, console) << std::flush;
    });
    preview::Setup setup{
        .pack = full_path(arguments.path),
        .other_pack = full_path(arguments.other_pack),
        .environment = inputs.environment(),
        .base = inputs.base_shot(),
        .editor = arguments.editor,
        .window_size = arguments.size.empty() ? ivec2(0) : parse_size(arguments.size),
        .software_only = arguments.software};

    if (!arguments.no_cache && !console.cache_folder.empty())
        setup.view_file = preview::view_file(console.cache_folder, setup.pack);
    if (!arguments.is_fresh) setup.view = last_view(setup, console);
    apply_arguments(arguments, setup);

    std::string faults;
    setup.on_frame = [&](const preview::Outcome& outcome, double panel_seconds) {
        arguments.format == "json" ? print_json(outcome, panel_seconds, console)
                                   : print_faults(outcome, console, faults);
    };
    setup.on_notice = [&](const std::string& line) { console.remark(line); };
    preview::run_window(setup);
    return ExitStatus::Success;
}

}  // namespace

void define_preview(Command& command) {
    const auto arguments = std::make_shared<PreviewArguments>();
    PreviewArguments& a = *arguments;
    a.add_drawing(command);
    command.option("--scene", a.scene, "NAME",
                   "A scene's name or .toml file (default: the last view)");
    command.option("--time", a.time, "TIME", "Ticks, or a word such as sunset");
    command.option("--weather", a.weather, "NAME", "clear, rain or thunder");
    command.option("--camera", a.camera, "X,Y,Z[,YAW,PITCH]", "Where the eye is and looks");
    command.option("--with", a.scene_changes, "KEY=VALUE", "Change any key of the scene");
    command.option("--size", a.size, "WxH", "Of the window");
    command.option("--compare", a.other_pack, "PACK",
                   "Show another version or pack left of a wipe");
    command.option(
        "--editor", a.editor, "COMMAND",
        "What a click on a fault starts (default: VISUAL, EDITOR, or one that is installed)");
    command.flag("--fresh", a.is_fresh, "Do not start from the last view");
    command.run = [arguments](const Console& console) { return preview_pack(*arguments, console); };
}

}  // namespace shaderpack
