#include "compiler/lower/fixed_function.h"
#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {
namespace {

using Where = Substitution::Where;

constexpr std::string_view identity = "mat4(1.0)";
/// Takes the unit square to clip space. It flattens depth, so it has no true inverse.
constexpr std::string_view projection =
    "mat4(2.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -1.0, -1.0, 0.0, 1.0)";

void read_centre_depth_from_texture(Editor& editor) {
    const GlobalVariable depth = editor.find_global("centerDepthSmooth"_sym);
    if (!depth || depth.type() != "float"_k || !depth.variables.has_qualifier("uniform"_k)) return;
    editor.remove(depth);
    editor.add_at_top("uniform sampler2D iris_centerDepthSmooth;");
    editor.substitute({{"centerDepthSmooth"_sym, "texture(iris_centerDepthSmooth, vec2(0.5)).r"}});
}

}  // namespace

void fullscreen_inputs(Editor& editor) {
    read_centre_depth_from_texture(editor);
    std::vector<Substitution> more;
    if (editor.is(Stage::Vertex)) {
        editor.add_at_top("in vec3 Position; in vec2 UV0;");
        more.push_back({"gl_MultiTexCoord3"_sym, unused_coordinate});
    }
    replace_fixed_function(editor,
                           {.vertex = "vec4(Position, 1.0)",
                            .color = "vec4(1.0)",
                            .normal = "vec3(0.0, 0.0, 1.0)",
                            .texture_coordinate = "vec4(UV0, 0.0, 1.0)",
                            .light_coordinate = unused_coordinate,
                            .model_view = identity,
                            .projection = projection,
                            .normal_matrix = "mat3(1.0)",
                            .texture_matrices = std::vector(8, identity)},
                           more);
}

void fullscreen_core_inputs(Editor& editor) {
    read_centre_depth_from_texture(editor);
    if (!editor.is(Stage::Vertex)) return;
    const std::string inverse_projection = "inverse(" + std::string(projection) + ")";
    editor.substitute({{"vaPosition"_sym, "Position", Where::Everywhere},
                       {"vaUV0"_sym, "UV0", Where::Everywhere},
                       {"modelViewMatrix"_sym, identity},
                       {"modelViewMatrixInverse"_sym, identity},
                       {"textureMatrix"_sym, identity},
                       {"projectionMatrix"_sym, projection},
                       {"projectionMatrixInverse"_sym, inverse_projection}});
}

}  // namespace shaderpack::rewrites
