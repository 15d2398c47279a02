#include <memory>
#include <ostream>

#include "cli/commands.h"
#include "cli/render_output.h"
#include "cli/shot_options.h"
#include "cli/watch/watch.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/scene/scene_file.h"

namespace shaderpack {
namespace {

ExitStatus list_blocks(const Console& console) {
    for (const BlockType& block : builtin_blocks()) {
        const std::string states = properties_text(default_state(block).properties);
        console.print(block.name + (states.empty() ? "" : '[' + states + ']') + '\n');
    }
    return ExitStatus::Success;
}

ExitStatus list_scenes(const Console& console) {
    for (const EmbeddedFile& file : builtin_scenes()) {
        console.print(fmt::format("{:<12}{}\n", file.name, load_scene(file.name).description));
    }
    return ExitStatus::Success;
}

ExitStatus render_pack(const RenderArguments& arguments, const Console& console) {
    if (arguments.list_scenes) return list_scenes(console);
    if (arguments.list_blocks) return list_blocks(console);

    if (arguments.columns < 0 || arguments.every < 0)
        throw Failure("--columns and --every cannot be negative");
    if (!std::isfinite(arguments.gain)) throw Failure("--gain must be a number");
    RenderOutput output(arguments);
    PackFiles files = PackFiles::open(arguments.path);
    const bool as_floats =
        !arguments.is_animated() && check_picture_output(files, arguments.output);
    if (arguments.is_animated()) {
        if (!arguments.buffers.empty() || !arguments.passes.empty())
            throw Failure("an animation shows the screen, so it takes no --buffer or --after");
        require_safe_output(files, arguments.output, webp_output);
    }
    OpenStudio open(std::move(files), arguments, [&](const Diagnostic& overdue) {
        output.add_finding(overdue, "");
        output.print(open.studio().context().driver(), console);
        console.out.flush();
    });
    const std::vector<LabelledShot> shots =
        plan_shots(arguments, open.base_shot(), open.studio().pack(open.base_shot()));
    if (as_floats &&
        (shots.size() * shots.front().shot.request.probes.size() > 1 || arguments.every > 0)) {
        throw Failure("a .pfm file holds one picture; a sheet must be a .png");
    }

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
    add_shot_options(command, a);
    command.option("-o,--output", a.output, "FILE",
                   "A .png, a .pfm for floats, or a .webp of every frame (default: render.png)");
    command.option("--end-time", a.end_time, "TIME",
                   "Let the time of day run until this, over the frames");

    command.option(
        "--buffer", a.buffers, "NAME[.CHANNELS][:RANGE]",
        "Show a buffer instead of the screen, as in colortex3, colortex3.a:0..8 or colortex1:auto");
    command.option("--after", a.passes, "PASS", "Show the buffer as this pass leaves it");
    command.option("--gain", a.gain, "X", "Multiply the picture's values");
    command.option("--vary", a.varied_option, "NAME[=A,B]", "A sheet over an option's values");
    command.option("--every", a.every, "N", "A sheet or an animation of every Nth frame");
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
