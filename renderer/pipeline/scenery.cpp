#include "renderer/pipeline/scenery.h"

#include "renderer/scene/build_world.h"
#include "renderer/scene/distant_terrain.h"

namespace shaderpack {

Scenery::Scenery(Scene scene, const PackFiles* resource_pack)
    : scene_(std::move(scene)),
      resource_pack_(resource_pack),
      world_(build_world(scene_)),
      images_(scene_, world_, resource_pack),
      materials_(images_) {}

bool Scenery::suits(Scene other, const PackFiles* resource_pack) const {
    // Lists what does not matter, so that a new key of a scene counts until it is named here.
    const auto passing = [](auto& scene) {
        return std::tie(scene.name, scene.description, scene.time, scene.sun_angle, scene.origin,
                        scene.frame_counter, scene.rain, scene.thunder, scene.brightness,
                        scene.clock, scene.frame_time, scene.settle, scene.frames, scene.fov,
                        scene.fov_effects, scene.camera.yaw, scene.camera.pitch,
                        scene.player.blindness, scene.player.darkness, scene.player.night_vision);
    };
    passing(other) = passing(scene_);
    return resource_pack == resource_pack_ && other == scene_;
}

TerrainSections& Scenery::terrain(MeshOptions options) {
    std::vector<float> key = {options.separate_ao ? 1.0F : 0, options.old_lighting ? 1.0F : 0,
                              options.ambient_occlusion, options.least_light};
    std::vector<BlockState> states = world_.palette();
    states.push_back(parse_block_state("water"));
    for (const BlockState& state : states) {
        key.insert(key.end(), {static_cast<float>(options.block_id(state)),
                               static_cast<float>(options.layer(state))});
    }
    if (!terrain_ || key != meshed_for_)
        terrain_.emplace(scene_, world_, images_, std::move(options));
    meshed_for_ = std::move(key);

    return *terrain_;
}

const Scenery::Distant& Scenery::distant() {
    if (!distant_) {
        const DistantMesh mesh = mesh_distant_terrain(scene_);
        distant_ = {mesh.origin, {mesh.land, 4}, {mesh.water, 4}};
    }
    return *distant_;
}

}  // namespace shaderpack
