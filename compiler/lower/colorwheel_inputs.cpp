#include <fmt/core.h>

#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {
namespace {

/// Each has a name that starts `clrwl_vertex`, and one that starts `flw_vertex`.
constexpr std::pair<std::string_view, std::string_view> vertex_data[] = {
    {"vec4", "Pos"},   {"vec4", "Color"},  {"vec2", "TexCoord"}, {"ivec2", "Overlay"},
    {"vec2", "Light"}, {"vec3", "Normal"}, {"vec4", "Tangent"},  {"vec4", "MidMesh"}};

// The real one runs the material's own shaders; this has its signature, and sets what it sets.
constexpr std::string_view compute_fragment = R"(
    void clrwl_computeFragment(vec4 texel, out vec4 color, out vec2 light, out float occlusion, out vec4 overlay) {
        color = texel;
        light = vec2(1.0);
        occlusion = 1.0;
        overlay = vec4(0.0);
    }
)";

}  // namespace

void colorwheel_inputs(Editor& editor) {
    editor.tree.version = editor.context.configuration.pack->environment.target.gl;
    for (const auto& [type, suffix] : vertex_data) {
        for (const std::string_view prefix : {"clrwl_vertex", "flw_vertex"}) {
            const Symbol name = Symbol::intern(fmt::format("{}{}", prefix, suffix));
            if (editor.mentions(name))
                editor.add_unless_declared(name, fmt::format("uniform {} {};", type, name.text()));
        }
    }
    if (editor.is(Stage::Fragment)) editor.add_at_top(compute_fragment);
    if (editor.is(Stage::Geometry)) editor.add_at_top("void clrwl_setVertexOut(int index) {}");
}

}  // namespace shaderpack::rewrites
