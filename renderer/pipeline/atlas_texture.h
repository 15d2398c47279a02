#pragma once

#include "renderer/assets/atlas.h"
#include "renderer/gl/texture.h"

namespace shaderpack {

/// What a draw binds as `gtexture`, `normals` and `specular`.
struct Material {
    Texture albedo;
    Texture normals;
    Texture specular;
};

/// The block atlas on the driver.
class AtlasTexture {
public:
    explicit AtlasTexture(const Atlas& atlas);

    /// Uploads the sprites that are new, and those that show another picture at this tick. The
    /// result stays at one address.
    const Material& at_tick(std::int64_t tick);

private:
    const Atlas& atlas_;
    Material material_;
    std::vector<std::array<std::optional<Flipbook::Pose>, 3>> shown_;  ///< By sprite and map.
    std::int64_t tick_ = 0;
};

}  // namespace shaderpack
