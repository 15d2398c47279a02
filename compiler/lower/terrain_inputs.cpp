#include <fmt/core.h>

#include "compiler/lower/fixed_function.h"
#include "compiler/lower/rewrites.h"
#include "compiler/source/text.h"

namespace shaderpack::rewrites {
namespace {

using Where = Substitution::Where;

// Sodium's chunk vertex. A position has 20 bits an axis over 32 blocks, high halves in x and low
// halves in y. A texture coordinate has 15 bits, and a 16th that says which way is into the sprite.
// The last byte of a_LightAndData places the section in its region of 8 x 4 x 8.
constexpr std::string_view vertex_decoding = R"(
    const uint POSITION_BITS = 20u;
    const uint POSITION_MAX_COORD = 1048576u;
    const uint POSITION_MAX_VALUE = 1048575u;
    const uint TEXTURE_BITS = 15u;
    const uint TEXTURE_MAX_COORD = 32768u;
    const uint TEXTURE_MAX_VALUE = 32767u;
    const float VERTEX_SCALE = 1.0 / 32768.0;
    const float VERTEX_OFFSET = -8.0;
    const float TEXTURE_FUZZ_AMOUNT = 0.015625;
    const float TEXTURE_GROW_FACTOR = 0.984375 / 32768.0;
    const uint MATERIAL_USE_MIP_OFFSET = 0u;
    vec3 _vert_position;
    vec2 _vert_tex_diffuse_coord;
    vec2 _vert_tex_light_coord;
    vec4 _vert_color;
    uint _draw_id;
    vec3 irs_Normal;
    vec4 irs_Tangent;
    vec3 oct_to_vec3(vec2 unit) {
        vec2 plane = unit * 2.0 - 1.0;
        float height = 1.0 - abs(plane.x) - abs(plane.y);
        vec2 side = step(0.0, plane) * 2.0 - 1.0;
        return normalize(vec3(plane + side * min(height, 0.0), height));
    }
    vec4 tangent_decode(vec2 unit) {
        float folded = unit.y * 2.0 - 1.0;
        return vec4(oct_to_vec3(vec2(unit.x, abs(folded))), step(0.0, folded) * 2.0 - 1.0);
    }
    vec3 _get_draw_translation(uint section) {
        return 16.0 * vec3((section >> 5u) & 7u, section & 3u, (section >> 2u) & 7u);
    }
    void _vert_init() {
        uvec3 shifts = uvec3(0u, 10u, 20u);
        uvec3 steps = ((a_Position.xxx >> shifts) & 1023u) * 1024u + ((a_Position.yyy >> shifts) & 1023u);
        _vert_position = vec3(steps) * VERTEX_SCALE + VERTEX_OFFSET;
        vec2 inwards = vec2(a_TexCoord >> TEXTURE_BITS) * 2.0 - 1.0;
        _vert_tex_diffuse_coord = vec2(a_TexCoord & TEXTURE_MAX_VALUE) / 32768.0 + inwards * TEXTURE_GROW_FACTOR;
        _vert_tex_light_coord = vec2(a_LightAndData.xy);
        _vert_color = a_Color;
        _draw_id = a_LightAndData.w;
        irs_Normal = oct_to_vec3(iris_Normal.xy);
        irs_Tangent = tangent_decode(iris_Normal.zw);
    }
)";

void decode_vertex(Editor& editor) {
    editor.add_at_top(vertex_decoding);
    editor.add_unless_declared("a_Position"_sym, "in uvec2 a_Position;");
    editor.add_unless_declared("a_TexCoord"_sym, "in uvec2 a_TexCoord;");
    editor.add_unless_declared("a_Color"_sym, "in vec4 a_Color;");
    editor.add_unless_declared("a_LightAndData"_sym, "in uvec4 a_LightAndData;");
    editor.add_at_top("in vec4 iris_Normal;");
    editor.start_main_with("_vert_init();");
}

/// An attribute that the pack declares in a type of its choice and Sodium sends packed.
struct PackedAttribute {
    Symbol name;
    std::string_view packed_type;
    std::string_view unpacked_name;
    std::string_view unpacked;  ///< All four components.
    bool allows_integers;
};

void unpack(Editor& editor, const PackedAttribute& attribute) {
    const GlobalVariable declared = editor.find_global(attribute.name);
    if (declared) {
        const std::string_view type = declared.type().text();
        const bool is_integer = type == "int" || type.starts_with("ivec");
        if (type != "float" && !type.starts_with("vec") &&
            !(is_integer && attribute.allows_integers)) {
            return editor.refuse(
                {declared.item, declared.declarator.token()}, Rule::AttributeType,
                Message("Iris cannot supply `{}` as `{}` on terrain", attribute.name.text(), type),
                "declare it as `vec2` or `vec4`");
        }
        // The whole declaration goes, with any other names in it.
        editor.tree.items.erase(editor.tree.items.begin() + declared.item);
    }
    editor.substitute({{attribute.name, attribute.unpacked_name}});
    if (!declared) return;
    editor.add_at_top(fmt::format("in {0} {1}; {2} {3} = {2}({4});", attribute.packed_type,
                                  attribute.name.text(), declared.type().text(),
                                  attribute.unpacked_name, attribute.unpacked));
}

void unpack_attributes(Editor& editor) {
    unpack(editor, {"mc_midTexCoord"_sym, "vec2", "iris_MidTex",
                    "vec4(mc_midTexCoord / 32768.0, 0.0, 1.0)", false});
    unpack(editor, {"mc_Entity"_sym, "uint", "iris_Entity",
                    "ivec4(int(mc_Entity >> 1u) - 1, mc_Entity & 1u, 0, 1)", true});
}

}  // namespace

void terrain_inputs(Editor& editor) {
    unpack_attributes(editor);
    editor.add_at_top("uniform mat4 iris_LightmapTextureMatrix;");
    FixedFunction names = with_terrain_matrices(editor);
    names.normal = "irs_Normal";
    names.texture_coordinate = "vec4(_vert_tex_diffuse_coord, 0.0, 1.0)";
    names.has_mid_coordinate = true;
    names.texture_matrices = {"mat4(1.0)", "iris_LightmapTextureMatrix"};
    if (!editor.is(Stage::Vertex)) return replace_fixed_function(editor, names);

    replace_fixed_function(editor, names, {{"at_tangent"_sym, "irs_Tangent"}});
    editor.add_at_top(R"(
        uniform vec3 u_RegionOffset;
        vec4 getVertexPosition() {
            return vec4(u_RegionOffset + _get_draw_translation(_draw_id) + _vert_position, 1.0);
        }
    )");
    decode_vertex(editor);
}

void terrain_core_inputs(Editor& editor) {
    editor.substitute(
        {{"alphaTestRef"_sym, "iris_currentAlphaTest", Where::Everywhere},
         {"modelViewMatrix"_sym, "iris_ModelViewMatrix", Where::Everywhere},
         {"modelViewMatrixInverse"_sym, "iris_ModelViewMatrixInverse", Where::Everywhere},
         {"projectionMatrix"_sym, "iris_ProjectionMatrix", Where::Everywhere},
         {"projectionMatrixInverse"_sym, "iris_ProjectionMatrixInverse", Where::Everywhere},
         {"normalMatrix"_sym, "iris_NormalMatrix", Where::Everywhere},
         {"chunkOffset"_sym, "u_RegionOffset", Where::Everywhere}});
    if (!editor.is(Stage::Vertex)) return;
    editor.substitute({{"vaPosition"_sym, "(_vert_position + _get_draw_translation(_draw_id))"},
                       {"vaColor"_sym, "_vert_color"},
                       {"vaNormal"_sym, "irs_Normal"},
                       {"at_tangent"_sym, "irs_Tangent"},
                       {"vaUV0"_sym, "_vert_tex_diffuse_coord"},
                       {"vaUV1"_sym, "ivec2(0, 10)"},
                       {"vaUV2"_sym, "a_LightAndData.xy"},
                       {"textureMatrix"_sym, "mat4(1.0)"}});
    unpack_attributes(editor);
    decode_vertex(editor);
}

}  // namespace shaderpack::rewrites
