#include "compiler/pack/directive_table.h"
#include "compiler/source/text.h"
#include "editors/lsp/glossary.h"
#include "tests/editors/lsp_client.h"
#include "tests/support/catch.h"
#include "validator/rules/glsl/loader_names.h"

namespace shaderpack::testing {
namespace {

Files named_pack() {
    return {{"lib/settings.glsl",
             "#define BLOOM // Glow\n"
             "#define STEPS 4 // [4 8]\n"
             "const int shadowMapResolution = 1024; // [1024 2048]\n"
             "#define TWICE(depth) (depth + depth)\n"},
            {"lib/fog.glsl",
             "struct Air { float density; };\n"
             "// How much is hidden.\n"
             "float fog(float depth,\n"
             "          Air air) {\n"
             "    { float inner = 1.0; }\n"
             "    float a = 1.0, b = 2.0;\n"
             "    return TWICE(depth) * air.density * STEPS;\n"
             "}\n"
             "#ifndef BLOOM\n"
             "float spare(float far) { return fog(far, Air(1.0)); }\n"
             "#endif\n"},
            {"final.fsh",
             "#version 330\n"
             "#include \"/lib/settings.glsl\"\n"
             "#include \"/lib/fog.glsl\"\n"
             "uniform float far, wet;\n"
             "in vec2 uv;\n"
             "out vec4 color;\n"
             "void main() { color = vec4(fog(far, Air(wet)), uv, 1.0); }\n"},
            {"composite.fsh",
             "#version 330\n"
             "uniform float far;\n"
             "uniform sampler2D colortex1;\n"
             "/* RENDERTARGETS: 0 */\n"
             "out vec4 color;\n"
             "float fog() { return far * MC_VERSION; }\n"
             "void main() { color = texture(colortex1, vec2(fog())); }\n"},
            {"shaders.properties",
             "# BLOOM in a comment\n"
             "screen = BLOOM [SKY]\n"
             "screen.SKY = \\\n"
             "    STEPS shadowMapResolution\n"
             "profile.low = !BLOOM STEPS=4\n"
             "profile.mid = profile.low BLOOM\n"
             "uniform.float.wet = rainStrength * far\n"
             "clouds = off\n"},
            {"lang/en_us.lang", "option.BLOOM = BLOOM\nscreen.SKY = Sky\n"},
            {"/profiles/high.toml", "[options]\nSTEPS = 8\n"}};
}

TEST_CASE("lsp goes to definitions") {
    TestEditor editor(named_pack());
    const auto from = [&](const std::string& path, const std::string& place) {
        return editor.places(editor.ask_at("definition", path, place));
    };
    CHECK(from("final.fsh", "^fog(far") == Lines{"lib/fog.glsl:3"});
    CHECK(from("composite.fsh", "(fog^()") == Lines{"composite.fsh:6"});
    CHECK(from("final.fsh", "^Air(") == Lines{"lib/fog.glsl:1"});
    CHECK(from("final.fsh", "/lib/^fog") == Lines{"lib/fog.glsl:1"});
    CHECK(from("final.fsh", "(^wet") == Lines{"final.fsh:4", "shaders.properties:7"});
    CHECK(from("lib/fog.glsl", "TWICE(^depth") == Lines{"lib/fog.glsl:3"});
    CHECK(from("lib/fog.glsl", "^TWICE") == Lines{"lib/settings.glsl:4"});
    CHECK(from("lib/fog.glsl", ".^density") == Lines{"lib/fog.glsl:1"});
    CHECK(from("lib/settings.glsl", "+ ^depth") == Lines{"lib/settings.glsl:4"});
    CHECK(from("lib/fog.glsl", "ifndef ^BLOOM") == Lines{"lib/settings.glsl:1"});
    // In an inactive branch.
    CHECK(from("lib/fog.glsl", "return ^fog") == Lines{"lib/fog.glsl:3"});
    CHECK(from("lib/fog.glsl", "fog(^far") == Lines{"lib/fog.glsl:10"});

    CHECK(from("shaders.properties", "= ^BLOOM") == Lines{"lib/settings.glsl:1"});
    CHECK(from("shaders.properties", "^STEPS=4") == Lines{"lib/settings.glsl:2"});
    CHECK(from("shaders.properties", "^shadowMap") == Lines{"lib/settings.glsl:3"});
    CHECK(from("shaders.properties", "[^SKY") == Lines{"shaders.properties:3"});
    CHECK(from("shaders.properties", "= profile.^low") == Lines{"shaders.properties:5"});
    CHECK(from("lang/en_us.lang", ".^BLOOM") == Lines{"lib/settings.glsl:1"});
    CHECK(from("/profiles/high.toml", "^STEPS") == Lines{"lib/settings.glsl:2"});
    CHECK(from("shaders.properties", "# ^BLOOM").empty());
    CHECK(from("composite.fsh", "^texture(").empty());

    editor.replace("final.fsh", "1.0); }", "1.0); }\nvoid half_typed() { fog(");
    CHECK(from("final.fsh", "{ ^fog(") == Lines{"lib/fog.glsl:3"});
}

TEST_CASE("lsp finds references") {
    TestEditor editor(named_pack());
    const auto to = [&](const std::string& path, const std::string& place, bool all = true) {
        return editor.places(
            editor.ask_at("references", path, place, {{"context", {{"includeDeclaration", all}}}}));
    };
    CHECK(to("lib/fog.glsl", "float ^fog", false) == Lines{"final.fsh:7", "lib/fog.glsl:10"});
    CHECK(to("lib/fog.glsl", "float ^depth") == Lines{"lib/fog.glsl:3", "lib/fog.glsl:7"});
    CHECK(to("final.fsh", "^color;") == Lines{"final.fsh:6", "final.fsh:7"});
    CHECK(to("final.fsh", "^far,") == Lines{"composite.fsh:2", "composite.fsh:6", "final.fsh:4",
                                            "final.fsh:7", "shaders.properties:7"});
    const Lines of_varying = to("final.fsh", "^uv;");
    CHECK(std::any_of(of_varying.begin(), of_varying.end(),
                      [](const auto& each) { return each.starts_with("final.vsh"); }));
    CHECK(std::none_of(of_varying.begin(), of_varying.end(),
                       [](const auto& each) { return each.starts_with("composite"); }));
    const Lines of_bloom = {"lang/en_us.lang:1",    "lib/fog.glsl:9",       "lib/settings.glsl:1",
                            "shaders.properties:2", "shaders.properties:5", "shaders.properties:6"};
    CHECK(to("lib/settings.glsl", "^BLOOM") == of_bloom);
    CHECK(to("shaders.properties", "!^BLOOM") == of_bloom);
    CHECK(contains(to("lib/fog.glsl", "^STEPS"), "/profiles/high.toml:2"));
    CHECK(to("lang/en_us.lang", ".^SKY", false) ==
          Lines{"lang/en_us.lang:2", "shaders.properties:2"});
    CHECK(to("final.fsh", "/lib/^fog") == Lines{"final.fsh:3"});
}

TEST_CASE("lsp explains the pack's names and the loader's") {
    TestEditor editor(named_pack(), {{"profile", "high"}});
    const auto over = [&](const std::string& path, const std::string& place) {
        const Json result = editor.ask_at("hover", path, place);
        return result.is_null() ? "" : result["contents"]["value"].get<std::string>();
    };
    CHECK(over("final.fsh", "^fog(far") ==
          "```glsl\n// How much is hidden.\nfloat fog(float depth,\n    Air air)\n```");
    CHECK(over("shaders.properties", "^STEPS") ==
          "```glsl\n#define STEPS 4 // [4 8]\n```\n\n"
          "An option: 8 under profile high. It is 4 by default, and 8 in high.");
    CHECK(has_text(over("final.fsh", "(^far"), "The render distance"));
    CHECK(has_text(over("final.fsh", "(^wet"), "rainStrength * far"));
    CHECK(has_text(over("shaders.properties", "^rainStrength"), "uniform float rainStrength;"));
    CHECK(has_text(over("composite.fsh", "(^colortex1"), "binds it in full-screen passes."));
    CHECK(has_text(over("composite.fsh", "^MC_VERSION"), "#define MC_VERSION "));
    CHECK(has_text(over("composite.fsh", "^RENDERTARGETS"), "sends the outputs"));
    CHECK(has_text(over("lib/settings.glsl", "^shadowMap"), "The side of the shadow map"));
    CHECK(has_text(over("shaders.properties", "^clouds"), "off fast fancy"));
    // A parameter and a function that share their names with the loader's uniforms.
    CHECK_FALSE(has_text(over("lib/fog.glsl", "fog(^far"), "loader"));
    CHECK(has_text(over("composite.fsh", "^texture("), "texture("));

    editor.replace("lib/fog.glsl", "How much", "``` [x](y)");
    CHECK(over("final.fsh", "^fog(far").starts_with("````glsl\n"));
}

TEST_CASE("lsp's glossary covers the loader's tables") {
    Lines unexplained;
    const auto expect = [&](std::string_view name) {
        if (lsp::meaning_of(name).empty()) unexplained.emplace_back(name);
    };
    for (const BuiltinUniform& uniform : builtin_uniforms()) expect(uniform.name);
    for (const DirectiveName& directive : directive_names()) expect(directive.current);
    for (const std::string_view name : builtin_attributes()) expect(name);
    INFO(join(unexplained, " "));
    CHECK(unexplained.empty());
}

TEST_CASE("lsp completes what fits at the cursor") {
    TestEditor editor(named_pack());
    const auto at = [&](const std::string& path, const std::string& place) {
        Lines labels;
        for (const Json& item : editor.ask_at("completion", path, place))
            labels.push_back(item["label"]);
        return labels;
    };
    editor.replace("lib/fog.glsl", "    return TWICE", "    float c = min(a, de\n    return TWICE");
    const Lines in_code = at("lib/fog.glsl", "(a, de^");
    for (const char* name : {"a", "b", "depth", "air", "Air", "TWICE", "BLOOM", "wet", "smoothstep",
                             "frameTimeCounter", "colortex4", "colortex4Format", "IS_IRIS"}) {
        INFO(name);
        CHECK(contains(in_code, name));
    }
    for (const char* name : {"inner", "spare", "color"}) CHECK_FALSE(contains(in_code, name));
    CHECK(in_code[0] == "b");
    CHECK(at("lib/fog.glsl", "air.^") == Lines{"density"});
    CHECK(at("lib/fog.glsl", "a = 1.^").empty());
    CHECK(at("lib/fog.glsl", "// How^").empty());
    CHECK(contains(at("lib/fog.glsl", "#ifndef ^"), "MC_VERSION"));
    CHECK_FALSE(contains(at("lib/fog.glsl", "#ifndef ^"), "fog"));
    CHECK(at("final.fsh", "\"/lib/^fog") == Lines{"/lib/fog.glsl", "/lib/settings.glsl"});

    const Lines options = {"BLOOM", "STEPS", "shadowMapResolution"};
    CHECK(at("shaders.properties", "    ^STEPS") == options);
    CHECK(at("lang/en_us.lang", "option.^") == options);
    CHECK(at("shaders.properties", "[^") == Lines{"SKY"});
    CHECK(at("shaders.properties", "STEPS=^") == Lines{"4", "8"});
    CHECK(at("shaders.properties", "clouds = ^") == Lines{"off", "fast", "fancy"});
    CHECK(contains(at("shaders.properties", "clo^uds"), "shadow.culling"));
    CHECK(contains(at("shaders.properties", "* ^far"), "smooth"));
    CHECK_FALSE(contains(at("shaders.properties", "* ^far"), "entityId"));
}

}  // namespace
}  // namespace shaderpack::testing
