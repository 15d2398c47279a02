#pragma once

#include "compiler/frame/buffers.h"
#include "renderer/pipeline/material_textures.h"

namespace shaderpack {

/// The textures that no pass writes: a pack's pictures and raw files, and the loader's noise. Each
/// stays on the driver for as long as its content is asked for.
class CustomTextures {
public:
    /// Throws a `Failure` that says why Iris would drop it, or `LoadError`.
    std::shared_ptr<const Texture> load(const FramePlan& plan, TextureId id);

    /// Frees those that nothing else holds.
    void drop_unused();

private:
    std::map<Hash, std::shared_ptr<const Texture>> by_content_;
};

/// For a location such as "minecraft:textures/atlas/blocks_n.png". Throws `Failure`.
const Texture& game_texture(std::string_view location, MaterialTextures& materials);

}  // namespace shaderpack
