#pragma once

#include "compiler/source/pack_files.h"
#include "renderer/scene/quad.h"
#include "renderer/scene/scene.h"

namespace shaderpack {

inline constexpr std::string_view block_atlas_name = "atlas/blocks";
inline constexpr int atlas_columns = 32;
inline constexpr int atlas_mip_levels = 4;

/// The textures that the game would have loaded, named as under assets/minecraft/textures and
/// without ".png". Each comes from the resource pack if that has it, and is ours otherwise.
class GameTextures {
public:
    /// Builds the block atlas for the blocks of `world` and the scene's items. Throws `Failure`
    /// for a missing or broken texture. `resource_pack` may be null.
    GameTextures(const Scene& scene, const World& world, const PackFiles* resource_pack);

    /// Null if there is no such texture.
    const MaterialImages* find(const std::string& name);

    /// `quad` with its UVs moved into the atlas's sprite for a block texture.
    Quad in_atlas(const Quad& quad, const std::string& texture) const;

private:
    MaterialImages load(const std::string& name) const;
    void build_atlas(const std::vector<std::string>& names);

    const Scene& scene_;
    const PackFiles* resource_pack_;
    std::map<std::string, MaterialImages> loaded_;
    std::map<std::string, vec2> sprite_origins_;
    vec2 sprite_size_{0};
};

/// What Iris binds where a texture has no LabPBR map.
inline constexpr Rgba flat_normal{127, 127, 255, 255};
inline constexpr Rgba no_specular{0, 0, 0, 0};

}  // namespace shaderpack
