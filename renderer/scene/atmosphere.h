#pragma once

#include "compiler/pack/target.h"
#include "renderer/scene/scene.h"
#include "renderer/world/world.h"

namespace shaderpack {

/// What the eye is in; the values are those of `isEyeInWater`.
enum class Medium : std::uint8_t { Air, Water, Lava, PowderSnow };

struct Fog {
    float start = 0;
    float end = 0;
    float density = 0;  ///< Set only under water, where the fog's mode is EXP2.
    bool is_cylinder = false;
};

/// The game's sky, fog and light for one moment and camera.
struct Atmosphere {
    /// The turn of the sky: 0 at noon, 0.5 at midnight.
    float sky_angle = 0;
    Medium medium = Medium::Air;
    vec3 sky_color{0};
    vec3 fog_color{0};
    vec3 cloud_color{1};
    vec4 sunset_color{0};  ///< Alpha is 0 away from dawn and dusk.
    float star_brightness = 0;
    Fog terrain_fog;
    Fog sky_fog;
    Fog cloud_fog;
    bool sun_casts_shadows = true;  ///< Otherwise the moon does.
};

Atmosphere atmosphere_at(const Scene& scene, const World& world, const CameraPose& camera,
                         const Target& target);

/// The 16x16 `lightmap` texture: block light along x, sky light along y.
Image paint_lightmap(const Scene& scene, float sky_angle);

/// `sunAngle`: 0 at sunrise, 0.5 at sunset.
float sun_angle_of(float sky_angle);

/// The frame in which the sun stands at +Y and the moon at -Y.
mat4 celestial_frame(float sky_angle, float sun_path_rotation);

}  // namespace shaderpack
