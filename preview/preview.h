#pragma once

#include "preview/viewer/order.h"

namespace shaderpack::preview {

/// What the command line gives the window.
struct Setup {
    std::filesystem::path pack;        ///< Absolute, like the next.
    std::filesystem::path other_pack;  ///< To compare it with; may be empty.
    Environment environment;
    Shot base;  ///< For its request, and its saved world.
    View view;

    std::filesystem::path view_file;  ///< Where to keep the view; empty for nowhere.
    std::string editor;
    ivec2 window_size{0};  ///< 0 for one that suits the screen.
    bool software_only = false;

    /// Hears of each frame once it is on the screen, with the time that the panels took.
    std::function<void(const Outcome&, double panel_seconds)> on_frame;
    /// Hears each line that the author is told in the window.
    std::function<void(const std::string&)> on_notice;
};

/// Opens the window, and returns when it is closed. Throws `Failure`.
void run_window(const Setup& setup);

}  // namespace shaderpack::preview
