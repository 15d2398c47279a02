#include <memory>

#include "cli/commands.h"
#include "cli/render_shots.h"
#include "cli/watch/watch.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/image/contact_sheet.h"
#include "renderer/scene/scene_file.h"
#include "validator/report/json.h"
#include "validator/report/json_report.h"
#include "validator/report/text_report.h"

namespace shaderpack {
namespace {

ExitStatus list_blocks(const Console& console) {
    for (const BlockType& block : builtin_blocks()) {
        console.print(block.name + (block.states.empty() ? "" : '[' + block.states + ']') + '\n');
    }
    return ExitStatus::Success;
}

ExitStatus list_scenes(const Console& console) {
    for (const EmbeddedFile& file : builtin_scenes()) {
        console.print(fmt::format("{:<12}{}\n", file.name, load_scene(file.name).description));
    }
    return ExitStatus::Success;
}

std::string timing_table(const std::string& label, const Rendering& rendering) {
    double total = 0;
    for (const PassTime& time : rendering.times) total += time.milliseconds;
    std::string text = fmt::format("{:<32}{:>10}{:>8}\n", label.empty() ? "pass" : printable(label),
                                   "ms", "share");
    for (const auto& [pass, milliseconds] : rendering.times) {
        text += fmt::format("  {:<30}{:>10.3f}{:>7.1f}%\n", pass, milliseconds,
                            100 * milliseconds / total);
    }
    return text + fmt::format("  {:<30}{:>10.3f}\n", "frame", total);
}

Json describe_render(const LabelledShot& planned, const Rendering& rendering) {
    Json passes = Json::array();
    for (const auto& [pass, milliseconds] : rendering.times)
        passes.push_back({{"pass", pass}, {"ms", milliseconds}});
    const RenderStats& stats = rendering.stats;
    return {{"label", planned.label},
            {"scene", planned.shot.scene.name},
            {"width", planned.shot.request.size.x},
            {"height", planned.shot.request.size.y},
            {"frames", rendering.frames},
            {"passes", passes},
            {"seconds",
             {{"scene", stats.scene},
              {"compile", stats.compile},
              {"passes", stats.passes},
              {"total", stats.total}}}};
}

/// Collects the renders of one command into its file and its report.
class RenderOutput {
public:
    explicit RenderOutput(const RenderArguments& arguments) : arguments_(arguments) {}

    void shoot(Studio& studio, LabelledShot planned) {
        if (arguments_.every > 0) {
            planned.shot.request.on_frame = [&](int frame, const FloatImage& screen) {
                if ((frame + 1) % arguments_.every == 0)
                    add_cell(planned.label, fmt::format("frame {}", frame + 1), screen);
            };
        }
        Rendering rendering = studio.shoot(planned.shot);
        for (const Diagnostic& diagnostic : rendering.diagnostics)
            add_finding(diagnostic, planned.label);
        const RenderRequest& request = planned.shot.request;
        if (rendering.pictures.empty()) {
            cells_.push_back({planned.label + ": failed",
                              Image(request.size.x, request.size.y, Rgba(48, 0, 0, 255))});
            return;
        }
        renders_.push_back(describe_render(planned, rendering));
        if (arguments_.timings) tables_ += timing_table(planned.label, rendering);
        for (std::size_t index = 0; index < request.probes.size(); ++index) {
            const auto& [buffer, after] = request.probes[index];
            const std::string probe =
                request.probes.size() == 1 ? "" : buffer + (after.empty() ? "" : " after " + after);
            const bool is_shown = arguments_.every > 0 &&
                                  rendering.frames % arguments_.every == 0 &&
                                  request.probes[index] == Probe();
            if (!is_shown) add_cell(planned.label, probe, rendering.pictures[index]);
        }
        last_ = std::move(rendering.pictures.back());
    }

    /// Returns whether there was anything to write.
    bool write(bool as_floats) const {
        if (renders_.empty()) return false;
        write_file(arguments_.output,
                   as_floats           ? encode_pfm(last_)
                   : cells_.size() > 1 ? encode_png(make_contact_sheet(cells_, arguments_.columns))
                                       : encode_png(cells_.front().image));
        return true;
    }

    ExitStatus print(const Driver& driver, const Console& console) const {
        if (arguments_.format == "json") {
            Json json = Json::parse(json_report(report_));
            json["summary"] = {{"errors", report_.count(Severity::Error)},
                               {"warnings", report_.count(Severity::Warning)},
                               {"driver", driver.renderer},
                               {"output", renders_.empty() ? Json() : Json(arguments_.output)}};
            json["renders"] = renders_;
            console.print(json_text(json));
        } else {
            console.print(text_findings(report_, console.color) + tables_);
        }
        return report_.count(Severity::Error) > 0 ? ExitStatus::PackHasErrors : ExitStatus::Success;
    }

private:
    void add_cell(const std::string& label, const std::string& detail, const FloatImage& picture) {
        cells_.push_back({std::string(trim(label + "  " + detail)),
                          to_screen(picture, static_cast<float>(arguments_.gain))});
    }

    void add_finding(const Diagnostic& diagnostic, const std::string& label) {
        if (std::ranges::find(report_.findings, diagnostic.message, &Finding::message) !=
            report_.findings.end())
            return;
        Finding& finding = report_.findings.emplace_back(Finding{diagnostic});
        if (!label.empty()) finding.when.emplace_back("render", label);
    }

    const RenderArguments& arguments_;
    Report report_;
    std::vector<LabelledImage> cells_;
    FloatImage last_;
    Json renders_ = Json::array();
    std::string tables_;
};

ExitStatus render_pack(const RenderArguments& arguments, const Console& console) {
    if (arguments.list_scenes) return list_scenes(console);
    if (arguments.list_blocks) return list_blocks(console);
    const bool as_floats = to_lower(arguments.output).ends_with(".pfm");
    if (!as_floats && !to_lower(arguments.output).ends_with(".png")) {
        throw Failure("the output must end in .png, or in .pfm for unclamped floats");
    }
    if (arguments.columns < 0 || arguments.every < 0)
        throw Failure("--columns and --every cannot be negative");
    if (!std::isfinite(arguments.gain)) throw Failure("--gain must be a number");
    OpenStudio open(arguments);
    const std::vector<LabelledShot> shots =
        plan_shots(arguments, open.base_shot(), open.studio().pack(open.base_shot()));
    if (as_floats &&
        (shots.size() * shots.front().shot.request.probes.size() > 1 || arguments.every > 0)) {
        throw Failure("a .pfm file holds one picture; a sheet must be a .png");
    }
    RenderOutput output(arguments);
    for (std::size_t done = 0; done < shots.size(); ++done) {
        console.progress(done, shots.size());
        output.shoot(open.studio(), shots[done]);
    }
    console.progress(1, 1);
    const bool wrote = output.write(as_floats);
    const Driver& driver = open.studio().context().driver();
    const ExitStatus status = output.print(driver, console);
    if (wrote)
        console.remark(fmt::format("wrote {}, drawn by {}", arguments.output, driver.renderer));
    return status;
}

}  // namespace

void define_render(Command& command) {
    const auto arguments = std::make_shared<RenderArguments>();
    RenderArguments& a = *arguments;
    a.add_drawing(command);
    command.option("-o,--output", a.output, "FILE",
                   "A .png, or a .pfm for floats (default: render.png)");
    command.option("--scene", a.scenes, "NAME",
                   "A scene's name or .toml file, or `all` (default: landscape)");
    command.option("--size", a.size, "WxH",
                   "Of each picture (default: 1280x720, or 640x360 on a sheet)");
    command.option(
        "--time", a.times, "TIME",
        "Ticks, or sunrise, morning, day, noon, afternoon, sunset, dusk, midnight or night");
    command.option("--weather", a.weathers, "NAME", "clear, rain or thunder");
    command.option("--camera", a.camera, "X,Y,Z[,YAW,PITCH]", "Where the eye is and looks");
    command.option("--frames", a.frames, "N",
                   "Frames to draw (default: 8 if the pack keeps history, else 1 or 2)");
    command.option("--with", a.scene_changes, "KEY=VALUE",
                   "Change any key of the scene, as in player.hand=torch");
    command.option("--buffer", a.buffers, "NAME",
                   "Show a buffer, such as colortex3, instead of the screen");
    command.option("--after", a.passes, "PASS", "Show the buffer as this pass leaves it");
    command.option("--gain", a.gain, "X", "Multiply the picture's values");
    command.option("--vary", a.varied_option, "NAME[=A,B]", "A sheet over an option's values");
    command.option("--every", a.every, "N", "A sheet of every Nth frame");
    command.option("--columns", a.columns, "N", "Pictures in each row of a sheet");
    command.flag("--timings", a.timings, "Print the GPU time of each pass");
    command.flag("--list-scenes", a.list_scenes, "List the built-in scenes");
    command.flag("--list-blocks", a.list_blocks, "List the blocks that scenes can use");
    command.run = [arguments](const Console& console) { return render_pack(*arguments, console); };
    add_watch(command, [arguments] {
        WatchedPaths paths = watched_paths(*arguments);
        paths.inputs.insert(paths.inputs.end(), arguments->scenes.begin(), arguments->scenes.end());
        paths.outputs.push_back(arguments->output);
        return paths;
    });
}

}  // namespace shaderpack
