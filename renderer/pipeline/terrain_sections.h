#pragma once

#include <atomic>

#include "renderer/gl/quads.h"
#include "renderer/scene/terrain_mesher.h"

namespace shaderpack {

/// The terrain on the driver. A section is meshed when a view first needs it.
class TerrainSections {
public:
    struct Section {
        ivec3 index;
        bool is_meshed = false;
        std::array<QuadBuffer, 3> layers;  ///< By BlockLayer.
        std::vector<TerrainQuad> translucent;
        std::optional<dvec3> sorted_for;
        float distance = 0;  ///< From the camera that last chose it.
    };
    /// Takes a box, given from the camera.
    using Filter = std::function<bool(const vec3& low, const vec3& high)>;

    TerrainSections(const Scene& scene, const World& world, const GameTextures& textures,
                    MeshOptions options);

    /// The sections within render distance that `keep` accepts, nearest first and ready to draw.
    std::vector<const Section*> select(const dvec3& camera, const Filter& keep);

private:
    void mesh(std::vector<Section*> sections);

    float render_distance_;
    TerrainMesher mesher_;
    std::vector<Section> sections_;
    std::atomic<std::size_t> quads_ = 0;
};

}  // namespace shaderpack
