#include <array>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "compiler/lower/rewrites.h"
#include "compiler/source/text.h"

namespace shaderpack::rewrites {
namespace {

using Where = Substitution::Where;

constexpr std::string_view fog_declarations = R"(
    uniform vec4 iris_FogColor;
    uniform float iris_FogDensity;
    uniform float iris_FogStart;
    uniform float iris_FogEnd;
    struct iris_FogParameters { vec4 color; float density; float start; float end; float scale; };
    iris_FogParameters iris_Fog = iris_FogParameters(
        iris_FogColor, iris_FogDensity, iris_FogStart, iris_FogEnd, 1.0 / (iris_FogEnd - iris_FogStart));
)";

std::vector<Substitution> function_renames() {
    return {{"texture2D"_sym, "texture", Where::Calls},
            {"texture3D"_sym, "texture", Where::Calls},
            {"texture2DLod"_sym, "textureLod", Where::Calls},
            {"texture3DLod"_sym, "textureLod", Where::Calls},

            {"texture2DGrad"_sym, "textureGrad", Where::Calls},
            {"texture2DGradARB"_sym, "textureGrad", Where::Calls},
            {"texture3DGrad"_sym, "textureGrad", Where::Calls},
            {"texelFetch2D"_sym, "texelFetch", Where::Calls},
            {"texelFetch3D"_sym, "texelFetch", Where::Calls},
            {"textureSize2D"_sym, "textureSize", Where::Calls},
            {"shadow2D"_sym, "texture", Where::WrappedCalls},
            {"shadow2DLod"_sym, "textureLod", Where::WrappedCalls}};
}

/// The literal indices of `gl_FragData`, with `gl_FragColor` as 0.
std::set<int> written_outputs(Editor& editor) {
    std::set<int> outputs;
    if (editor.mentions("gl_FragColor"_sym)) outputs.insert(0);
    const Symbol frag_data = "gl_FragData"_sym;
    for (const Item& item : editor.tree.items) {
        if (!item->mentions_name(frag_data)) continue;
        for (const Name& name : item->names) {
            const std::span<const Symbol> rest = std::span(item->tokens).subspan(name.token);
            if (rest[0] != frag_data || rest.size() < 4 || rest[1] != "["_k || rest[3] != "]"_k)
                continue;
            if (rest[2].kind() == SymbolKind::Integer)
                outputs.insert(static_cast<int>(leading_integer(rest[2]) & 0xFFFF));
        }
    }
    return outputs;
}

void add_alpha_test(Editor& editor) {
    using Function = AlphaTest::Function;
    constexpr std::array signs = {"", "", "<", "==", "<=", ">", "!=", ">=", ">"};
    const Function function = editor.patch.alpha_test;
    if (function == Function::Always) return;
    editor.add_at_top("uniform float iris_currentAlphaTest;");
    if (function == Function::Never) return editor.end_main_with("discard;");
    editor.end_main_with(
        fmt::format("if (!(iris_FragData0.a {} {})) {{ discard; }}", signs[std::size_t(function)],
                    function == Function::GreaterThanVertex ? "iris_vertexColorAlpha"
                                                            : "iris_currentAlphaTest"));
}

void fragment_names(Editor& editor, bool may_test_alpha, std::vector<Substitution>& substitutions) {
    editor.add_at_top("in float iris_FogFragCoord;");
    // These two pair with the vertex stage that Iris supplies when a program has none.
    if (editor.mentions("gl_TexCoord"_sym)) editor.add_at_top("in vec4 irs_texCoords[3];");
    if (editor.mentions("gl_Color"_sym)) editor.add_at_top("in vec4 irs_Color;");
    substitutions.push_back({"gl_TexCoord"_sym, "irs_texCoords", Where::Everywhere});
    substitutions.push_back({"gl_Color"_sym, "irs_Color", Where::Everywhere});

    substitutions.push_back({"gl_FragColor"_sym, "iris_FragData0"});
    const std::set<int> outputs = written_outputs(editor);
    for (const int output : outputs) {
        const std::string_view name = Symbol::intern(fmt::format("iris_FragData{}", output)).text();
        substitutions.push_back({"gl_FragData"_sym, name, Where::Element, output});
        editor.add_at_top(fmt::format("layout(location = {}) out vec4 {};", output, name));
    }
    if (may_test_alpha && outputs.contains(0)) add_alpha_test(editor);
}

/// Samplers named `gcolor` or `texture` become the one `gtexture`.
void merge_albedo_samplers(Editor& editor, std::vector<Substitution>& substitutions) {
    bool have_one = false;
    for (const Symbol name : {"gcolor"_sym, "texture"_sym}) {
        const GlobalVariable sampler = editor.find_global(name);
        if (!sampler || !sampler.variables.has_qualifier("uniform"_k) ||
            !has_text(sampler.type().text(), "sampler"))
            continue;
        if (std::exchange(have_one, true)) editor.remove(sampler);
        substitutions.push_back({name, "gtexture", Where::Variables});
    }
}

}  // namespace

void legacy_glsl(Editor& editor, bool may_test_alpha) {
    std::vector<Substitution> substitutions = function_renames();
    if (!editor.loader().can(Capability::KeepsProjectedLookups)) {
        for (const Symbol name : {"texture2DProj"_sym, "texture3DProj"_sym})
            substitutions.push_back({name, "textureProj", Where::Calls});
    }
    substitutions.push_back({"gl_Fog"_sym, "iris_Fog", Where::Everywhere});
    substitutions.push_back({"gl_FogFragCoord"_sym, "iris_FogFragCoord", Where::Everywhere});
    if (editor.is(Stage::Vertex)) {
        substitutions.push_back({"gl_FrontColor"_sym, "iris_FrontColor", Where::Everywhere});
        editor.add_at_top("vec4 iris_FrontColor; out float iris_FogFragCoord;");
        editor.start_main_with("iris_FogFragCoord = 0.0;");
    }
    if (editor.is(Stage::Fragment)) fragment_names(editor, may_test_alpha, substitutions);
    if (editor.is(Stage::Vertex) || editor.is(Stage::Fragment)) storage_qualifiers(editor);
    merge_albedo_samplers(editor, substitutions);
    editor.substitute(substitutions);
    editor.add_at_top(fog_declarations);
}

}  // namespace shaderpack::rewrites
