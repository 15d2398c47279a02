#pragma once

#include "renderer/pipeline/atlas_texture.h"
#include "renderer/scene/textures.h"

namespace shaderpack {

/// The game's textures on the driver, each uploaded when first used.
class MaterialTextures {
public:
    explicit MaterialTextures(GameTextures& images);

    /// By a name of GameTextures; the empty name is a white pixel. Null if there is no such
    /// texture.
    const Material* find(const std::string& name);

    /// Moves animated sprites to a time on the game's clock.
    void set_time(float seconds) { tick_ = static_cast<std::int64_t>(seconds * 20.0); }

    const Material& atlas() { return atlas_.at_tick(tick_); }
    const Texture& white() { return find("")->albedo; }
    const Texture& lightmap() const { return lightmap_; }
    /// Holds the red of a hurt mob in its upper half.
    const Texture& overlay() const { return overlay_; }

private:
    GameTextures& images_;
    AtlasTexture atlas_;
    std::int64_t tick_ = 0;
    std::map<std::string, Material> uploaded_;
    Texture lightmap_;
    Texture overlay_;
};

}  // namespace shaderpack
