#include "tests/renderer/render_support.h"

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/scene/scene_file.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {

std::string glsl(const std::string& declarations, const std::string& body) {
    return "#version 330 compatibility\n" + declarations + "\nvoid main() { " + body + " }\n";
}

std::string writing(const std::string& targets, const std::string& value,
                    const std::string& declarations) {
    std::string body;
    for (int slot = 0; slot <= std::ranges::count(targets, ','); ++slot) {
        body += "gl_FragData[" + std::to_string(slot) + "] = " + value + ";";
    }
    return glsl(declarations + "\n/* RENDERTARGETS: " + targets + " */", body);
}

Rendering render_files(const Files& files, const std::string& scene, std::vector<Probe> probes,
                       const Environment& environment) {
    GlContext context(true);
    Scene changed = load_scene("empty");
    change_scene(changed, scene, "test");
    RenderSession session(context);
    const auto open =
        std::make_shared<OpenPack>(files_in_memory(with_vertex_stages(files)), environment);
    return render_still(session, open, Configuration(open->pack, {}), changed,
                        {{16, 16}, std::move(probes)});
}

vec4 middle(const Rendering& rendering, std::size_t probe) {
    INFO((rendering.diagnostics.empty() ? "" : rendering.diagnostics.back().message.text()));
    REQUIRE(probe < rendering.pictures.size());
    const FloatImage& picture = rendering.pictures[probe];
    return picture.at(picture.width / 2, picture.height / 2);
}

vec4 in_final(const std::string& declarations, const std::string& value, const std::string& scene,
              const Environment& environment) {
    return middle(render_files({{"final.fsh", writing("0", value, declarations)}}, scene, {Probe()},
                               environment));
}

Environment on_minecraft(std::string_view version) {
    Environment environment;
    environment.target.choose_versions("", version);
    return environment;
}

void check_near(const vec4& actual, const vec4& expected, double margin) {
    for (int lane = 0; lane < 4; ++lane) {
        CAPTURE(lane);
        CHECK(actual[lane] == Approx(expected[lane]).margin(margin));
    }
}

std::vector<std::string> rules_of(const Rendering& rendering) {
    std::vector<std::string> rules;
    rules.reserve(rendering.diagnostics.size());
    for (const Diagnostic& diagnostic : rendering.diagnostics)
        rules.emplace_back(rule_name(diagnostic.rule));
    return rules;
}

Files shade_pack(Files more) {
    more["lib/shade.glsl"] =
        "#define SHADE 0.2 // [0.2 0.6]\nfloat twice(float x) { return 2.0 * x; }\n";
    more["final.fsh"] = writing("0", "vec4(gl_FragCoord.x < viewWidth / 2.0 ? SHADE : 0.0)",
                                "#include \"/lib/shade.glsl\"\nuniform float viewWidth;");
    return with_vertex_stages(std::move(more));
}

ToolRun render_small(const TemporaryFolder& pack, Lines arguments) {
    arguments.insert(arguments.begin(),
                     {"render", pack.path(), "--software", "-o", pack / "out.png"});
    if (!contains(arguments, "--size")) arguments.insert(arguments.end(), {"--size", "32x18"});
    if (!contains(arguments, "--scene")) arguments.insert(arguments.end(), {"--scene", "empty"});
    return run(arguments);
}

Image picture_in(const TemporaryFolder& pack) {
    return decode_png(read_file(pack / "out.png"), "out.png");
}

Scene scene_from(const std::string& toml) {
    Scene scene;
    change_scene(scene, toml, "scene.toml");
    return scene;
}

}  // namespace shaderpack::testing
