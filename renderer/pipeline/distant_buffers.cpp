#include "renderer/pipeline/distant_buffers.h"

namespace shaderpack {

void DistantBuffers::follow(const dvec3& camera, bool waits) {
    // The hole in its middle has to stay within the game's own terrain.
    const auto has_strayed = [&] {
        const dvec3 moved = camera - *meshed_from_;
        return scene_.save && std::hypot(moved.x, moved.z) > scene_.view_reach() * 0.4F;
    };
    if (!next_.valid() && (!meshed_from_ || has_strayed())) {
        meshed_from_ = scene_.save ? camera : scene_.camera.position;
        next_ = std::async(std::launch::async, mesh_distant_terrain, std::cref(scene_),
                           std::cref(assets_), *meshed_from_);
    }
    if (!next_.valid() ||
        (!waits && next_.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
        return;
    DistantMesh mesh = next_.get();
    origin = mesh.origin;
    land = {mesh.land, 4};
    water = {mesh.water, 4};
    faults = std::move(mesh.faults);
}

}  // namespace shaderpack
