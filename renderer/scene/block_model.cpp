#include "renderer/scene/block_model.h"

namespace shaderpack {
namespace {

using Model = std::vector<ModelQuad>;

std::optional<Face> face_along(const vec3& normal) {
    for (const Face face : all_faces) {
        if (glm::dot(normal, vec3(face_steps[face])) > 0.999F) return face;
    }
    return std::nullopt;
}

ModelQuad lit_smoothly(const Quad& quad, const std::string& texture, bool tinted) {
    const vec3 normal = quad.normal();
    const bool flush = glm::dot(quad.positions[0] - 0.5F, normal) > 0.499F;
    return {quad, texture, tinted, face_along(normal), flush};
}

/// Corners are in sixteenths of a block.
void add_box(Model& model, const BlockType& type, const vec3& low, const vec3& high,
             std::optional<Face> joins = {}) {
    for (const Face face : all_faces) {
        const Quad quad = box_face(low / 16.0F, high / 16.0F, face);
        const std::string& texture = face == Up ? type.top : face == Down ? type.bottom : type.side;
        model.push_back(lit_smoothly(quad, texture, type.overlay.empty() || face == Up));
        model.back().joins = joins;
        if (!type.overlay.empty() && face > Up)
            model.push_back(lit_smoothly(quad, type.overlay, true));
    }
}

mat4 about_center(const mat4& rotation) {
    return translation(vec3(0.5F)) * rotation * translation(vec3(-0.5F));
}

/// Turns something that faces north to face `facing`.
mat4 turn_to(std::string_view facing) {
    const float degrees = facing == "west"    ? 90
                          : facing == "south" ? 180
                          : facing == "east"  ? 270
                                              : 0;
    return about_center(rotate_y(degrees));
}

void add_cube(Model& model, const BlockState& state) {
    add_box(model, state.type, vec3(0), vec3(16));
    const std::string_view axis = state.property("axis");
    if (axis != "x" && axis != "z") return;
    const mat4 lay_down = about_center(axis == "x" ? rotate_z(90) : rotate_x(90));
    for (ModelQuad& part : model) {
        Quad quad = part.quad.transformed(lay_down);
        for (vec3& position : quad.positions) position = glm::round(position);
        part = lit_smoothly(quad, part.texture, part.tinted);
    }
}

void add_steps(Model& model, const BlockState& state) {
    const float base = state.property("half") == "top" || state.property("type") == "top" ? 8 : 0;
    add_box(model, state.type, {0, base, 0}, {16, base + 8, 16});
    if (state.type.shape != BlockShape::Stairs) return;
    const mat4 turn = turn_to(state.property("facing"));
    const vec3 one = glm::round(vec3(turn * vec4(0, 0.5F - base / 16, 0, 1)) * 16.0F);
    const vec3 other = glm::round(vec3(turn * vec4(1, 1 - base / 16, 0.5F, 1)) * 16.0F);
    add_box(model, state.type, glm::min(one, other), glm::max(one, other));
}

/// Adds an arm towards each side, `half_width` thick, from `bottom` to `top`.
void add_arms(Model& model, const BlockType& type, float half_width, float bottom, float top) {
    const float near = 8 - half_width;
    const float far = 8 + half_width;
    add_box(model, type, {near, bottom, 0}, {far, top, near}, North);
    add_box(model, type, {near, bottom, far}, {far, top, 16}, South);
    add_box(model, type, {0, bottom, near}, {near, top, far}, West);
    add_box(model, type, {far, bottom, near}, {16, top, far}, East);
}

void add_two_sided(Model& model, const Quad& quad, const std::string& texture) {
    model.push_back({quad, texture, true});
    model.push_back({quad.reversed(), texture, true});
}

/// A small box whose sides and ends show two rectangles of the texture, given in texels.
void add_fitting(Model& model, const BlockType& type, const vec3& size, const vec2& side_at,
                 const vec2& end_at, const mat4& placement) {
    const vec3 low(8 - size.x / 2, 0, 8 - size.z / 2);
    for (const Face face : all_faces) {
        const Quad quad = box_face(low / 16.0F, (low + size) / 16.0F, face).transformed(placement);
        const vec2 extent(size.x, face > Up ? size.y : size.z);
        model.push_back(
            {quad.showing((face > Up ? side_at : end_at) / 16.0F, extent / 16.0F), type.side});
    }
}

mat4 torch_placement(std::string_view facing) {
    if (facing.empty()) return mat4(1);
    return turn_to(facing) * translation({0, 0.22F, 1}) * rotate_x(-22.5F) *
           translation({0, 0, -0.5F});
}

}  // namespace

Model block_model(const BlockState& state) {
    const BlockType& type = state.type;
    Model model;
    switch (type.shape) {
        case BlockShape::Air: break;
        case BlockShape::Layer:
        case BlockShape::Sheet:
        case BlockShape::Knob:
        case BlockShape::Cube: add_cube(model, state); break;
        case BlockShape::Fluid: add_box(model, type, vec3(0), {16, 16 * 8.0F / 9, 16}); break;
        case BlockShape::Slab:
        case BlockShape::Stairs: add_steps(model, state); break;
        case BlockShape::Pane:
            add_box(model, type, {7, 0, 7}, {9, 16, 9});
            add_arms(model, type, 1, 0, 16);
            break;
        case BlockShape::Fence:
            add_box(model, type, {6, 0, 6}, {10, 16, 10});
            add_arms(model, type, 1, 6, 9);
            add_arms(model, type, 1, 12, 15);
            break;
        case BlockShape::Cross:
            for (const float near : {0.05F, 0.95F}) {
                const float far = 1 - near;
                add_two_sided(model,
                              {{vec3(0.05F, 1, near), vec3(0.05F, 0, near), vec3(0.95F, 0, far),
                                vec3(0.95F, 1, far)}},
                              type.side);
            }
            break;
        case BlockShape::Pad:
            add_two_sided(model, box_face(vec3(0), {1, 1.0F / 64, 1}, Up), type.side);
            break;
        case BlockShape::Torch:
            add_fitting(model, type, {2, 10, 2}, {7, 6}, {7, 6},
                        torch_placement(state.property("facing")));
            break;
        case BlockShape::Lantern:
            add_fitting(model, type, {6, 7, 6}, {0, 2}, {0, 9},
                        translation({0, state.property("hanging") == "true" ? 9.0F / 16 : 0, 0}));
            break;
    }
    return model;
}

}  // namespace shaderpack
