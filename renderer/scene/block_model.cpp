#include "renderer/scene/block_model.h"

#include "compiler/game/name_patterns.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Model = std::vector<ModelQuad>;

ModelQuad lit_flat(const Quad& quad, const BlockType& type) {
    return {.quad = quad,
            .texture = "block/" + type.side,
            .tint = type.tint,
            .is_smooth = false,
            .layer = type.layer};
}

/// Lights it smoothly, and lets a neighbour hide it if it lies on a side of the cube.
void set_side(ModelQuad& part) {
    const vec3 normal = part.quad.normal();
    part.is_smooth = true;
    part.shaded_as = nearest_face(normal);
    part.hidden_by.reset();
    if (glm::dot(part.quad.positions[0] - 0.5F, normal) > 0.499F) part.hidden_by = part.shaded_as;
}

/// Corners are in sixteenths of a block.
void add_box(Model& model, const BlockType& type, const vec3& low, const vec3& high) {
    for (const Face face : all_faces) {
        ModelQuad part = lit_flat(box_face(low / 16.0F, high / 16.0F, face), type);
        set_side(part);
        if (face <= Up) part.texture = "block/" + (face == Up ? type.top : type.bottom);
        model.push_back(part);
        if (type.overlay.empty() || face == Up) continue;
        model.back().tint = {};
        part.texture = "block/" + type.overlay;
        // An overlay needs the alpha test, and has to come after the face beneath it.
        part.layer = BlockLayer::Cutout;
        if (face != Down) model.push_back(part);
    }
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
        part.quad = part.quad.transformed(lay_down);
        for (vec3& position : part.quad.positions) position = glm::round(position);
        set_side(part);
    }
}

void add_steps(Model& model, const BlockState& state) {
    if (state.property("type") == "double") return add_cube(model, state);
    const float base = state.property("half") == "top" || state.property("type") == "top" ? 8 : 0;
    add_box(model, state.type, {0, base, 0}, {16, base + 8, 16});
    if (state.type.shape != BlockShape::Stairs) return;
    if (state.property("shape") != "straight") {
        for (int quarter = 0; quarter < 4; ++quarter) {
            const vec3 low((quarter & 1) * 8, 8 - base, quarter / 2 * 8);
            if ((state.facts.covers[base == 0 ? Up : Down] >> quarter & 1) != 0)
                add_box(model, state.type, low, low + 8.0F);
        }
        return;
    }
    const mat4 turn = turn_to(state.property("facing"));
    const vec3 one = glm::round(vec3(turn * vec4(0, 0.5F - base / 16, 0, 1)) * 16.0F);
    const vec3 other = glm::round(vec3(turn * vec4(1, 1 - base / 16, 0.5F, 1)) * 16.0F);
    add_box(model, state.type, glm::min(one, other), glm::max(one, other));
}

/// Adds an arm towards each side that it joins, `half_width` thick, from `bottom` to `top`.
void add_arms(Model& model, const BlockState& state, float half_width, float bottom, float top) {
    const float near = 8 - half_width;
    const float far = 8 + half_width;
    const auto add_arm = [&](Face side, const vec3& low, const vec3& high) {
        const bool is_along_x = side >= West;
        const std::string_view facing = state.property("facing");
        const std::string_view axis = state.property("axis");
        // Gates and portals span their block.
        const bool spans = facing.empty() ? axis == (is_along_x ? "x" : "z")
                                          : state.property("open") == "false" &&
                                                is_along_x == is_among(facing, "north south");
        if (spans || is_among(state.property(face_names[side]), "true low tall"))
            add_box(model, state.type, low, high);
    };
    add_arm(North, {near, bottom, 0}, {far, top, near});
    add_arm(South, {near, bottom, far}, {far, top, 16});
    add_arm(West, {0, bottom, near}, {near, top, far});
    add_arm(East, {far, bottom, near}, {16, top, far});
}

void add_two_sided(Model& model, const Quad& quad, const BlockType& type) {
    model.push_back(lit_flat(quad, type));
    model.push_back(lit_flat(quad.reversed(), type));
}

/// Thin boxes against the sides that a door, a ladder or a vine stands at.
void add_sheets(Model& model, const BlockState& state) {
    const bool is_trapdoor = state.type.name.ends_with("trapdoor");
    std::optional<Face> back = face_named(state.property("facing"));
    if (back) back = static_cast<Face>(*back ^ 1U);
    if (is_trapdoor && state.property("open") != "true")
        back = state.property("half") == "top" ? Up : Down;
    for (const Face face : all_faces) {
        if (face != back && state.property(face_names[face]) != "true") continue;
        const vec3 step = face_steps[face];
        const float gap = state.type.name.ends_with("door") ? 13 : 15;
        add_box(model, state.type, glm::max(step, 0.0F) * gap, 16.0F + glm::min(step, 0.0F) * gap);
    }
}

/// A small box whose sides and ends show two rectangles of the texture, given in texels.
void add_fitting(Model& model, const BlockType& type, const vec3& size, const vec2& side_at,
                 const vec2& end_at, const mat4& placement) {
    const vec3 low(8 - size.x / 2, 0, 8 - size.z / 2);
    for (const Face face : all_faces) {
        const Quad quad = box_face(low / 16.0F, (low + size) / 16.0F, face).transformed(placement);
        const vec2 extent(size.x, face > Up ? size.y : size.z);
        model.push_back(
            lit_flat(quad.showing((face > Up ? side_at : end_at) / 16.0F, extent / 16.0F), type));
        model.back().tint = {};
    }
}

mat4 torch_placement(std::string_view facing) {
    if (facing.empty()) return mat4(1);
    return turn_to(facing) * translation({0, 0.22F, 1}) * rotate_x(-22.5F) *
           translation({0, 0, -0.5F});
}

}  // namespace

Model own_model(const BlockState& state) {
    const BlockType& type = state.type;
    Model model;
    switch (type.shape) {
        case BlockShape::Air: break;
        case BlockShape::Layer: {
            const auto layers =
                std::clamp<std::int64_t>(parse_integer(state.property("layers")).value_or(0), 0, 8);
            add_box(model, type, vec3(0), {16, std::max<std::int64_t>(2 * layers, 1), 16});
            break;
        }
        case BlockShape::Sheet: add_sheets(model, state); break;
        case BlockShape::Knob: add_box(model, type, {5, 0, 5}, {11, 5, 11}); break;

        case BlockShape::Cube: add_cube(model, state); break;
        case BlockShape::Fluid: add_box(model, type, vec3(0), {16, 16 * 8.0F / 9, 16}); break;
        case BlockShape::Slab:
        case BlockShape::Stairs: add_steps(model, state); break;
        case BlockShape::Pane:
            add_box(model, type, {7, 0, 7}, {9, 16, 9});
            add_arms(model, state, 1, 0, 16);
            break;
        case BlockShape::Fence:
            add_box(model, type, {6, 0, 6}, {10, 16, 10});
            add_arms(model, state, 1, 6, 9);
            add_arms(model, state, 1, 12, 15);
            break;
        case BlockShape::Cross:
            for (const float near : {0.05F, 0.95F}) {
                const float far = 1 - near;
                add_two_sided(model,
                              {{vec3(0.05F, 1, near), vec3(0.05F, 0, near), vec3(0.95F, 0, far),
                                vec3(0.95F, 1, far)}},
                              type);
            }
            break;
        case BlockShape::Pad:
            add_two_sided(model, box_face(vec3(0), {1, 1.0F / 64, 1}, Up), type);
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
