#include "compiler/lower/fixed_function.h"
#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {
namespace {

constexpr std::string_view decoded_vertex = R"(
    vec3 _vert_position;
    vec3 _vert_normal;
    vec4 _vert_color;
    vec2 _vert_tex_light_coord;
    int dhMaterialId;
)";

// vPosition.w has sky light in bits 0-3 and block light in bits 4-7. Then come two bits for each
// axis: whether to nudge the vertex, and whether backwards. Height is never nudged.
constexpr std::string_view terrain_decoding = R"(
    uniform float mircoOffset;
    uniform vec3 modelOffset;
    const vec3 irisNormals[6] = vec3[6](vec3(0.0, -1.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, -1.0),
                                        vec3(0.0, 0.0, 1.0), vec3(-1.0, 0.0, 0.0), vec3(1.0, 0.0, 0.0));
    vec4 getVertexPosition() { return vec4(_vert_position + modelOffset, 1.0); }
    void _vert_init() {
        uvec2 nudge = vPosition.ww >> uvec2(8u, 12u);
        _vert_position = vec3(vPosition.xyz);
        _vert_position.xz += mircoOffset * vec2(nudge & 1u) * (1.0 - vec2(nudge & 2u));
        _vert_tex_light_coord = (vec2((vPosition.ww >> uvec2(4u, 0u)) & 15u) + 0.5) / 16.0;
        _vert_normal = irisNormals[irisExtra.y];
        _vert_color = iris_color;
        dhMaterialId = int(irisExtra.x);
    }
)";

// Instances of a unit box, four vertices to a face.
constexpr std::string_view box_decoding = R"(
    uniform ivec3 uOffsetChunk;
    uniform vec3 uOffsetSubChunk;
    uniform ivec3 uCameraPosChunk;
    uniform vec3 uCameraPosSubChunk;
    uniform int uSkyLight;
    uniform int uBlockLight;
    const vec3 irisNormals[6] = vec3[6](vec3(0.0, 0.0, -1.0), vec3(0.0, 0.0, 1.0), vec3(-1.0, 0.0, 0.0),
                                        vec3(1.0, 0.0, 0.0), vec3(0.0, -1.0, 0.0), vec3(0.0, 1.0, 0.0));
    vec4 getVertexPosition() { return vec4(_vert_position, 1.0); }
    void _vert_init() {
        vec3 chunks = vec3(aTranslateChunk + uOffsetChunk - uCameraPosChunk);
        _vert_position = vPosition * aScale + chunks * 16.0 + aTranslateSubChunk + uOffsetSubChunk - uCameraPosSubChunk;
        _vert_tex_light_coord = (vec2(uBlockLight, uSkyLight) + 0.5) / 16.0;
        _vert_normal = irisNormals[gl_VertexID / 4];
        _vert_color = iris_color;
        dhMaterialId = aMaterial;
    }
)";

}  // namespace

void distant_inputs(Editor& editor) {
    FixedFunction names = with_terrain_matrices(editor);
    names.normal = "_vert_normal";
    names.texture_coordinate = unused_coordinate;
    names.texture_matrices = {"mat4(1.0)", "mat4(1.0)"};
    replace_fixed_function(editor, names);
    if (!editor.is(Stage::Vertex)) return;

    const bool is_terrain = editor.patch.family == Patch::Family::DistantTerrain;
    editor.add_at_top(is_terrain ? terrain_decoding : box_decoding);
    editor.add_at_top(decoded_vertex);
    editor.add_at_top(is_terrain ? "in uvec4 vPosition; in vec4 iris_color; in uvec4 irisExtra;"
                                 : R"(
        layout(location = 0) in vec3 vPosition;
        layout(location = 1) in vec4 iris_color;
        layout(location = 2) in vec3 aScale;
        layout(location = 3) in ivec3 aTranslateChunk;
        layout(location = 4) in vec3 aTranslateSubChunk;
        layout(location = 5) in int aMaterial;
    )");
    editor.start_main_with("_vert_init();");
}

}  // namespace shaderpack::rewrites
