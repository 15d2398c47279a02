#pragma once

#include "renderer/gl/texture.h"
#include "renderer/scene/textures.h"

namespace shaderpack {

/// What a draw binds as `gtexture`, `normals` and `specular`.
struct Material {
    Texture albedo;
    Texture normals;
    Texture specular;
};

/// The game's textures on the driver, each uploaded when first used.
class MaterialTextures {
public:
    explicit MaterialTextures(GameTextures& images);

    /// By a name of GameTextures; the empty name is a white pixel. Null if there is no such
    /// texture.
    const Material* find(const std::string& name);

    const Material& atlas() { return *find(std::string(block_atlas_name)); }
    const Texture& white() { return find("")->albedo; }
    const Texture& lightmap() const { return lightmap_; }
    /// Holds the red of a hurt mob in its upper half.
    const Texture& overlay() const { return overlay_; }

private:
    GameTextures& images_;
    std::map<std::string, Material> uploaded_;
    Texture lightmap_;
    Texture overlay_;
};

}  // namespace shaderpack
