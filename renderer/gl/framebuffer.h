#pragma once

#include "compiler/frame/frame_plan.h"
#include "renderer/gl/texture.h"

namespace shaderpack {

/// Keeps a framebuffer for each set of targets, since making one is most of what a pass costs the
/// processor. Drop it when any of those textures goes.
class Framebuffers {
public:
    /// Makes the textures the targets of the draws that follow, over the whole of them. Throws a
    /// `LoadError` that names `pass` if the driver cannot draw to them.
    void draw_into(const std::vector<const Texture*>& colors, const Texture* depth,
                   std::string_view pass);

private:
    std::map<std::pair<std::vector<const Texture*>, const Texture*>, GlHandle> made_;
};

/// Copies a picture, stretching it and converting its format as needed.
void blit(const Texture& from, const Texture& to);

/// For the target at position `slot`, or for all.
void set_blend(const Blend& blend, std::optional<int> slot = {});

void set_enabled(unsigned capability, bool enabled);

}  // namespace shaderpack
