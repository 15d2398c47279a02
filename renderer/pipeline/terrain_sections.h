#pragma once

#include <map>

#include "renderer/gl/quads.h"
#include "renderer/mesh/terrain_mesher.h"
#include "renderer/scene/textures.h"

namespace shaderpack {

/// The terrain on the driver. It follows the world's chunks as they come and go, and a section is
/// meshed when a view first needs it.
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

    TerrainSections(const Scene& scene, const World& world, GameTextures& textures,
                    MeshOptions options);

    /// Goes on with these options, unless they would give other vertices; then it returns false.
    bool adopt(MeshOptions options);

    /// How many sections `select` may mesh from now on. It leaves out the others.
    void allow(std::size_t sections) { allowance_ = sections; }
    bool is_behind() const { return allowance_ == 0; }

    /// The sections within render distance that `keep` accepts, nearest first and ready to draw.
    std::vector<const Section*> select(const dvec3& camera, const Filter& keep);

private:
    void follow_world();
    void mesh(std::span<Section* const> sections);

    float render_distance_;
    std::size_t most_quads_;
    const World& world_;
    MeshOptions options_;
    std::vector<float>
        meshed_for_;  ///< What the options give, for the first `states_` of the world.
    std::size_t states_;
    TerrainMesher mesher_;
    std::optional<std::size_t> revision_;  ///< The world's, when it was last followed.
    std::map<std::pair<int, int>, std::vector<Section>> columns_;
    std::size_t quads_ = 0;
    std::size_t allowance_ = SIZE_MAX;
};

}  // namespace shaderpack
