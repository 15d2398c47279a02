#include "cli/check_render.h"

#include <ostream>

#include <cereal/types/tuple.hpp>

#include "cli/print_report.h"
#include "compiler/package/destination.h"
#include "compiler/source/bytes.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/process.h"
#include "compiler/source/text.h"
#include "renderer/gl/link_workers.h"
#include "renderer/play/play_worker.h"
#include "renderer/scene/scene_file.h"
#include "renderer/unmapped_blocks.h"
#include "validator/report/condense.h"
#include "validator/report/html_report.h"
#include "validator/trigger_wording.h"

namespace shaderpack {
namespace {

/// Those that `play_options` reads.
auto briefed_fields(auto& arguments) {
    return std::tie(arguments.path, arguments.scene, arguments.world, arguments.assets,
                    arguments.resource_packs, arguments.software, arguments.time_limit,
                    arguments.selection.dimensions);
}

}  // namespace

void CheckArguments::add_render(Command& command) {
    command.flag(
        "--render", render,
        "Also play the pack through the game's states, and report wrong values and pictures");
    command.option("--state", states, "NAME", "With --render: only this state, such as far-out");
    command.option("--scene", scene, "NAME",
                   "Play in this scene, or without --render, list its blocks that have no ID");
    command.option("--html", html, "DIR", "Write a page of the findings and their pictures here");
    add_drawing_inputs(command);
}

Drawing CheckArguments::open_drawing(const Console& console) const {
    if (!render) {
        if (!states.empty()) throw Failure("--state needs --render");
        if (world.empty() && scene.empty() && !(assets.empty() && resource_packs.empty()))
            throw Failure("--assets and --resource-pack need --render, --world or --scene");
        return {};
    }
    std::shared_ptr<DrawingInputs> inputs;
    PlayOptions options = play_options(inputs, [&](const Diagnostic& overdue) {
        print_report({{{overdue}}}, format, console);
        console.out.flush();
    });
    options.driver = GlContext(software).driver();
    for (const std::string& name : states) options.states.push_back(&find_state(name));
    if (has_workers() && needs_workers(options.driver, static_cast<unsigned>(threads)))
        options.workers = {process::own_program(), to_bytes(briefed_fields(*this))};

    Drawing opened{[inputs, options](const DrawingTask& task) { return play_pack(task, options); },
                   states};
    opened.flags = world_flags();
    // The cache does not follow the files that those flags name.
    if (opened.flags.empty()) opened.driver = options.driver.name();
    if (software) opened.flags += " --software";
    return opened;
}

PlayOptions CheckArguments::play_options(std::shared_ptr<DrawingInputs>& inputs,
                                         std::function<void(const Diagnostic&)> last_words) const {
    // The check chooses among the targets and dimensions.
    DrawingArguments of_pictures = *this;
    of_pictures.targets.clear();
    if (world.empty() || selection.dimensions.size() > 1) of_pictures.selection.dimensions.clear();
    inputs = std::make_shared<DrawingInputs>(of_pictures, std::move(last_words));
    PlayOptions options{.driver = {.is_software = software}, .shot = inputs->base_shot()};
    const SceneFolders folders{"", std::filesystem::path(path) / "scenes",
                               &inputs->base_shot().scene};
    if (!scene.empty() || !world.empty())
        options.scene = load_scene(scene.empty() ? folders.usual_scene() : scene, folders);
    // It looks for the game at its first call, which must not be on several threads.
    if (options.scene && options.scene->save) options.shot.request.assets->over_installed_game();
    return options;
}

bool serve_plays_of_check(std::istream& requests, std::ostream& answers) {
    std::shared_ptr<DrawingInputs> inputs;
    return serve_plays(requests, answers, [&](std::string briefing, auto last_words) {
        CheckArguments arguments;
        auto fields = briefed_fields(arguments);
        from_bytes(std::move(briefing), fields);
        return arguments.play_options(inputs, std::move(last_words));
    });
}

std::string CheckArguments::world_flags() const {
    std::string flags;
    const auto repeat = [&](const char* flag, const std::vector<std::string>& values) {
        for (const std::string& value : values) {
            if (!value.empty()) flags += fmt::format(" --{} {}", flag, shell_word(value));
        }
    };
    repeat("scene", {scene});
    repeat("world", {world});
    repeat("assets", assets);
    repeat("resource-pack", resource_packs);
    return flags;
}

Survey CheckArguments::open_survey() const {
    if (world.empty() && scene.empty()) return {};
    DrawingArguments of_world = *this;
    of_world.targets.clear();
    if (of_world.selection.dimensions.size() > 1) of_world.selection.dimensions.clear();
    const auto inputs = std::make_shared<DrawingInputs>(of_world, nullptr);
    Scene place = inputs->base_shot().scene;
    if (!scene.empty())
        place = load_scene(scene, {"", std::filesystem::path(path) / "scenes", &place});
    // With --render, a scene of our own blocks is only a place to play in.
    if (render && !place.save) return {};
    return {[inputs, place](const Configuration& configuration) {
                return find_unmapped_blocks(configuration, place,
                                            inputs->base_shot().request.assets);
            },
            world_flags()};
}

std::filesystem::path CheckArguments::page() const {
    return to_lower(html).ends_with(".html") ? std::filesystem::path(html)
                                             : std::filesystem::path(html) / "index.html";
}

void CheckArguments::require_safe_page(const PackFiles& files) const {
    if (!html.empty())
        require_safe_output(files, page(), {"a page of `check`", "<", html_report_title});
}

void CheckArguments::write_pictures(Report& report, const Request& request,
                                    const Console& console) const {
    bool are_all_kept = true;
    for (Finding& finding : report.findings) {
        auto& [png, file] = finding.picture;
        if (png.empty()) continue;
        // Named for its content, so that it replaces nothing else.
        const std::string name =
            fmt::format("{}-{:012x}.png", rule_name(finding.rule), hash_of(png) >> 16);
        if (!html.empty()) {
            file = (page().parent_path() / name).generic_string();
            write_file(file, png);
        } else if (!request.cache_folder.empty() && keep_file(request.cache_folder / name, png)) {
            file = (request.cache_folder / name).generic_string();
        } else {
            are_all_kept = false;
        }
    }
    if (!are_all_kept)
        console.remark("note: with no cache, only --html DIR keeps the marked pictures");
    if (html.empty()) return;
    write_file(page(), html_report(condensed(report)));
    console.remark("wrote " + page().generic_string());
}

}  // namespace shaderpack
