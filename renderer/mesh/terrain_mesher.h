#pragma once

#include "renderer/mesh/baked_block.h"

namespace shaderpack {

/// Turns a world's sections into the vertices that Sodium would make of them.
class TerrainMesher {
public:
    /// Both must last. It starts up to date.
    TerrainMesher(const World& world, BlockLooks& looks, const MeshOptions& options);

    /// Takes in the states and biomes that the world has gained. `options` must give what they gave
    /// before. True if the atlas has grown, so that earlier meshes have the wrong UVs.
    bool update(const MeshOptions& options);

    /// `section` counts in steps of 16 blocks. Safe to call from several threads.
    SectionMesh mesh(const ivec3& section) const;

private:
    const World& world_;
    BlockLooks& looks_;
    BakedWorld baked_;
    ivec2 atlas_size_{0};  ///< That `baked_` is for.
};

}  // namespace shaderpack
