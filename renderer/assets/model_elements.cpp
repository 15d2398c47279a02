#include "renderer/assets/model_elements.h"

#include "compiler/source/text.h"
#include "renderer/assets/asset_limits.h"
#include "renderer/assets/model_reader.h"

namespace shaderpack {
namespace {

using Lineage = std::span<const AssetJson* const>;

/// What the nearest model that has the key says.
const AssetJson& inherited(Lineage lineage, const char* key) {
    for (const AssetJson* model : lineage) {
        if (model->contains(key)) return model->at(key);
    }
    return member(*lineage.front(), key);
}

/// Far enough for any real model, and near enough that no sum of them overflows.
float read_coordinate(const AssetJson& value) {
    return static_cast<float>(std::clamp(value.get<double>(), -1e4, 1e4));
}

/// From sixteenths of a block.
vec3 read_point(const AssetJson& list) {
    return vec3(read_coordinate(list.at(0)), read_coordinate(list.at(1)),
                read_coordinate(list.at(2))) /
           16.0F;
}

float number_or_zero(const AssetJson& object, const char* key) {
    return object.contains(key) ? read_coordinate(object.at(key)) : 0;
}

int read_quarters(const AssetJson& object, const char* key) {
    const float degrees = number_or_zero(object, key);
    if (std::fmod(degrees, 90.0F) != 0) throw Failure("`{}` must be a multiple of 90", key);
    return static_cast<int>(degrees / 90) & 3;
}

mat4 element_turn(const AssetJson& rotation) {
    if (rotation.is_null()) return mat4(1);
    vec3 angles(number_or_zero(rotation, "x"), number_or_zero(rotation, "y"),
                number_or_zero(rotation, "z"));
    if (rotation.contains("axis")) {
        const std::string axis = to_lower(rotation.at("axis").get<std::string>());
        angles = vec3(axis == "x", axis == "y", axis == "z") * number_or_zero(rotation, "angle");
    }
    mat4 turn = rotate_z(angles.z) * rotate_y(angles.y) * rotate_x(angles.x);
    for (int axis = 0; axis < 3 && rotation.value("rescale", false); ++axis) {
        const vec3 reach = glm::abs(vec3(turn[axis]));
        turn[axis] /= std::max({reach.x, reach.y, reach.z});
    }
    const vec3 origin = read_point(rotation.at("origin"));
    return translation(origin) * turn * translation(-origin);
}

mat4 variant_turn(const AssetJson& variant) {
    const auto degrees = [&](const char* key) {
        return static_cast<float>(-90 * read_quarters(variant, key));
    };
    mat4 turn = rotate_z(degrees("z")) * rotate_y(degrees("y")) * rotate_x(degrees("x"));
    // Exact, so that faces stay on the block's sides.
    for (int axis = 0; axis < 3; ++axis) turn[axis] = glm::round(turn[axis]);
    return about_center(turn);
}

Face turned(Face face, const mat4& turn) {
    return nearest_face(turn * vec4(face_steps[face], 0));
}

void set_uvs(Quad& quad, const AssetJson& face) {
    if (const AssetJson& uv = member(face, "uv"); !uv.is_null()) {
        const vec2 first = vec2(read_coordinate(uv.at(0)), read_coordinate(uv.at(1))) / 16.0F;
        const vec2 last = vec2(read_coordinate(uv.at(2)), read_coordinate(uv.at(3))) / 16.0F;
        quad = quad.showing(first, last - first);
    }
    std::rotate(quad.uvs.begin(), quad.uvs.begin() + read_quarters(face, "rotation"),
                quad.uvs.end());
}

/// Each UV is a point on a side of the block. It turns with that side, and is read off the new one.
void lock_uvs(Quad& quad, Face face, const mat4& turn) {
    const auto from = box_face(vec3(0), vec3(1), face).transformed(turn).positions;
    const auto to = box_face(vec3(0), vec3(1), turned(face, turn)).positions;
    for (vec2& uv : quad.uvs) {
        const vec3 point =
            from[0] + uv.x * (from[3] - from[0]) + uv.y * (from[1] - from[0]) - to[0];
        uv = {glm::dot(point, to[3] - to[0]), glm::dot(point, to[1] - to[0])};
    }
}

/// The game starts each side of a block at the same corner, however the model was turned.
void restart_corners(Quad& quad) {
    const vec3 start = box_face(vec3(-1), vec3(1), nearest_face(quad.normal())).positions[0];
    const auto first = std::ranges::max_element(
        quad.positions, {}, [&](const vec3& position) { return glm::dot(position, start); });
    std::rotate(quad.uvs.begin(), quad.uvs.begin() + (first - quad.positions.begin()),
                quad.uvs.end());
    std::rotate(quad.positions.begin(), first, quad.positions.end());
}

void set_texture(ModelQuad& quad, Lineage lineage, std::string name) {
    quad.texture = missing_sprite;
    for (int step = 0; step < asset_limits::nesting; ++step) {
        if (name.starts_with('#')) name.erase(0, 1);
        const auto owner = std::ranges::find_if(lineage, [&](const AssetJson* model) {
            return member(*model, "textures").contains(name);
        });
        if (owner == lineage.end()) return;
        const AssetJson& value = (*owner)->at("textures").at(name);
        if (member(value, "force_translucent") == true) quad.layer = BlockLayer::Translucent;
        name = (value.is_object() ? value.at("sprite") : value).get<std::string>();
        if (!name.starts_with('#')) {
            quad.texture = short_name(name);
            return;
        }
    }
}

/// A key of Forge's and NeoForge's.
std::optional<BlockLayer> declared_layer(const AssetJson& type) {
    if (!type.is_string()) return std::nullopt;
    const auto& name = type.get_ref<const std::string&>();
    if (has_text(name, "solid")) return BlockLayer::Solid;
    return has_text(name, "cutout") ? BlockLayer::Cutout : BlockLayer::Translucent;
}

}  // namespace

std::vector<ModelQuad> model_quads(Lineage lineage, const AssetJson& variant) {
    const mat4 turn = variant_turn(variant);
    const bool locks_uvs = variant.value("uvlock", false);
    const ModelQuad common{.is_smooth = inherited(lineage, "ambientocclusion") != false,
                           .layer = declared_layer(inherited(lineage, "render_type"))};
    std::vector<ModelQuad> quads;
    for (const AssetJson& element : inherited(lineage, "elements")) {
        const vec3 from = read_point(element.at("from"));
        const vec3 to = read_point(element.at("to"));
        if (glm::clamp(from, -1.0F, 2.0F) != from || glm::clamp(to, -1.0F, 2.0F) != to)
            throw Failure("an element must lie from -16 to 32");
        const mat4 placement = turn * element_turn(member(element, "rotation"));
        for (const Face side : all_faces) {
            const AssetJson& face = member(element.at("faces"), face_names[side]);
            ModelQuad part = common;
            part.quad = box_face(from, to, side);
            if (face.is_null() || !part.quad.has_area()) continue;
            set_uvs(part.quad, face);
            if (locks_uvs) lock_uvs(part.quad, side, turn);
            part.quad = part.quad.transformed(placement);
            if (!part.quad.has_area()) continue;
            if (!element.contains("rotation")) restart_corners(part.quad);

            set_texture(part, lineage, face.at("texture").get<std::string>());
            if (face.contains("tintindex") && number_or_zero(face, "tintindex") >= 0)
                part.tint = {Tint::Source::Grass};
            if (const auto hider = face_named(face.value("cullface", "")))
                part.hidden_by = turned(*hider, turn);
            part.shaded_as =
                face_named(element.value("shade_direction_override", ""))
                    .value_or(element.value("shade", true) ? nearest_face(part.quad.normal()) : Up);
            part.least_light =
                std::clamp(static_cast<int>(number_or_zero(element, "light_emission")), 0, 15);
            quads.push_back(std::move(part));
        }
        if (quads.size() > asset_limits::faces_of_state)
            throw Failure("it is over the limit of {} faces", asset_limits::faces_of_state);
    }
    return quads;
}

}  // namespace shaderpack
