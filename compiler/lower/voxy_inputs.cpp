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

/// Voxy leaves out what the game's own terrain covers. `iris_face` is the face's number, its
/// block's ID, and then block light and sky light.
constexpr std::string_view voxy_fragment = R"(
    struct VoxyFragmentParameters {
        vec4 sampledColour; vec2 tile; vec2 uv; uint face; uint modelId; vec2 lightMap; vec4 tinting; uint customId;
    };
    in vec3 iris_position;
    flat in vec4 iris_color;
    flat in uvec4 iris_face;
    flat in float iris_grey;
    uniform sampler2D iris_nearDepth;
    uniform vec3 iris_cameraInBlock;
    uniform float iris_nearReach;
    void voxy_emitFragment(VoxyFragmentParameters parameters);
    void main() {
        if (length(iris_position.xz) < iris_nearReach || texelFetch(iris_nearDepth, ivec2(gl_FragCoord.xy), 0).r < 1.0) discard;
        vec3 iris_place = iris_position + iris_cameraInBlock;
        vec2 iris_onFace = iris_face.x < 2u ? iris_place.xz : iris_face.x < 4u ? iris_place.xy : iris_place.zy;
        voxy_emitFragment(VoxyFragmentParameters(
            iris_grey > 0.0 ? vec4(vec3(iris_grey), iris_color.a) : iris_color, floor(iris_onFace), fract(iris_onFace),
            iris_face.x, iris_face.y, (vec2(iris_face.zw) + 0.5) / 16.0,
            vec4(iris_grey > 0.0 ? iris_color.rgb / iris_grey : vec3(1.0), 1.0), iris_face.y));
    }
)";

/// Not Voxy's: it reads the vertices of Distant Horizons, with the grey of a tinted texture in
/// `irisExtra.z`. The matrix holds a block's ID for each of that mod's materials.
constexpr std::string_view voxy_vertex = R"(
    in uvec4 vPosition;
    in vec4 iris_vertexColor;
    in uvec4 irisExtra;
    uniform mat4 iris_ModelViewMatrix;
    uniform mat4 iris_ProjectionMatrix;
    uniform mat4 iris_blockIds;
    uniform vec3 iris_modelOffset;
    out vec3 iris_position;
    flat out vec4 iris_color;
    flat out uvec4 iris_face;
    flat out float iris_grey;
    void main() {
        iris_position = vec3(vPosition.xyz) + iris_modelOffset;
        iris_color = iris_vertexColor;
        iris_face = uvec4(irisExtra.y, uint(iris_blockIds[irisExtra.x / 4u][irisExtra.x % 4u]), vPosition.w / 16u, vPosition.w % 16u);
        iris_grey = float(irisExtra.z) / 255.0;
        gl_Position = iris_ProjectionMatrix * iris_ModelViewMatrix * vec4(iris_position, 1.0);
        gl_Position.xy += taaShift() * gl_Position.w;
    }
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
        if (!editor.mentions("taaShift"_sym))
            editor.add_at_end("vec2 taaShift() { return vec2(0.0); }");
        editor.add_at_end(voxy_vertex);
    }
}

}  // namespace shaderpack::rewrites
