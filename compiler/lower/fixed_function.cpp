#include "compiler/lower/fixed_function.h"

#include <fmt/core.h>

namespace shaderpack {

using Where = Substitution::Where;

void replace_fixed_function(Editor& editor, const FixedFunction& names,
                            std::vector<Substitution> more) {
    const std::string model_view_projection =
        fmt::format("({} * {})", names.projection, names.model_view);
    std::vector<Substitution> substitutions = std::move(more);
    const auto add = [&](Symbol name, std::string_view expression) {
        if (!expression.empty()) substitutions.push_back({name, expression});
    };
    add("gl_Color"_sym, names.color);
    add("gl_ModelViewMatrix"_sym, names.model_view);
    add("gl_ProjectionMatrix"_sym, names.projection);
    add("gl_ModelViewProjectionMatrix"_sym, model_view_projection);
    add("gl_ModelViewMatrixInverse"_sym, names.model_view_inverse);
    add("gl_ProjectionMatrixInverse"_sym, names.projection_inverse);
    add("gl_NormalMatrix"_sym, names.normal_matrix);
    for (std::size_t i = 0; i < names.texture_matrices.size(); ++i) {
        substitutions.push_back({"gl_TextureMatrix"_sym, names.texture_matrices[i], Where::Element,
                                 static_cast<int>(i)});
    }
    if (!editor.is(Stage::Vertex)) return editor.substitute(substitutions);

    add("gl_Vertex"_sym, names.vertex);
    add("gl_Normal"_sym, names.normal);
    add("gl_MultiTexCoord0"_sym, names.texture_coordinate);
    add("gl_MultiTexCoord1"_sym, names.light_coordinate);
    add("gl_MultiTexCoord2"_sym, names.light_coordinate);
    for (const Symbol unused : {"gl_MultiTexCoord4"_sym, "gl_MultiTexCoord5"_sym,
                                "gl_MultiTexCoord6"_sym, "gl_MultiTexCoord7"_sym}) {
        add(unused, unused_coordinate);
    }
    if (names.has_mid_coordinate && editor.mentions("gl_MultiTexCoord3"_sym) &&
        !editor.mentions("mc_midTexCoord"_sym)) {
        add("gl_MultiTexCoord3"_sym, "mc_midTexCoord");
        editor.add_at_top("in vec4 mc_midTexCoord;");
    }
    const bool transforms = editor.mentions("ftransform"_sym);
    substitutions.push_back({"ftransform"_sym, "iris_ftransform", Where::Everywhere});
    editor.substitute(substitutions);
    if (transforms) {
        editor.add_before_functions(fmt::format("vec4 iris_ftransform() {{ return {} * {}; }}",
                                                model_view_projection, names.vertex));
    }
}

FixedFunction with_terrain_matrices(Editor& editor) {
    editor.add_at_top(R"(
        uniform mat4 iris_ModelViewMatrix;
        uniform mat4 iris_ModelViewMatrixInverse;
        uniform mat4 iris_ProjectionMatrix;
        uniform mat4 iris_ProjectionMatrixInverse;
        uniform mat3 iris_NormalMatrix;
    )");
    return {.vertex = "getVertexPosition()",
            .color = "_vert_color",
            .light_coordinate = "vec4(_vert_tex_light_coord, 0.0, 1.0)",
            .model_view = "iris_ModelViewMatrix",
            .projection = "iris_ProjectionMatrix",
            .model_view_inverse = "iris_ModelViewMatrixInverse",
            .projection_inverse = "iris_ProjectionMatrixInverse",
            .normal_matrix = "iris_NormalMatrix"};
}

}  // namespace shaderpack
