#pragma once

#include "renderer/pipeline/distant_buffers.h"
#include "renderer/pipeline/material_textures.h"
#include "renderer/pipeline/terrain_sections.h"
#include "renderer/scene/save_stream.h"

namespace shaderpack {

/// What a scene costs to build: its lit world, its textures and its meshes. It outlasts changes to
/// the pack, and to the scene's time, weather and view.
class Scenery {
public:
    /// `assets` may be null. Throws `Failure`.
    Scenery(Scene scene, const Assets* assets);
    Scenery(const Scenery&) = delete;
    Scenery& operator=(const Scenery&) = delete;

    bool suits(Scene other, const Assets* assets) const;

    const World& world() const { return world_; }
    GameTextures& images() { return images_; }
    MaterialTextures& materials() { return materials_; }

    /// Brings in a save's chunks around the camera of the next frame. If `in_steps`, that frame
    /// does only a little loading and meshing, and draws what is ready. Throws `Failure`.
    void follow(const dvec3& camera, bool in_steps);
    /// Whether the last frame left some of that undone.
    bool is_behind() const {
        return awaits_chunks_ || distant_.is_behind() || (terrain_ && terrain_->is_behind());
    }

    /// Sentences on what was read, and on what of it is left out.
    std::vector<std::string> notes() const;
    std::vector<std::string> faults() const;

    /// Meshed anew only if `options` gives other vertices than at the last call.
    TerrainSections& terrain(MeshOptions options);
    const DistantBuffers& distant(const dvec3& camera);

private:
    Scene scene_;
    const Assets* assets_;
    World world_;
    std::unique_ptr<SaveStream> stream_;  ///< Null without a save.
    GameTextures images_;
    MaterialTextures materials_;
    std::optional<TerrainSections> terrain_;
    bool in_steps_ = false;
    bool awaits_chunks_ = false;
    DistantBuffers distant_{scene_, images_.assets()};
    /// Kept, since they count every block.
    std::vector<std::string> block_faults_;
    std::optional<std::size_t> counted_revision_;
};

}  // namespace shaderpack
