#include <memory>
#include <ostream>

#include "cli/commands.h"
#include "cli/debug_output.h"
#include "cli/print_report.h"
#include "cli/render_output.h"
#include "cli/shot_options.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/image/buffer_view.h"
#include "validator/report/text_report.h"

namespace shaderpack {
namespace {

struct DebugArguments : RenderArguments {
    std::string pixel;
    std::string at;
    std::vector<std::string> printed;
    std::string shown;
    std::string range;
    std::string pass;
};

ivec2 chosen_pixel(const std::string& text, ivec2 size) {
    if (text.empty()) return size / 2;
    const auto parts = split(text, ',');
    const auto x = parts.size() == 2 ? parse_integer(trim(parts[0])) : std::nullopt;
    const auto y = x ? parse_integer(trim(parts[1])) : std::nullopt;
    if (!x || !y || *x < 0 || *y < 0 || *x >= size.x || *y >= size.y)
        throw Failure("--pixel takes X,Y from 0,0 at the top left to {},{}, not `{}`", size.x - 1,
                      size.y - 1, text);
    return {*x, *y};
}

/// The file may be named from the pack's root, from shaders/, or as a path on disk.
WatchPoint chosen_point(const DebugArguments& arguments, const PackFiles& files) {
    const std::size_t colon = arguments.at.rfind(':');
    const auto line =
        colon != std::string::npos ? parse_integer(arguments.at.substr(colon + 1)) : std::nullopt;
    if (!line || *line < 1 || *line > INT32_MAX)
        throw Failure("--at takes FILE:LINE, as in shaders/final.fsh:12, not `{}`", arguments.at);
    std::string name = arguments.at.substr(0, colon);
    std::ranges::replace(name, '\\', '/');
    namespace fs = std::filesystem;
    for (const fs::path& path :
         {fs::path(name), fs::path("shaders/" + name), fs::proximate(name, files.origin)}) {
        const std::string file = path.lexically_normal().generic_string();
        if (files.has(file))
            return {file, static_cast<std::uint32_t>(*line),
                    arguments.shown.empty() ? arguments.printed : std::vector{arguments.shown}};
    }
    const std::string guess = Suggestion(name.starts_with("shaders/") ? name : "shaders/" + name)
                                  .among(files.below("shaders"))
                                  .question();
    throw Failure("the pack has no file `{}`{}{}", name, guess.empty() ? "" : "; ", guess);
}

void check_request(const DebugArguments& arguments) {
    const bool watches = !arguments.printed.empty() || !arguments.shown.empty();
    if (watches == arguments.at.empty())
        throw Failure("--at FILE:LINE goes with --print EXPR or --show EXPR");
    if (!watches && arguments.pixel.empty())
        throw Failure(
            "give --pixel X,Y for a pixel's history, or --at FILE:LINE with --print or --show");
    if (!arguments.printed.empty() && !arguments.shown.empty())
        throw Failure("give --print or --show, not both");
    if (!arguments.range.empty() && arguments.shown.empty())
        throw Failure("--range goes with --show");
    if (!arguments.pass.empty() && !watches) throw Failure("--pass goes with --at");
}

/// One run of the command, from its opened pack on.
class Debugging {
public:
    Debugging(const DebugArguments& arguments, PackFiles files, const Console& console)
        : arguments_(arguments),
          console_(console),
          open_(std::move(files), arguments, [this](const Diagnostic& overdue) {
              report_.findings.push_back({overdue});
              print("");
              console_.out.flush();
          }) {
        const auto shots =
            plan_shots(arguments, open_.base_shot(), open_.studio().pack(open_.base_shot()));
        if (shots.size() > 1) throw Failure("`debug` takes one scene, time, weather and profile");
        shot_ = shots.front().shot;
        shot_.request.times_passes = false;
        pixel_ = chosen_pixel(arguments.pixel, shot_.request.size);
    }

    ExitStatus follow_pixel() {
        PixelHistory history(open_.studio().session(), pixel_);
        if (!draw(history)) return print("");
        const vec3 shown = rendering_.pictures.front().at(pixel_.x, pixel_.y);
        json_["passes"] = history_json(history.events());
        json_["screen"] = numbers_json(std::array<double, 3>{shown.r, shown.g, shown.b});
        return print(heading() + history_text(history.events(), shown));
    }

    ExitStatus print_values(const WatchPoint& point) {
        ExpressionWatch watch(open_.studio().session(), point, pixel_, arguments_.pass);
        if (!draw_with(watch)) return print("");
        json_["invocations"] = watch_json(watch.invocations(), point);
        const std::string place = fmt::format("{}:{}", printable(point.file), point.line);
        return print(watch.invocations().empty()
                         ? fmt::format("{} does not run for {}", place, heading())
                         : fmt::format("before {}, for {}", place, heading()) +
                               watch_text(watch.invocations(), point));
    }

    ExitStatus show_values(const WatchPoint& point, const BufferView& view, bool as_floats) {
        ExpressionWatch watch(open_.studio().session(), point, std::nullopt, arguments_.pass);
        if (!draw_with(watch)) return print("");
        const FloatImage picture = watch.picture();
        const ShownBuffer shown = show_buffer(picture, "", view);
        write_file(arguments_.output, as_floats ? encode_pfm(picture) : encode_png(shown.image));
        json_["output"] = arguments_.output;
        json_["range"] = {shown.range.x, shown.range.y};
        console_.remark(fmt::format("wrote {}{}", arguments_.output,
                                    as_floats
                                        ? ""
                                        : fmt::format(", from {:.6g} as black to {:.6g} as white",
                                                      shown.range.x, shown.range.y)));
        return print("");
    }

private:
    /// False if the pack does not load.
    bool draw(Observer& observer) {
        shot_.request.last_frame_observer = &observer;
        rendering_ = open_.studio().shoot(shot_);
        for (const Diagnostic& diagnostic : rendering_.diagnostics)
            report_.findings.push_back({diagnostic});
        for (const std::string& note : rendering_.world_notes) console_.remark(note);
        if (arguments_.shown.empty()) json_["pixel"] = {pixel_.x, pixel_.y};
        json_["frame"] = rendering_.frames;
        return !rendering_.pictures.empty();
    }

    bool draw_with(ExpressionWatch& watch) {
        shot_.request.checks_values = false;
        if (!draw(watch)) return false;
        if (const std::string problem = watch.problem(); !problem.empty())
            throw Failure("{}", problem);
        return true;
    }

    std::string heading() const {
        return fmt::format("pixel {},{} of {}x{} on frame {}\n", pixel_.x, pixel_.y,
                           shot_.request.size.x, shot_.request.size.y, rendering_.frames);
    }

    ExitStatus print(const std::string& text) {
        if (arguments_.format == "json") {
            Json json = drawing_json(report_, open_.studio().context().driver());
            json.update(json_);
            console_.print(json_text(json));
        } else {
            console_.print(text_findings(report_, console_.color) + text);
        }
        return status_of(report_);
    }

    const DebugArguments& arguments_;
    const Console& console_;
    Report report_;
    Json json_ = Json::object();
    OpenStudio open_;
    Shot shot_;
    ivec2 pixel_{0};
    Rendering rendering_;
};

ExitStatus debug_pack(const DebugArguments& arguments, const Console& console) {
    check_request(arguments);
    PackFiles files = PackFiles::open(arguments.path);
    if (arguments.at.empty()) return Debugging(arguments, std::move(files), console).follow_pixel();
    const WatchPoint point = chosen_point(arguments, files);
    if (arguments.shown.empty())
        return Debugging(arguments, std::move(files), console).print_values(point);
    const bool as_floats = check_picture_output(files, arguments.output);
    BufferView view;
    if (!arguments.range.empty()) set_view_range(view, arguments.range);
    return Debugging(arguments, std::move(files), console).show_values(point, view, as_floats);
}

}  // namespace

void define_debug(Command& command) {
    const auto arguments = std::make_shared<DebugArguments>();
    DebugArguments& a = *arguments;
    a.output = "debug.png";
    add_shot_options(command, a);
    command.option("--pixel", a.pixel, "X,Y",
                   "From the top left (default with --print: the middle)");
    command.option("--at", a.at, "FILE:LINE", "Look just before this line runs");
    command.option("--print", a.printed, "EXPR", "Print this expression's value there");
    command.option("--show", a.shown, "EXPR", "Make a picture of this expression's value there");
    command.option("--range", a.range, "LOW..HIGH",
                   "The values that --show makes black and white, or `auto` (default: 0..1)");
    command.option("--pass", a.pass, "NAME", "Look only at this pass, where several have the line");
    command.option("-o,--output", a.output, "FILE",
                   "For --show: a .png, or a .pfm for floats (default: debug.png)");
    command.run = [arguments](const Console& console) { return debug_pack(*arguments, console); };
}

}  // namespace shaderpack
