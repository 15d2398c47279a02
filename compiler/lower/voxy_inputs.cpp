#include <fmt/core.h>

#include "compiler/lower/rewrites.h"
#include "compiler/pack/uniform_table.h"

namespace shaderpack::rewrites {
namespace {

/// Other names in Voxy's own fragment shader. These have their types, and none of their meaning.
constexpr std::string_view voxys_own_names = R"(
    uniform sampler2D blockModelAtlas;
    uniform sampler2D depthTex;
    uniform uvec4 interData;
    uniform vec2 uv;
    vec4 uint2vec4RGBA(uint color) { return vec4(color); }
    uint tintingState() { return interData.x; }
    bool useDiscard() { return bool(interData.x); }
    uint getFace() { return interData.x; }
    uint getModelId() { return interData.x; }
    vec2 getBaseUV() { return uv; }
    vec2 getLightmapUv(uint light) { return vec2(light); }
    uniform mat4 MVP;
    uniform ivec3 baseSectionPos;
    uniform uint frameId;
    uniform vec3 cameraSubPos;
    struct BlockModel { uint faceData[6]; uint flagsA; uint colourTint; uint customId; };
    uniform BlockModel modelData[2];
    bool modelHasBiomeLUT(BlockModel model) { return bool(model.flagsA); }
    bool modelIsTranslucent(BlockModel model) { return bool(model.flagsA); }
    bool modelIsShaded(BlockModel model) { return bool(model.flagsA); }
    float extractFaceIndentation(uint face) { return float(face); }
    vec4 extractFaceSizes(uint face) { return vec4(face); }
    uint faceHasAlphaCuttout(uint face) { return face; }
    uint faceTintState(uint face) { return face; }
)";

constexpr std::string_view voxy_fragment = R"(
    struct VoxyFragmentParameters {
        vec4 sampledColour; vec2 tile; vec2 uv; uint face; uint modelId; vec2 lightMap; vec4 tinting; uint customId;
    };
    uniform VoxyFragmentParameters iris_fragment;
    void voxy_emitFragment(VoxyFragmentParameters parameters);
    void main() { voxy_emitFragment(iris_fragment); }
)";

/// Empty for a name that Voxy cannot find, and so does not declare.
std::string_view voxy_uniform_type(std::string_view name, const Configuration& configuration) {
    std::string_view type;
    const BuiltinUniform* builtin = find_builtin_uniform(name);
    if (builtin != nullptr && builtin->is_supplied(configuration.pack->environment)) {
        type = to_string(builtin->type);
    } else if (const auto* custom =
                   find_named<CustomUniform>(configuration.properties.uniforms, name);
               custom != nullptr && parse_uniform_type(custom->type)) {
        type = custom->type;
    }
    return type == "bool" ? "int" : type;
}

}  // namespace

void voxy_inputs(Editor& editor, const StageTree& json) {
    // What the lists stand for comes first. From here on it counts as added, not written.
    std::vector<Item> listed;
    for (const Item& item : json.items) {
        if (item->function == "taaShift"_sym) break;
        listed.push_back({item.syntax});
    }
    if (editor.is(Stage::Vertex))
        editor.tree.items.erase(editor.tree.items.begin(),
                                editor.tree.items.begin() + std::ssize(listed));
    for (auto item = listed.rbegin(); item != listed.rend(); ++item) {
        if ((*item)->storage == "uniform"_k && (*item)->tokens[1] == "void"_k &&
            !(*item)->declares.empty()) {
            const std::string_view name = (*item)->declares.front().text();
            const std::string_view type = voxy_uniform_type(name, editor.context.configuration);
            if (!type.empty()) editor.add_at_top(fmt::format("uniform {} {};", type, name));
        } else if (editor.is(Stage::Fragment)) {
            editor.tree.items.insert(editor.tree.items.begin(), *item);
        }
    }
    if (editor.is(Stage::Fragment)) {
        editor.add_if_named(voxys_own_names);
        editor.add_at_top(voxy_fragment);
    } else {
        editor.add_at_end(editor.mentions("taaShift"_sym)
                              ? "void main() { gl_Position = taaShift().xyxy; }"
                              : "void main() { gl_Position = vec4(0.0); }");
    }
}

}  // namespace shaderpack::rewrites
