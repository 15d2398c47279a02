#include <algorithm>

#include <fmt/core.h>

#include "compiler/lower/fixed_function.h"
#include "compiler/lower/rewrites.h"
#include "compiler/source/text.h"

namespace shaderpack::rewrites {
namespace {

using Where = Substitution::Where;

// The chunk vertex that the renderer sends for every release, which is Sodium's for Iris 1.8.
// A position has 20 bits an axis over 32 blocks, high halves in x and low
// halves in y. A texture coordinate has 15 bits, and a 16th that says which way is into the sprite.
// The last byte of a_LightAndData places the section in its region of 8 x 4 x 8.
constexpr std::string_view vertex_decoding = R"(
    vec3 _vert_position;
    vec2 _vert_tex_diffuse_coord;
    vec2 _vert_tex_light_coord;
    vec4 _vert_color;
    uint _draw_id;
    vec3 irs_Normal;
    vec4 irs_Tangent;
    vec3 iris_unfold(vec2 plane) {
        float height = 1.0 - abs(plane.x) - abs(plane.y);
        vec2 side = step(0.0, plane) * 2.0 - 1.0;
        return normalize(vec3(plane + side * min(height, 0.0), height));
    }
    vec4 iris_unfold_tangent(vec2 unit) {
        float folded = unit.y * 2.0 - 1.0;
        return vec4(iris_unfold(vec2(unit.x, abs(folded)) * 2.0 - 1.0), step(0.0, folded) * 2.0 - 1.0);
    }
    vec3 _get_draw_translation(uint section) {
        return 16.0 * vec3((section >> 5u) & 7u, section & 3u, (section >> 2u) & 7u);
    }
    uvec3 iris_position_steps(uvec2 halves) {
        uvec3 shifts = uvec3(0u, 10u, 20u);
        return ((halves.xxx >> shifts) & 1023u) * 1024u + ((halves.yyy >> shifts) & 1023u);
    }
    void _vert_init() {
        _vert_position = vec3(iris_position_steps(a_Position)) / 32768.0 - 8.0;
        vec2 inwards = vec2(a_TexCoord >> 15u) * 2.0 - 1.0;
        _vert_tex_diffuse_coord = (vec2(a_TexCoord & 32767u) + inwards * 0.984375) / 32768.0;
        _vert_tex_light_coord = vec2(a_LightAndData.xy);
        _vert_color = a_Color;
        _draw_id = a_LightAndData.w;
        irs_Normal = iris_unfold(iris_Normal.xy * 2.0 - 1.0);
        irs_Tangent = iris_unfold_tangent(iris_Normal.zw);
    }
)";

void decode_vertex(Editor& editor) {
    editor.add_if_named(editor.loader().injected(Injection::Terrain));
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
    /// By this loader. If not, it is unpacked only for the renderer's sake, and nothing can go
    /// wrong.
    bool is_replaced;
};

/// The type that the pack's code gets; empty after a refusal.
std::string_view replaced_type(Editor& editor, const PackedAttribute& attribute,
                               const GlobalVariable& declared) {
    const std::string_view type = declared.type().text();
    if (type == "float" || type.starts_with("vec") ||
        (attribute.allows_integers && type.starts_with("ivec")))
        return type;
    // Iris makes it unsigned, and starts it with a signed value.
    const bool converts =
        editor.tree.version >= 400 || enables(editor.tree, "GL_ARB_gpu_shader5"_sym);
    if (attribute.allows_integers && type == "int" && converts) return "uint";
    editor.refuse(
        {declared.item, declared.declarator.token()}, Rule::AttributeType,
        Message("Iris cannot supply `{}` as `{}` on terrain", attribute.name.text(), type),
        "declare it as `vec2` or `vec4`");
    return "";
}

void unpack(Editor& editor, const PackedAttribute& attribute) {
    const GlobalVariable declared = editor.find_global(attribute.name);
    std::string_view type;
    if (declared && attribute.is_replaced) {
        type = replaced_type(editor, attribute, declared);
        // The whole declaration goes, with any other names in it.
        editor.tree.items.erase(editor.tree.items.begin() + declared.item);
    } else if (declared) {
        type = declared.type().text();
        editor.remove(declared);
    }
    editor.substitute({{attribute.name, attribute.unpacked_name}});
    if (type.empty()) return;
    editor.add_at_top(fmt::format("in {0} {1}; {2} {3} = {2}({4});", attribute.packed_type,
                                  attribute.name.text(), type, attribute.unpacked_name,
                                  attribute.unpacked));
}

void unpack_attributes(Editor& editor, bool replaces_mid_coordinate) {
    unpack(editor, {"mc_midTexCoord"_sym, "vec2", "iris_MidTex",
                    "vec4(mc_midTexCoord / 32768.0, 0.0, 1.0)", false, replaces_mid_coordinate});
    unpack(editor, {"mc_Entity"_sym, "uint", "iris_Entity",
                    "ivec4(int(mc_Entity >> 1u) - 1, mc_Entity & 1u, 0, 1)", true,
                    editor.loader().can(Capability::PackedBlockIds)});
}

/// The loader's own code reads the pack's declaration, from just before the first function.
void refuse_unusable_light(Editor& editor) {
    const GlobalVariable light = editor.find_global("vaUV2"_sym);
    if (!light) return;
    const auto& items = editor.tree.items;
    const bool is_late =
        std::any_of(items.begin(), items.begin() + light.item,
                    [](const Item& item) { return item->kind == NodeKind::Function; });
    if (!is_late && light.type() == "ivec2"_sym) return;
    editor.refuse(
        {light.item, light.declarator.token()}, Rule::AttributeType,
        Message("Iris {} cannot supply `vaUV2` on terrain {}",
                mere_words(version_text(editor.loader().version)),
                is_late ? "if it is declared after a function" : "unless it is an `ivec2`"),
        "write `in ivec2 vaUV2;` before the first function, those of included files too");
}

}  // namespace

void terrain_inputs(Editor& editor) {
    unpack_attributes(editor, editor.loader().can(Capability::Repairs));
    editor.add_at_top("uniform mat4 iris_LightmapTextureMatrix;");
    FixedFunction names = with_terrain_matrices(editor);
    names.normal = "irs_Normal";
    names.texture_coordinate = "vec4(_vert_tex_diffuse_coord, 0.0, 1.0)";
    names.has_mid_coordinate = true;
    names.texture_matrices = {"mat4(1.0)", "iris_LightmapTextureMatrix"};
    if (!editor.is(Stage::Vertex)) return replace_fixed_function(editor, names);

    replace_fixed_function(editor, names, {{"at_tangent"_sym, "irs_Tangent"}});
    editor.add_if_named(editor.loader().injected(Injection::CompatibilityTerrain));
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
    if (editor.loader().can(Capability::LateTerrainDecoding)) refuse_unusable_light(editor);
    const bool is_packed = editor.loader().can(Capability::PackedBlockIds);
    editor.substitute({{"vaPosition"_sym, "(_vert_position + _get_draw_translation(_draw_id))"},
                       {"vaColor"_sym, "_vert_color"},
                       {"vaNormal"_sym, "irs_Normal"},
                       {"at_tangent"_sym, "irs_Tangent"},
                       {"vaUV0"_sym, "_vert_tex_diffuse_coord"},
                       {"vaUV1"_sym, "ivec2(0, 10)"},
                       {"vaUV2"_sym, is_packed ? "a_LightAndData.xy" : "ivec2(a_LightAndData.xy)"},
                       {"textureMatrix"_sym, "mat4(1.0)"}});
    unpack_attributes(editor, is_packed);
    decode_vertex(editor);
}

}  // namespace shaderpack::rewrites
