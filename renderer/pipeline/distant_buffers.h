#pragma once

#include <future>

#include "renderer/gl/quads.h"
#include "renderer/scene/distant_terrain.h"

namespace shaderpack {

/// Distant Horizons' terrain on the driver. That of a save follows the camera.
class DistantBuffers {
public:
    /// Both must last.
    DistantBuffers(const Scene& scene, const Assets& assets) : scene_(scene), assets_(assets) {}

    /// Unless it `waits`, the work goes on in the background, and a later call takes it up.
    void follow(const dvec3& camera, bool waits);
    bool is_behind() const { return next_.valid(); }

    ivec3 origin{0};
    QuadBuffer land, water;
    std::vector<std::string> faults;

private:
    const Scene& scene_;
    const Assets& assets_;
    std::optional<dvec3> meshed_from_;
    std::future<DistantMesh> next_;
};

}  // namespace shaderpack
