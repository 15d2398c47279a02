#include "preview/panels/keys.h"

#include "preview/panels/layout.h"
#include "preview/window/glfw.h"

namespace shaderpack::preview {

std::span<const KeyUse> key_uses() {
    static const KeyUse uses[] = {
        {"W A S D", "Fly", "fly"},
        {"Space, Shift", "Fly up and down"},
        {"Ctrl", "Fly faster"},
        {"Right drag", "Look around", "look"},
        {"Click", "Take the mouse to look; in Buffers and Pixel, pick a pixel"},
        {"Wheel", "Change the flying speed; in Buffers and Pixel, zoom"},
        {"Esc",
         "Free the mouse, or close this list",
         nullptr,
         {GLFW_KEY_ESCAPE},
         [](Layout& layout, int) {
             layout.window.capture_mouse(false);
             layout.shows_keys = false;
         }},
        {"P",
         "Pause, or go on",
         "pause",
         {GLFW_KEY_P},
         [](Layout& layout, int) { layout.desk.view.is_paused = !layout.desk.view.is_paused; }},
        {"N",
         "Step one frame",
         "step",
         {GLFW_KEY_N},
         [](Layout& layout, int) { layout.desk.step(); },
         true},
        {"T",
         "Run or hold the time of day",
         nullptr,
         {GLFW_KEY_T},
         [](Layout& layout, int) { layout.desk.view.time_runs = !layout.desk.view.time_runs; }},
        {"Left, Right",
         "A quarter of an hour earlier or later",
         nullptr,
         {GLFW_KEY_LEFT, GLFW_KEY_RIGHT},
         [](Layout& layout, int which) {
             layout.desk.set_time_of_day(layout.desk.view.point->time + (which == 0 ? -250 : 250));
         },
         true},
        {"1 to 7",
         "Open a panel, or close it",
         nullptr,
         {GLFW_KEY_1, GLFW_KEY_2, GLFW_KEY_3, GLFW_KEY_4, GLFW_KEY_5, GLFW_KEY_6, GLFW_KEY_7},
         [](Layout& layout, int which) { layout.toggle_panel(static_cast<Panel>(which)); }},
        {"O",
         "Search the pack's options",
         "options",
         {GLFW_KEY_O},
         [](Layout& layout, int) { layout.search_options(); }},
        {"C",
         "Hold the settings left of a wipe, or stop comparing",
         "compare",
         {GLFW_KEY_C},
         [](Layout& layout, int) {
             Desk& desk = layout.desk;
             desk.other = desk.other ? std::nullopt
                                     : std::optional(Subject{desk.setup.pack, desk.view.settings});
         }},
        {"R",
         "Reload the pack, and forget earlier frames",
         nullptr,
         {GLFW_KEY_R},
         [](Layout& layout, int) { layout.desk.files_changed(); }},
        {"F1",
         "Show nothing but the picture",
         nullptr,
         {GLFW_KEY_F1},
         [](Layout& layout, int) { layout.is_bare = !layout.is_bare; }},
        {"F2",
         "Save a screenshot",
         "screenshot",
         {GLFW_KEY_F2},
         [](Layout& layout, int) { layout.desk.save_screenshot(); }},
        {"F3",
         "Save the view as a scene",
         nullptr,
         {GLFW_KEY_F3},
         [](Layout& layout, int) { layout.desk.save_scene(); }},
        {"F4",
         "Save the view as a picture test",
         "test",
         {GLFW_KEY_F4},
         [](Layout& layout, int) { layout.desk.save_picture_test(); }},
        {"F7, F8",
         "Smaller or larger text",
         nullptr,
         {GLFW_KEY_F7, GLFW_KEY_F8},
         [](Layout& layout, int which) {
             double& scale = layout.desk.view.text_scale;
             scale = std::clamp(scale + (which == 0 ? -0.125 : 0.125), 0.5, 3.0);
         }},
        {"H",
         "List the keys",
         "all keys",
         {GLFW_KEY_H},
         [](Layout& layout, int) { layout.shows_keys = !layout.shows_keys; }},
        {"F10",
         "Close the window",
         nullptr,
         {GLFW_KEY_F10},
         [](Layout& layout, int) { layout.window.close(); }},
    };
    return uses;
}

vec3 heading_of(const Input& input) {
    if (ImGui::GetIO().WantTextInput) return vec3(0);
    const auto axis = [&](int towards, int away) {
        return static_cast<int>(input.held.contains(towards)) -
               static_cast<int>(input.held.contains(away));
    };
    return {axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_SPACE, GLFW_KEY_LEFT_SHIFT),
            axis(GLFW_KEY_W, GLFW_KEY_S)};
}

void press_key(Layout& layout, const Input& input) {
    if (!input.pressed) return;
    const bool is_function_key = *input.pressed >= GLFW_KEY_F1 && *input.pressed <= GLFW_KEY_F12;
    if (ImGui::GetIO().WantTextInput && !is_function_key) return;
    for (const KeyUse& use : key_uses()) {
        const auto key = std::ranges::find(use.keys, *input.pressed);
        if (key != use.keys.end() && (use.repeats || !input.is_repeat))
            use.run(layout, static_cast<int>(key - use.keys.begin()));
    }
}

}  // namespace shaderpack::preview
