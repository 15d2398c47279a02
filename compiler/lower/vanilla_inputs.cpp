#include "compiler/lower/fixed_function.h"
#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {
namespace {

using Where = Substitution::Where;

constexpr std::string_view full_light = "vec4(240.0, 240.0, 0.0, 1.0)";
constexpr std::string_view lightmap_matrix =
    "(mat4(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 8.0, 8.0, 8.0, 256.0) / "
    "256.0)";

// The game sends each end of a line twice, with the line's direction as the normal. The pack's own
// `main` places both ends, and the two copies then step apart on the screen.
constexpr std::string_view line_widening = R"(
    uniform vec2 iris_ScreenSize;
    uniform float iris_LineWidth;
    void main() {
        iris_vertex_offset = iris_Normal;
        irisMain();
        vec2 iris_ahead = gl_Position.xy / gl_Position.w;
        iris_vertex_offset = vec3(0.0);
        irisMain();
        vec2 iris_along = normalize((iris_ahead - gl_Position.xy / gl_Position.w) * iris_ScreenSize);
        vec2 iris_across = vec2(-iris_along.y, iris_along.x) * iris_LineWidth / iris_ScreenSize;
        bool iris_flipped = (iris_across.x < 0.0) != (gl_VertexID % 2 == 1);
        gl_Position.xy += (iris_flipped ? -iris_across : iris_across) * gl_Position.w;
    }
)";

void choose_color(Editor& editor, FixedFunction& names) {
    const Patch& patch = editor.patch;
    if (patch.has(Patch::Color) && editor.is(Stage::Vertex)) {
        editor.add_at_top("in vec4 iris_Color;");
        // Where the vertex's alpha is the threshold of the alpha test, it does not also fade the
        // colour.
        names.color = patch.alpha_test == AlphaTest::Function::GreaterThanVertex
                          ? "(vec4(iris_Color.rgb, 1.0) * iris_ColorModulator)"
                          : "(iris_Color * iris_ColorModulator)";
    } else if (patch.has(Patch::Glint)) {
        editor.add_at_top("uniform float iris_GlintAlpha;");
        names.color = "(iris_ColorModulator * vec4(1.0, 1.0, 1.0, iris_GlintAlpha))";
    }
}

void choose_vertex_inputs(Editor& editor, FixedFunction& names) {
    const Patch& patch = editor.patch;
    if (patch.has(Patch::Clouds)) editor.add_if_named(editor.loader().injected(Injection::Clouds));
    editor.add_at_top("in vec3 iris_Position;");
    if (patch.has(Patch::Texture)) {
        editor.add_at_top("in vec2 iris_UV0;");
        names.texture_coordinate = "vec4(iris_UV0, 0.0, 1.0)";
    }
    if (patch.has(Patch::UniformLight)) {
        editor.add_at_top("uniform ivec2 iris_LightUV;");
        names.light_coordinate = "vec4(iris_LightUV, 0.0, 1.0)";
    } else if (patch.has(Patch::Light)) {
        editor.add_at_top("in ivec2 iris_UV2;");
        names.light_coordinate = "vec4(iris_UV2, 0.0, 1.0)";
    }
    if (patch.has(Patch::Normal)) editor.add_at_top("in vec3 iris_Normal;");
    if (patch.has(Patch::WidenedLines)) {
        editor.add_at_top("vec3 iris_vertex_offset = vec3(0.0);");
        names.vertex = "vec4(iris_Position + iris_vertex_offset, 1.0)";
    } else if (patch.has(Patch::Normal)) {
        names.normal = "iris_Normal";
    }
}

}  // namespace

void vanilla_inputs(Editor& editor) {
    FixedFunction names{
        .vertex = "vec4(iris_Position, 1.0)",
        .color = "iris_ColorModulator",
        .normal = "vec3(0.0, 0.0, 1.0)",
        .texture_coordinate = "vec4(0.5, 0.5, 0.0, 1.0)",
        .light_coordinate = full_light,
        .has_mid_coordinate = true,
        .model_view = "(iris_ModelViewMat * _iris_internal_translate(iris_ChunkOffset))",
        .projection = "iris_ProjMat",
        .model_view_inverse = "iris_ModelViewMatInverse",
        .projection_inverse = "iris_ProjMatInverse",
        .normal_matrix = "iris_NormalMat",
        .texture_matrices = {"iris_TextureMat", "iris_LightmapTextureMatrix"}};
    choose_color(editor, names);
    if (editor.is(Stage::Vertex)) choose_vertex_inputs(editor, names);
    replace_fixed_function(editor, names);
    editor.add_at_top(R"(
        uniform mat4 iris_ModelViewMat;
        uniform mat4 iris_ModelViewMatInverse;
        uniform mat4 iris_ProjMat;
        uniform mat4 iris_ProjMatInverse;
        uniform mat3 iris_NormalMat;
        uniform mat4 iris_TextureMat;
        uniform mat4 iris_LightmapTextureMatrix;
        uniform vec4 iris_ColorModulator;
        uniform vec3 iris_ChunkOffset;
        mat4 _iris_internal_translate(vec3 offset) {
            mat4 translation = mat4(1.0);
            translation[3].xyz = offset;
            return translation;
        }
    )");
    if (editor.is(Stage::Vertex) && editor.patch.has(Patch::WidenedLines) &&
        editor.mentions("main"_k)) {
        editor.finish_main();
        editor.substitute({{"main"_k, "irisMain", Where::Everywhere}});
        editor.add_at_end(line_widening);
    }
}

void vanilla_core_inputs(Editor& editor) {
    std::vector<Substitution> substitutions = {
        {"alphaTestRef"_sym, "iris_currentAlphaTest", Where::Everywhere},
        {"gl_TextureMatrix"_sym, "iris_TextureMat", Where::Element, 0},
        {"gl_TextureMatrix"_sym, lightmap_matrix, Where::Element, 1},
        {"gl_TextureMatrix"_sym, lightmap_matrix, Where::Element, 2}};
    std::vector<std::pair<Symbol, std::string_view>> declarations;
    // The pack may declare each of these itself, under any of its names. With no declaration here,
    // it must.
    const auto supply = [&](std::string_view declaration, Symbol name,
                            std::initializer_list<Symbol> aliases,
                            Where where = Where::Everywhere) {
        for (const Symbol alias : aliases) substitutions.push_back({alias, name.text(), where});
        if (!declaration.empty()) declarations.emplace_back(name, declaration);
    };
    // The pack's own declarations of what is in a block stay as they are, unused.
    const bool has_blocks = editor.loader().can(Capability::TransformBlocks);
    const Where in_block = has_blocks ? Where::References : Where::Everywhere;
    supply("uniform mat4 iris_ModelViewMat;", "iris_ModelViewMat"_sym,
           {"modelViewMatrix"_sym, "gl_ModelViewMatrix"_sym}, in_block);
    supply("uniform mat4 iris_ProjMat;", "iris_ProjMat"_sym,
           {"projectionMatrix"_sym, "gl_ProjectionMatrix"_sym}, in_block);
    supply("uniform mat4 iris_TextureMat;", "iris_TextureMat"_sym, {"textureMatrix"_sym}, in_block);
    supply("uniform vec3 iris_ChunkOffset;", "iris_ChunkOffset"_sym, {"chunkOffset"_sym}, in_block);
    supply(has_blocks ? "" : "uniform mat4 iris_ModelViewMatInverse;",
           "iris_ModelViewMatInverse"_sym,
           {"modelViewMatrixInverse"_sym, "gl_ModelViewMatrixInverse"_sym});
    supply(has_blocks ? "" : "uniform mat4 iris_ProjMatInverse;", "iris_ProjMatInverse"_sym,
           {"projectionMatrixInverse"_sym, "gl_ProjectionMatrixInverse"_sym});
    supply("uniform mat3 iris_NormalMat;", "iris_NormalMat"_sym,
           {"normalMatrix"_sym, "gl_NormalMatrix"_sym});
    if (editor.is(Stage::Vertex)) {
        supply("in vec3 iris_Position;", "iris_Position"_sym, {"vaPosition"_sym});
        supply("in vec3 iris_Normal;", "iris_Normal"_sym, {"vaNormal"_sym, "gl_Normal"_sym});
        supply("in vec2 iris_UV0;", "iris_UV0"_sym, {"vaUV0"_sym});
        supply("in vec2 iris_UV1;", "iris_UV1"_sym, {"vaUV1"_sym});
        supply("in vec2 iris_UV2;", "iris_UV2"_sym, {"vaUV2"_sym});
        editor.add_at_top("in vec4 iris_Color; uniform vec4 iris_ColorModulator;");
        const std::string_view color = editor.patch.has(Patch::Color)
                                           ? "(iris_Color * iris_ColorModulator)"
                                           : "iris_ColorModulator";
        const std::string_view light =
            editor.patch.has(Patch::Light) ? "vec4(iris_UV2, 0.0, 1.0)" : full_light;
        substitutions.insert(substitutions.end(),
                             {{"gl_Vertex"_sym, "vec4(iris_Position, 1.0)"},
                              {"vaColor"_sym, color},
                              {"gl_Color"_sym, color},
                              {"gl_MultiTexCoord0"_sym, "vec4(iris_UV0, 0.0, 1.0)"},
                              {"gl_MultiTexCoord1"_sym, light},
                              {"gl_MultiTexCoord2"_sym, light}});
    }
    editor.substitute(substitutions);
    for (const auto& [name, declaration] : declarations)
        editor.add_unless_declared(name, declaration);
}

}  // namespace shaderpack::rewrites
