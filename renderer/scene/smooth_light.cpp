#include "renderer/scene/smooth_light.h"

namespace shaderpack {
namespace {

/// Block light, sky light and occlusion.
vec3 sample_cell(const World& world, const ivec3& cell) {
    return {light_levels(world, cell), world.traits_at(cell).shades ? 0.2F : 1};
}

/// The corner of the face of `front` that lies towards `along` and `across`.
vec3 sample_corner(const World& world, const ivec3& front, const ivec3& along,
                   const ivec3& across) {
    const bool is_shut_off =
        world.traits_at(front + along).opaque && world.traits_at(front + across).opaque;
    const vec3 middle = sample_cell(world, front);
    vec3 sum = middle;
    for (const ivec3& step : {along, across, is_shut_off ? along : along + across}) {
        const vec3 sample = sample_cell(world, front + step);
        // A solid cell has no light of its own to add, only occlusion.
        sum += sample.x + sample.y == 0 ? vec3(middle.x, middle.y, sample.z) : sample;
    }
    return sum / 4.0F;
}

}  // namespace

vec2 light_levels(const World& world, const ivec3& cell) {
    const Light light = world.light_at(cell);
    return vec2(light.block, light.sky) * 16.0F;
}

std::array<CornerLight, 4> light_quad(const World& world, const ivec3& cell,
                                      const ModelQuad& part) {
    const BlockType& type = world.state_at(cell).type;
    const bool is_fluid = world.traits_at(cell).fluid != Fluid::None;
    const ivec3 front =
        part.face && (part.flush || is_fluid) ? cell + face_steps[*part.face] : cell;
    std::array<CornerLight, 4> corners;
    if (!part.face || type.emission > 0) {
        corners.fill({glm::max(light_levels(world, front), light_levels(world, cell))});
        return corners;
    }
    const ivec3 along = face_steps[*part.face >= West ? South : East];
    const ivec3 across = face_steps[*part.face <= Up ? South : Up];
    const vec3 samples[4] = {
        sample_corner(world, front, -along, -across), sample_corner(world, front, along, -across),
        sample_corner(world, front, -along, across), sample_corner(world, front, along, across)};
    for (int corner = 0; corner < 4; ++corner) {
        const float u = glm::dot(part.quad.positions[corner], vec3(along));
        const float v = glm::dot(part.quad.positions[corner], vec3(across));
        const vec3 value =
            glm::mix(glm::mix(samples[0], samples[1], u), glm::mix(samples[2], samples[3], u), v);
        corners[corner] = is_fluid ? CornerLight{glm::max(vec2(value), light_levels(world, cell))}
                                   : CornerLight{vec2(value), value.z};
    }
    return corners;
}

}  // namespace shaderpack
