#pragma once

#include "preview/panels/picture_view.h"

namespace shaderpack::preview {

/// The whole window: the bars above and below, the picture and the panel beside it.
class Layout {
public:
    Layout(Desk& shown, Window& owner) : desk(shown), window(owner) {}

    /// `seconds` have passed since the last frame, and the viewer has been at one job for `busy`.
    void draw(const Input& input, double seconds, double busy);

    bool is_flying() const { return heading_ != vec3(0); }
    bool shows_notice() const;
    /// What the pack's menu says, if that may have changed since the last call.
    std::string take_new_text();

    void toggle_panel(Panel panel);
    void search_options();

    Desk& desk;
    Window& window;
    bool is_bare = false;
    bool shows_keys = false;

private:
    void take(const Input& input, double seconds);
    void top_bar();
    void bottom_bar(double busy);
    void side_panel();
    void panel_edge(const Box& picture);
    void status_tag(const Box& picture, double busy) const;
    void overlays(const Box& picture);

    PictureView picture_;
    SettingsPanel settings_;
    PixelPanel pixel_;
    ComparePanel compare_;
    SavePanel save_;
    vec3 heading_{0};
    double pace_ = 1;

    float panel_ems_ = 27;
    bool shows_warnings_ = false;
    double frame_seconds_ = 0;  ///< Smoothed.
    std::pair<std::shared_ptr<const Pack>, std::string> text_of_;
};

}  // namespace shaderpack::preview
