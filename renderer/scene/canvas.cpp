#include "renderer/scene/canvas.h"

namespace shaderpack {

MaterialImages paint_material(int side, const Painter& painter) {
    MaterialImages images{Image(side, side), Image(side, side), Image(side, side)};
    PixelGrid<float> heights(side, side);
    PixelGrid<vec2> tilts(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Texel texel = painter(x, y);
            heights.at(x, y) = saturate(texel.height);
            tilts.at(x, y) = texel.tilt;
            images.albedo.at(x, y) = to_rgba(vec4(texel.color, texel.alpha));
            // Emission runs from 0 to 254; 255 means none.
            const float emission = texel.emission > 0 ? saturate(texel.emission) * 254 : 255;
            images.specular.at(x, y) =
                to_rgba(vec4(texel.smoothness * 255, texel.f0, texel.softness, emission) / 255.0F);
        }
    }
    const auto height = [&](int x, int y) {
        return heights.at((x + side) % side, (y + side) % side);
    };
    constexpr float texels_deep = 4;  // A quarter of a 16-texel block.
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const vec2 slope(height(x + 1, y) - height(x - 1, y),
                             height(x, y + 1) - height(x, y - 1));
            const vec3 normal = glm::normalize(vec3(-slope * texels_deep / 2.0F, 1));
            const float occlusion = glm::mix(0.4F, 1.0F, height(x, y));
            images.normals.at(x, y) = to_rgba(
                vec4((vec2(normal) + tilts.at(x, y)) * 0.5F + 0.499F, occlusion, height(x, y)));
        }
    }
    return images;
}

}  // namespace shaderpack
