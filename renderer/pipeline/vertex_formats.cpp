#include "renderer/pipeline/vertex_formats.h"

#include <epoxy/gl.h>
#include <glm/ext/vector_uint3_sized.hpp>

#include "renderer/mesh/terrain_vertex.h"
#include "renderer/scene/distant_terrain.h"

namespace shaderpack {
namespace {

using enum VertexAttribute::Read;

/// The widest of the game's formats, that of entities.
struct GameVertex {
    vec3 position;
    Rgba color;
    vec2 uv;
    glm::u16vec2 overlay;
    glm::u16vec2 light;
    glm::i8vec4 normal;
    glm::u16vec4 ids;
    vec2 mid_uv;
    glm::i8vec4 tangent;
    glm::i16vec2 block{-1};        ///< Iris names no block outside the terrain.
    glm::u8vec4 box{1, 1, 1, 15};  ///< Distant Horizons' scale, and DH_BLOCK_ILLUMINATED.
};

VertexFormat terrain_format() {
    using V = TerrainVertex;
    return {sizeof(V),
            {{"a_Position", 2, GL_UNSIGNED_INT, AsInteger, offsetof(V, position)},
             {"a_Color", 4, GL_UNSIGNED_BYTE, Normalized, offsetof(V, color)},
             {"a_TexCoord", 2, GL_UNSIGNED_SHORT, AsInteger, offsetof(V, uv)},
             {"a_LightAndData", 4, GL_UNSIGNED_BYTE, AsInteger, offsetof(V, light)},
             {"mc_Entity", 1, GL_UNSIGNED_INT, AsInteger, offsetof(V, entity)},
             {"iris_Normal", 4, GL_UNSIGNED_SHORT, Normalized, offsetof(V, normal)},
             {"mc_midTexCoord", 2, GL_UNSIGNED_SHORT, AsFloat, offsetof(V, mid_uv)},
             {"at_midBlock", 4, GL_BYTE, AsFloat, offsetof(V, mid_block)}}};
}

VertexFormat distant_format() {
    using V = DistantVertex;
    return {sizeof(V),
            {{"vPosition", 4, GL_UNSIGNED_SHORT, AsInteger, offsetof(V, position)},
             {"iris_color", 4, GL_UNSIGNED_BYTE, Normalized, offsetof(V, color)},
             {"iris_vertexColor", 4, GL_UNSIGNED_BYTE, Normalized, offsetof(V, color)},
             {"irisExtra", 4, GL_UNSIGNED_BYTE, AsInteger, offsetof(V, extra)}}};
}

/// The mod draws instances of a unit box. Here each vertex is already in its place.
VertexFormat distant_box_format() {
    using V = GameVertex;
    return {sizeof(V),
            {{"vPosition", 3, GL_FLOAT, AsFloat, offsetof(V, position)},
             {"iris_color", 4, GL_UNSIGNED_BYTE, Normalized, offsetof(V, color)},
             {"aScale", 3, GL_UNSIGNED_BYTE, AsFloat, offsetof(V, box)},
             {"aTranslateChunk", 1, GL_UNSIGNED_SHORT, AsInteger, offsetof(V, overlay)},
             {"aMaterial", 1, GL_BYTE, AsInteger, offsetof(V, box) + 3}}};
}

VertexFormat game_format(const Draw& draw) {
    using V = GameVertex;
    using enum Patch::Trait;
    const std::pair<int, VertexAttribute> by_traits[] = {
        {0, {"iris_Position", 3, GL_FLOAT, AsFloat, offsetof(V, position)}},
        {Color, {"iris_Color", 4, GL_UNSIGNED_BYTE, Normalized, offsetof(V, color)}},
        {Texture, {"iris_UV0", 2, GL_FLOAT, AsFloat, offsetof(V, uv)}},
        {Overlay, {"iris_UV1", 2, GL_SHORT, AsInteger, offsetof(V, overlay)}},
        {Light, {"iris_UV2", 2, GL_SHORT, AsInteger, offsetof(V, light)}},
        {Normal, {"iris_Normal", 3, GL_BYTE, Normalized, offsetof(V, normal)}},
        {Overlay, {"iris_Entity", 3, GL_UNSIGNED_SHORT, AsInteger, offsetof(V, ids)}},
        {EntityIds, {"iris_Entity", 3, GL_UNSIGNED_SHORT, AsInteger, offsetof(V, ids)}},
        {Colorwheel, {"iris_Tangent", 4, GL_BYTE, Normalized, offsetof(V, tangent)}},
        {Normal | Texture, {"mc_midTexCoord", 2, GL_FLOAT, AsFloat, offsetof(V, mid_uv)}},
        {Normal | Texture, {"at_tangent", 4, GL_BYTE, Normalized, offsetof(V, tangent)}}};
    VertexFormat format{sizeof(V)};
    for (const auto& [traits, attribute] : by_traits) {
        if ((draw.traits & traits) == traits) format.attributes.push_back(attribute);
    }
    constexpr int of_blocks = Patch::Normal | Patch::Light;
    if ((draw.traits & (of_blocks | Patch::Overlay | Patch::EntityIds)) == of_blocks)
        format.attributes.push_back({"mc_Entity", 2, GL_SHORT, AsFloat, offsetof(V, block)});
    return format;
}

}  // namespace

VertexFormat vertex_format_of(const Draw& draw) {
    if (draw.family == Patch::Family::Sodium) return terrain_format();
    if (draw.family == Patch::Family::DistantGeneric) return distant_box_format();
    return draw.family == Patch::Family::Vanilla ? game_format(draw) : distant_format();
}

QuadBuffer upload_batch(const Batch& batch, const mat4& transform, const ivec3& ids) {
    std::vector<GameVertex> vertices;
    vertices.reserve(batch.quads.size() * 4);
    for (const auto& [original, colors, light] : batch.quads) {
        const Quad quad = original.transformed(transform);
        // The normal of a line is its direction.
        const bool is_line = batch.geometry == Geometry::Outline;
        const vec3 normal =
            is_line ? glm::normalize(quad.positions[2] - quad.positions[0]) : quad.normal();
        const vec4 tangent = is_line ? vec4(0) : quad.tangent();
        for (int corner = 0; corner < 4; ++corner) {
            vertices.push_back({quad.positions[corner],
                                to_rgba(colors[corner]),
                                quad.uvs[corner],
                                {0, batch.hurt ? 3 : 10},
                                light,
                                glm::round(vec4(normal, 0) * 127.0F),
                                {ids, 0},
                                quad.mid_uv(),
                                glm::round(tangent * 127.0F)});
        }
    }
    return {vertices, 4};
}

}  // namespace shaderpack
