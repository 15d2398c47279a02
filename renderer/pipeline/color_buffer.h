#pragma once

#include "renderer/gl/texture.h"

namespace shaderpack {

/// A colortex or shadowcolor buffer: two textures, of which programs read the current one. Many
/// never use the alternate one, so it is made when first asked for.
class ColorBuffer {
public:
    /// Both sides start cleared. With no `clear_color` they take the fog's.
    ColorBuffer(Texture main, std::optional<glm::vec4> clear_color, bool cleared_each_frame,
                const glm::vec4& fog);

    const Texture& current() { return is_flipped_ ? alternate() : main_; }
    const Texture& other() { return is_flipped_ ? main_ : alternate(); }
    const Texture& main() const { return main_; }
    void flip() { is_flipped_ = !is_flipped_; }
    void unflip() { is_flipped_ = false; }

    void begin_frame(const glm::vec4& fog);
    /// Carries a kept buffer over to the main side, where the next frame starts.
    void end_frame();

private:
    const Texture& alternate();

    Texture main_;
    std::optional<Texture> alternate_;
    bool is_flipped_ = false;
    glm::vec4 clear_color_;
    bool clears_to_fog_;
    bool cleared_each_frame_;
};

}  // namespace shaderpack
