#pragma once

#include <map>

#include "renderer/pipeline/color_buffer.h"
#include "renderer/pipeline/pack_programs.h"

namespace shaderpack {

/// The textures that passes draw to. Each is made when it is first used, as in Iris.
class Buffers {
public:
    Buffers(const Configuration& configuration, const PackPrograms& programs,
            glm::ivec2 screen_size);

    ColorBuffer& color(int index);
    ColorBuffer& shadow_color(int index);
    const Texture& depth(int index);
    const Texture& distant_depth(int index);
    const Texture& shadow_depth(int index);
    /// Holds floats, so that a NaN from `final` can be seen.
    const Texture& screen() const { return screen_; }

    int color_count() const { return configuration_.pack->environment.color_buffers(); }
    int shadow_color_count() const;
    int shadow_resolution() const;
    /// For shadowtex0 or shadowtex1.
    bool compares_shadow(int index) const;
    /// A sampler object that compares depths.
    unsigned shadow_comparison(int index);

    /// Clears the depth and colour buffers. Those of the shadow pass have their own step.
    void begin_frame(const glm::vec3& fog_color);
    void clear_shadow_depth();
    void clear_shadow_colors();
    void generate_shadow_mipmaps();
    /// shadowcomp starts from the main sides, whichever the last frame left current.
    void unflip_shadow_colors();
    void end_frame();

private:
    ColorBuffer make_color(const std::string& name, const TextureFormat& format, glm::ivec2 size,
                           std::optional<glm::vec4> clear_color) const;
    const Texture& depth_named(const std::string& name, glm::ivec2 size);
    bool is_shadow_nearest(int index) const;
    bool has_shadow_mipmaps(int index) const;

    const Configuration& configuration_;
    const PackPrograms& programs_;
    const Directives& directives_;
    glm::ivec2 screen_size_;
    Texture screen_;
    glm::vec4 fog_{0, 0, 0, 1};
    std::map<int, ColorBuffer> colors_;
    std::map<int, ColorBuffer> shadow_colors_;
    std::map<std::string, Texture> depths_;
    std::array<GlHandle, 2> comparisons_;
};

}  // namespace shaderpack
