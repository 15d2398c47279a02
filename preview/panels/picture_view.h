#pragma once

#include "preview/panels/panels.h"
#include "preview/window/window.h"

namespace shaderpack::preview {

/// The picture, with its wipe and zoom, and what the mouse does on it.
class PictureView {
public:
    void draw(Desk& desk, Window& window, const Box& box);

private:
    /// Where the whole of a picture lies, after zooming.
    Box place(const Box& box, const ivec2& size) const;
    void zoom(const Box& box, const Box& placed);
    void draw_picture(const Picture& picture, const Box& placed, bool is_sharp);
    void draw_wipe(const Desk& desk, const Box& box);

    std::map<std::shared_ptr<const Image>, Texture> uploads_;
    float wipe_ = 0.5F;
    float zoom_ = 1;
    vec2 middle_{0.5F};  ///< The point of the picture that is in the middle of the box.
};

}  // namespace shaderpack::preview
