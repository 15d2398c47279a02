#include <fmt/core.h>

#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {
namespace {

struct MachineVertexField {
    std::string_view type;
    std::string_view
        suffix;  ///< Of a name that starts `clrwl_vertex`, and one that starts `flw_vertex`.
    std::string_view value;  ///< In the vertex stage.
};

constexpr MachineVertexField machine_vertex[] = {{"vec4", "Pos", "vec4(iris_Position, 1.0)"},
                                                 {"vec4", "Color", "iris_Color"},
                                                 {"vec2", "TexCoord", "iris_UV0"},
                                                 {"flat ivec2", "Overlay", "ivec2(0, 10)"},
                                                 {"vec2", "Light", "vec2(iris_UV2) / 256.0"},
                                                 {"vec3", "Normal", "iris_Normal"},
                                                 {"vec4", "Tangent", "iris_Tangent"},
                                                 {"vec4", "MidMesh", "vec4(0.0, 0.0, 0.0, -1.0)"}};

// The real one runs the material's own shaders. This is what they come to for a plain block.
constexpr std::string_view compute_fragment = R"(
    void clrwl_computeFragment(vec4 texel, out vec4 color, out vec2 light, out float occlusion, out vec4 overlay) {
        color = texel * clrwl_vertexColor;
        if (color.a < 0.1) discard;
        light = clrwl_vertexLight + 1.0 / 32.0;
        occlusion = 1.0;
        overlay = vec4(0.0);
    }
)";

}  // namespace

void colorwheel_inputs(Editor& editor) {
    editor.tree.version = editor.context.configuration.pack->environment.target.gl;
    std::string fields;
    std::string copies;
    for (const auto& [type, suffix, value] : machine_vertex) {
        const std::string name = fmt::format("clrwl_vertex{}", suffix);
        editor.substitute(
            {{Symbol::intern(fmt::format("flw_vertex{}", suffix)), Symbol::intern(name).text()}});
        fields += fmt::format("{} {};", type, name);
        copies += editor.is(Stage::Vertex)
                      ? fmt::format("{} = {};", name, value)
                      : fmt::format("clrwl_out.{0} = clrwl_in[index].{0};", name);
    }
    const std::string block = fmt::format("ClrwlVertexData {{ {} }}", fields);
    if (editor.is(Stage::Vertex)) {
        editor.add_at_top(fmt::format("in vec4 iris_Tangent; out {};", block));
        editor.start_main_with(copies);
    } else if (editor.is(Stage::Geometry)) {
        editor.add_at_top(fmt::format(
            "in {0} clrwl_in[]; out {0} clrwl_out; void clrwl_setVertexOut(int index) {{ {1} }}",
            block, copies));
    } else {
        editor.add_at_top(fmt::format("in {}; {}", block, compute_fragment));
    }
}

}  // namespace shaderpack::rewrites
