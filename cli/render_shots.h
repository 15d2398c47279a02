#pragma once

#include "cli/render_arguments.h"

namespace shaderpack {

struct RenderArguments : DrawingArguments {
    std::vector<std::string> scenes;
    std::vector<std::string> times;
    std::vector<std::string> weathers;
    std::vector<std::string> scene_changes;
    std::vector<std::string> buffers;
    std::vector<std::string> passes;
    std::string end_time;
    std::string camera;
    std::string frames;
    std::string size;
    std::string varied_option;
    std::string output = "render.png";
    double gain = 1;
    int columns = 0;
    int every = 0;
    bool timings = false;
    bool list_scenes = false;
    bool list_blocks = false;

    bool is_animated() const;
};

/// The key and the TOML value of `--with KEY=VALUE`. Like the next two, it throws `Failure`.
std::pair<std::string, std::string> scene_change(std::string_view text);
/// As `--camera` says.
void move_camera(Scene& scene, const std::string& camera);
ivec2 parse_size(const std::string& text);
/// The scene to draw when none is named.
std::string usual_scene(const Shot& base);

struct LabelledShot {
    std::string label;  ///< What sets it apart from the others.
    Shot shot;
};

/// Every combination of the scenes, times, weathers, profiles and option values that the arguments
/// name. Throws `Failure` for any that cannot be drawn, before the first is.
std::vector<LabelledShot> plan_shots(const RenderArguments& arguments, const Shot& base,
                                     const Pack& pack);

}  // namespace shaderpack
