#include "validator/report/condense.h"

#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/says.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

std::string reading(const std::string& code) {
    return "#version 330 compatibility\nin vec2 uv;\nout vec4 c;\n" + code;
}

/// The message and help of the pack's only finding.
std::string only_advice(const Files& files) {
    const Report report = condensed(check_files(files));
    INFO(join(brief(report, Severity::Warning), ", "));
    REQUIRE(report.findings.size() == 1);
    return report.findings[0].message.text() + " / " + report.findings[0].help;
}

std::string only_advice_on(const std::string& code) {
    return only_advice({{"final.fsh", reading(code)}});
}

TEST_CASE("old GLSL in a core stage is one finding, which names the rest", "[advice]") {
    const std::string advice = only_advice({{"gbuffers_basic.fsh", plain_fragment},
                                            {"gbuffers_basic.vsh",
                                             "#version 330 core\nvoid main() {\ngl_Position = "
                                             "gl_Vertex;\ngl_Position += gl_Color;\n}"}});
    CHECK_THAT(advice, says("`gl_Vertex` is not declared"));
    CHECK_THAT(advice, says("likewise `gl_Color`"));
}

TEST_CASE("a usual mistake gets one finding, which says what to do", "[advice]") {
    CHECK_THAT(only_advice_on("#define A 1.6 // [1.5 1.6 1.75.]\nvoid main() { c = vec4(A); }"),
               says("`1.75.`, which is not a number"));
    CHECK_THAT(only_advice_on("uniform vec3 cameraPos;\nvoid main() { c = cameraPos.xyzz; }"),
               says("`cameraPosition`"));
    CHECK_THAT(only_advice_on("#define A 1 // [1 2]\nint f() { return A; }\nvoid main() {}"),
               says("nothing calls the code"));
    CHECK_THAT(only_advice_on("const int colortex0Format = RGBA16F;\nvoid main() {}"),
               says("block comment"));
    CHECK_THAT(only_advice_on("#define WAVING_LEAVES\n#ifdef WAVING_LEAFS\n#endif\nvoid main() {}"),
               says("`WAVING_LEAVES`"));
    CHECK_THAT(
        only_advice_on(
            "float f() {\nif (uv.x < 0.5) {\nreturn 0.0; // like \\\n} else {\nreturn 1.0;\n}\n}\n"
            "void main() { c = vec4(f()); }"),
        says("a comment that ends in `\\`"));
    CHECK_THAT(only_advice({{"final.fsh", reading("#define TINT_G 1 // [1 2]\n#define TINT_B "
                                                  "1\nvoid main() { c = vec4(TINT_G * TINT_B); }")},
                            {"shaders.properties", "screen = TINT_G TINT_B"}}),
               says("add a list"));
}

TEST_CASE("a habit is one finding", "[advice]") {
    const auto with_keys = [](const std::string& keys) {
        return only_advice({{"final.fsh", plain_fragment}, {"shaders.properties", keys}});
    };
    CHECK_THAT(
        with_keys("alphaTest.program.gbuffers_water = off\nalphaTest.program.world1/final = off\n"),
        says("leave out `program.`"));
    CHECK_THAT(with_keys("size.buffer.colortex2 = 0.5\nsize.buffer.colortex3 = 0.5\n"),
               says("likewise `size.buffer.colortex3`"));
    CHECK_THAT(with_keys("screen = [A] [B]\nscreen.A = screen=*\nscreen.B = <empty> screen=*\n"),
               says("take it out"));
    CHECK_THAT(
        with_keys(
            "program.final.enabled = true\nprogram.final.size = 1\nprogram.final.order = 1\n"),
        says("likewise `program.final.order`"));
    CHECK_THAT(only_advice_on("#if CURVE == LOTTES\n#elif CURVE == HEJL\n#endif\nvoid main() {}"),
               says("`HEJL`"));
    CHECK_THAT(with_keys("program.a/final.enabled = false\nprogram.b/final.enabled = false\n"
                         "program.a/final.enabled = true\nprogram.b/final.enabled = true\n"),
               says("likewise `program.b/final.enabled`"));
    CHECK_THAT(with_keys("quality = 1\nbuffers = 0,1\n"), says("likewise `buffers`"));
    CHECK_THAT(with_keys("shadowDistance = 1\nsunPathRotation = 2\n"), says("`const float`"));
    CHECK_THAT(only_advice_on("#define FOG 1 // [1 2]\n#define SUN 1 // [1 2]\nvoid main() {}"),
               says("likewise `SUN`"));
}

TEST_CASE("a missing profile, a copied block of options or one wrong prefix is one finding",
          "[advice]") {
    const std::string old =
        "#version 420\nvarying vec2 uv;\nvoid main() { gl_FragColor = gl_Fog.color; }";
    CHECK_THAT(only_advice({{"final.fsh", old}, {"composite.fsh", old}}),
               says("needs `compatibility`"));
    const auto with_defaults = [](const std::string& value) {
        return reading(fmt::format("#define R {0} // [1 2]\n#define G {0} // [1 2]\n", value) +
                       "void main() { c = vec4(R + G); }");
    };
    CHECK_THAT(
        only_advice({{"final.fsh", with_defaults("1")}, {"composite.fsh", with_defaults("2")}}),
        says("two different defaults"));
    CHECK_THAT(
        only_advice(
            {{"final.fsh",
              reading("uniform float a;\nuniform float b;\nvoid main() { c = vec4(a + b); }")},
             {"shaders.properties", "variable.float.a = 1\nvariable.float.b = 2"}}),
        says("likewise `b`"));
}

TEST_CASE("made-up uniforms are one finding, and one number spelt two ways is explained",
          "[advice]") {
    CHECK_THAT(only_advice_on("uniform float waveSpeed;\nuniform float waveSize;\nvoid main() { c "
                              "= vec4(waveSpeed * waveSize); }"),
               says("likewise `waveSize`"));
    const std::string rest = " // [1.0 2.0]\nvoid main() { c = vec4(A); }";
    CHECK_THAT(only_advice({{"final.fsh", reading("#define A 2.0" + rest)},
                            {"composite.fsh", reading("#define A 2.00" + rest)}}),
               says("compares them as text"));
}

TEST_CASE("a title, a gap and a name of one word are a menu's own business", "[advice]") {
    const Report report = check_files(
        {{"final.fsh",
          reading("#define A_A 1 // [1 2]\n#define B_B 1 // [1 2]\n#define C_C 1 // [1 2]\n#define "
                  "EXPOSURE 1 // [1 2]\nvoid main() { c = vec4(A_A, B_B, C_C, EXPOSURE); }")},
         {"shaders.properties", "screen = [TITLE] gap A_A B_B C_C EXPOSURE"},
         {"lang/en_us.lang",
          "screen.TITLE = Mine\noption.A_A = A\noption.B_B = B\noption.C_C = C\n"}});
    CHECK(brief(report, Severity::Warning).empty());
    CHECK(brief(report, Severity::Note) == Lines{"unknown-screen shaders.properties:1"});
}

TEST_CASE("the name that a macro is compared with is not offered for it", "[advice]") {
    CHECK_THAT(only_advice_on(
                   "#define WAVING_MODE 1\n#if WAVING_MODE != WAVING_NONE\n#endif\nvoid main() {}"),
               says("counts as 0") && !says("WAVING_MODE"));
}

TEST_CASE("a failed call shows its argument types and the nearest forms", "[advice]") {
    CHECK_THAT(only_advice_on("void main() { c.xyz = mix(uv.xyy, uv, 0.5); }"),
               says("`(vec3, vec2, float)`") && says("`(vec3, vec3, float)`"));
    CHECK_THAT(only_advice_on("float f(vec4 a, vec4 b) { return 0.0; }\nfloat f(vec3 a) { return "
                              "1.0; }\nvoid main() { c.x = f(uv); }"),
               says("`(vec2)` / the nearest forms take `(vec3)` and `(vec4, vec4)`"));
}

TEST_CASE("what is deliberate or inert is silent", "[advice]") {
    const Report report = check_files(
        {{"final.fsh",
          reading(
              "// #define TWO(a) a \\\n   + 0\n/* // \\\n x */\n// \\\n// art\nvoid main() {}")},
         {"composite.fsh",
          plain_fragment + "#define PHYSICS_OCEAN\n#ifdef PHYSICS_OCEAN\n#endif\n"},
         {"item.properties", "item.1 = warped_wood\n"},
         {"lang/en_us.lang", "option.PHYSICS_OCEAN = Waves\n//option.PHYSICS_OCEAN = Sea\n"},
         {"gbuffers_basic.fsh", plain_fragment + "#define pass 1\n#ifdef RPASS\n#endif\n"},
         {"shaders.properties",
          "Copyright someone\nauthor = me\nprogram.dh_shadow.enabled = "
          "false\nprogram.world0/final.enabled = "
          "true\n"}});
    CHECK(brief(report, Severity::Warning).empty());
    CHECK(brief(report).empty());
}

TEST_CASE("what works, or is meant for an older game, is no warning", "[advice]") {
    const auto reading_all = [](const std::string& samplers, const std::string& sum) {
        return brief(check_files({{"final.fsh", reading("uniform sampler2D " + samplers +
                                                        ";\nvoid main() { c = " + sum + "; }")},
                                  {"block.properties", "block.1 = minecraft:stone:6\n"},
                                  {"entity.properties", "entity.1 = ItemFrame\n"}}),
                     Severity::Warning);
    };
    CHECK(reading_all("picture", "texture(picture, uv)").empty());
    CHECK(reading_all("picture, gcolor", "texture(picture, uv) + texture(gcolor, uv)") ==
          Lines{"unbound-sampler final.fsh:4"});
}

TEST_CASE("an option that is named like a program is shown as the cause", "[advice]") {
    CHECK_THAT(
        only_advice({{"final.fsh",
                      reading("#define gbuffers_water\nvoid main() {\n#ifdef gbuffers_water\nc = "
                              "vec4(1.0);\n#else\nc = vec4(0.0);\n#endif\n}")},
                     {"shaders.properties", "blend.gbuffers_water = off"}}),
        says("rename the option"));
}

Files untidy_pack() {
    Files files;
    std::string properties = "oldLightning = true\nscreen =";
    for (int i = 1; i <= 30; ++i) properties += fmt::format(" REMOVED_OPTION_{}", i);
    for (const std::string name : {"composite", "composite1", "composite2"}) {
        for (const std::string folder : {"world0/", "world1/", "world-1/"})
            files[folder + name + ".fsh"] = plain_fragment;
        properties += fmt::format("\nprogram.{}.enabled = false", name);
    }
    files["shaders.properties"] = properties;
    files["block.properties"] = "block.1 = stone\nblock.2 = stone\n";
    files["world1/composite2.fsh"] = reading("void main() { vec4 sum; c = sum; }");
    return with_vertex_stages(files);
}

TEST_CASE("one habit is one finding, and what spoils the picture comes first", "[advice]") {
    const TemporaryFolder pack(untidy_pack());
    const Json found =
        Json::parse(run({"check", pack.path(), "--format", "json"}).out)["diagnostics"];
    Lines rules;
    for (const Json& each : found) rules.push_back(each["rule"]);
    REQUIRE(rules == Lines{"unknown-program", "uninitialised-read", "conflicting-ids",
                           "unknown-option", "unknown-property"});
    CHECK(found[0]["also"].size() == 2);
    CHECK(found[0]["fix"]["edits"].size() == 3);
    CHECK_THAT(found[3]["help"].get<std::string>(), says("`REMOVED_OPTION_30`"));
}

TEST_CASE("a suppression or a baseline covers each place of a cause by itself", "[advice]") {
    Files files = untidy_pack();
    const TemporaryFolder pack(files);
    run({"check", pack.path(), "--write-baseline"});
    files["shaders.properties"].insert(files["shaders.properties"].find(" REMOVED"), " ONE_MORE");
    const TemporaryFolder later(files);
    CHECK_THAT(run({"check", later.path(), "--baseline", pack / "shaderpack-baseline.json"}).out,
               says("`ONE_MORE` is not an option") && says("0 errors, 1 warning"));
}

TEST_CASE("a headline fits a line, and its help has the rest", "[advice]") {
    Lines names;
    for (int i = 0; i < 40; ++i) names.push_back(fmt::format("name_{}", i));
    const std::string path(300, 'p');
    const Report report = condensed(
        {{{warning(Rule::UnusedOption, {},
                   Message("the menu offers {}, but nothing reads them", quoted_names(names)))},
          {warning(Rule::UnusedOption, {}, Message("`{}` is long", path), "mend it")}}});
    for (const Finding& finding : report.findings) CHECK(finding.message.text().size() <= 97);
    CHECK(report.findings[0].message.text().ends_with("more, but nothing reads them"));
    for (const std::string& name : names)
        CHECK_THAT(report.findings[0].message.text() + report.findings[0].help,
                   says('`' + name + '`'));
    CHECK(report.findings[1].help.ends_with("p` is long; mend it"));
}

TEST_CASE("slips of one kind are one finding, which names each", "[advice]") {
    const auto with_file = [](const std::string& path, const std::string& text) {
        return only_advice({{"final.fsh", plain_fragment},
                            {"shaders.properties", "profile.Low =\nprofile.High ="},
                            {path, text}});
    };
    CHECK_THAT(only_advice_on("#define A 2. // [1. 2. 3.]\n#define B 3. // [1. 2. 3.]\nvoid main() "
                              "{ c = vec4(A + B); }"),
               says("likewise `B`"));
    CHECK_THAT(with_file("lang/en_us.lang", "profile.LOW=a\nprofile.HIGH=b\n"),
               says("likewise `profile.HIGH`"));
    CHECK_THAT(with_file("block.properties", "block.1 = brich_wood brich_log\n"),
               says("? likewise `brich_log`"));
    CHECK_THAT(
        only_advice({{"a/final.fsh", plain_fragment},
                     {"dimension.properties",
                      "dimension.a = *\ndimension.b = the_end\ndimension.c = the_nether\n"}}),
        says("likewise `dimension.c`"));
}

TEST_CASE("a word that is no block has no ID to conflict with", "[advice]") {
    CHECK(check_files({{"final.fsh", plain_fragment},
                       {"block.properties", "block.1 = lava shapes\nblock.2 = water shapes\n"}})
              .findings.empty());
}

TEST_CASE("what one slip leaves unset or unbound is one finding", "[advice]") {
    CHECK_THAT(only_advice_on("vec2 a;\nvec2 b;\nvoid main() { c = vec4(a, b); }"),
               says("likewise `b`"));
    CHECK(brief(check_files({{"final.fsh", plain_fragment + "#define 2D\n#ifdef 2D\n#endif\n"}}),
                Severity::Warning) ==
          Lines{"malformed-directive final.fsh:3", "malformed-directive final.fsh:4"});
    CHECK_THAT(
        only_advice(
            {{"final.fsh", reading("uniform sampler2D grain;\nuniform sampler2D paper;\n"
                                   "void main() { c = texture(grain, uv) + texture(paper, uv); }")},
             {"shaders.properties",
              "#if 0\ncustomTexture.grain = a.png\ncustomTexture.paper = b.png\n#endif\n"}}),
        says("likewise `paper`"));
}

TEST_CASE("findings can be selected, counted, shortened and denied", "[advice]") {
    const TemporaryFolder pack(untidy_pack());
    const ToolRun concise = run({"check", pack.path(), "--select",
                                 "unknown-program,conflicting-ids", "--format", "concise"});
    CHECK(concise.status == 0);
    CHECK(concise.out.starts_with(
        "shaders/shaders.properties:3:9: warning[unknown-program]: no program in use has the path "
        "`composite`, "
        "so this disables nothing (+2 places)\nshaders/block.properties:2:11: "
        "warning[conflicting-ids]: "));
    CHECK_THAT(concise.out, says("32 outside --select") && says("0 errors, 2 warnings"));
    CHECK_THAT(run({"check", pack.path(), "--statistics"}).out,
               says("    1  warning[uninitialised-read]         1 with `--fix`\n"));
    CHECK(run({"check", pack.path(), "--deny-warnings"}).status == 1);
    CHECK(run({"check", pack.path(), "--deny-warnings", "--select", "recursion"}).status == 0);
    CHECK_THAT(run({"check", pack.path(), "--select", "recursoin"}).err,
               says("did you mean `recursion`?"));
}

}  // namespace
}  // namespace shaderpack::testing
