#pragma once

#include <functional>

#include "renderer/image/image.h"
#include "renderer/scene/math.h"

namespace shaderpack {

/// One texel of a material, in LabPBR's terms.
struct Texel {
    vec3 color{1};
    float alpha = 1;
    float height = 1;  ///< 1 is the surface, 0 a quarter of a block below it.
    float smoothness = 0.1F;
    int f0 = 10;       ///< Specular green: up to 229 a reflectance, from 230 a metal.
    int softness = 0;  ///< Specular blue: up to 64 porosity, from 65 subsurface scattering.
    float emission = 0;
    vec2 tilt{0};  ///< Added to the x and y of its normal.

    bool operator==(const Texel&) const = default;
};

/// A texture with its LabPBR maps. A map is empty where there is none.
struct MaterialImages {
    Image albedo;
    Image normals;
    Image specular;
};

using Painter = std::function<Texel(int x, int y)>;

/// Paints a tiling square, and derives its normals and occlusion from the heights.
MaterialImages paint_material(int side, const Painter& painter);

}  // namespace shaderpack
