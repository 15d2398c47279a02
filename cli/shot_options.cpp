#include "cli/shot_options.h"

#include "compiler/package/destination.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {

void add_shot_options(Command& command, RenderArguments& a) {
    a.add_drawing(command);
    a.add_unchecked(command);
    add_scene_options(command, a);
}

void add_scene_options(Command& command, RenderArguments& a) {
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
}

bool check_picture_output(const PackFiles& pack, const std::string& output) {
    const bool as_floats = to_lower(output).ends_with(".pfm");
    if (!as_floats && !to_lower(output).ends_with(".png"))
        throw Failure("the output must end in .png, or in .pfm for unclamped floats");
    require_safe_output(pack, output, as_floats ? pfm_output : png_output);
    return as_floats;
}

}  // namespace shaderpack
