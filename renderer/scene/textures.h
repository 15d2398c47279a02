#pragma once

#include "renderer/scene/block_looks.h"

namespace shaderpack {

inline constexpr std::string_view block_atlas_name = "atlas/blocks";

/// The assets that a scene is drawn with. Only a save looks for the installed game, so that a
/// built-in scene is the same on every machine. `given` may be null.
const Assets& assets_for(const Scene& scene, const Assets* given);

/// As in `Environment::texture_format`.
std::string declared_texture_format(const Scene& scene, const Assets* given);

/// The textures that the game would have loaded, named as under assets/minecraft/textures and
/// without ".png". Each comes from the assets if they have it, and is ours otherwise.
class GameTextures {
public:
    /// Loads the blocks of `world` and the scene's items. Throws `Failure` for a missing or broken
    /// texture of one of our own blocks. All three must last.
    GameTextures(const Scene& scene, const World& world, const Assets* given);

    /// Null if there is no such texture. The block atlas is in `blocks`.
    const MaterialImages* find(const std::string& name);

    const Assets& assets() const { return assets_; }
    BlockLooks& blocks() { return blocks_; }

    /// Sentences for a summary: whose blocks these are, and which could not be drawn as they
    /// should.
    std::vector<std::string> notes() const;
    std::vector<std::string> faults();

private:
    MaterialImages load(const std::string& name) const;
    Image read(std::string_view name, std::string_view map) const;

    const Scene& scene_;
    const World& world_;
    const Assets& assets_;
    BlockLooks blocks_;
    std::map<std::string, MaterialImages> loaded_;
};

/// What Iris binds where a texture has no LabPBR map.
inline constexpr Rgba flat_normal{127, 127, 255, 255};
inline constexpr Rgba no_specular{0, 0, 0, 0};

}  // namespace shaderpack
