#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

std::string voxy_json(const std::string& more = "",
                      const std::string& uniforms = R"("far", "tint")") {
    return fmt::format(R"({{"version": 1, "uniforms": [{}],
"opaqueDrawBuffers": [0], "translucentDrawBuffers": [0]{}
}})",
                       uniforms, more);
}

std::string emitting(const std::string& color) {
    return "layout(location = 0) out vec4 color;\nvoid voxy_emitFragment(VoxyFragmentParameters p) "
           "{ color = " +
           color + "; }\n";
}

Files voxy_pack(Files files) {
    files.try_emplace("final.fsh", plain_fragment);
    files.try_emplace("shaders.properties", "uniform.vec3.tint = vec3(1, 1, 1)");
    files.try_emplace("voxy.json", voxy_json());
    return files;
}

Lines voxy_errors(const Files& files, const char* target = "iris") {
    return brief(check_files(voxy_pack(files), {}, {load_target(target), {Mod::Voxy}}));
}

TEST_CASE("Voxy's programs see what voxy.json lists, and nothing else", "[voxy]") {
    CHECK(voxy_errors({{"voxy_opaque.glsl", emitting("p.tinting * far * tint.x")}}).empty());
    CHECK(voxy_errors({{"voxy_opaque.glsl", emitting("vec4(near)")}}) ==
          Lines{"undeclared-name voxy_opaque.glsl:2"});
    CHECK(voxy_errors({{"voxy_opaque.glsl", "uniform float far;\n" + emitting("vec4(far)")}}) ==
          Lines{"redefinition voxy_opaque.glsl:1"});
    CHECK(
        voxy_errors(
            {{"voxy.json",
              voxy_json(
                  R"(, samplers: {"shadowtex0": "sampler2DShadow"}, "ssbos": {0: "{ vec4 sky; }"})")},
             {"voxy_opaque.glsl", emitting("sky * texture(shadowtex0, vec3(1.0))")}})
            .empty());
    // Without the mod, they are named as not checked.
    const Report report = check_files(voxy_pack({{"voxy_opaque.glsl", "broken"}}));
    CHECK(report.findings.empty());
    CHECK(has_text(report.coverage.not_checked.at(0), "--mod voxy"));
}

TEST_CASE("nothing in Voxy's programs is repaired", "[voxy]") {
    const Files suffixed = {{"voxy_opaque.glsl", emitting("vec4(1f)")}};
    CHECK(voxy_errors(suffixed) == Lines{"syntax-error voxy_opaque.glsl:2"});
    CHECK(voxy_errors(suffixed, "iris-nvidia").empty());
    CHECK(voxy_errors({{"voxy_opaque.glsl", emitting("vec4(1.0)")},
                       {"voxy_translucent.glsl",
                        "float unused() { return missing; }\n" + emitting("vec4(1.0)")}}) ==
          Lines{"undeclared-name voxy_translucent.glsl:1"});
    CHECK(voxy_errors({{"voxy_opaque.glsl", "#version 460\n" + emitting("vec4(1.0)")}}) ==
          Lines{"invalid-version voxy_opaque.glsl:1"});
}

TEST_CASE("code inside voxy.json is checked at its own lines", "[voxy]") {
    const auto with = [](const std::string& taa, const std::string& opaque,
                         const std::string& translucent) {
        return voxy_errors(
            {{"voxy.json",
              voxy_json(fmt::format(",\n\"taaOffset\": \"{{ return {}; }}\",\n\"opaquePatchData\": "
                                    "\"\n{}\",\n\"translucentPatchData\": \"\n{}\"",
                                    taa, emitting(opaque), emitting(translucent)))}});
    };
    CHECK(with("vec2(far)", "p.tinting", "p.sampledColour").empty());
    CHECK(with("vec2(near)", "p.tinting", "p.tinting") == Lines{"undeclared-name voxy.json:3"});
    CHECK(with("vec2(far)", "vec4(near)", "p.tinting") == Lines{"undeclared-name voxy.json:6"});
    CHECK(with("vec2(far)", "p.tinting", "vec4(near)") == Lines{"undeclared-name voxy.json:10"});
}

TEST_CASE("a voxy.json that Voxy refuses is an error", "[voxy]") {
    const std::string json = GENERATE(
        voxy_json(","), voxy_json("", R"("far" "near")"), voxy_json(R"(, "taaOffset": "{)"),
        std::string(R"({"version": 2})"), std::string(R"({"version": 1})"), std::string("{"),
        "{a:" + std::string(5000, '['));
    const Lines errors =
        voxy_errors({{"voxy.json", json}, {"voxy_opaque.glsl", emitting("p.tinting")}});
    REQUIRE(errors.size() == 1);
    CHECK(errors[0].starts_with("invalid-voxy-json voxy.json"));
}

TEST_CASE("the sweep finds an option under which voxy.json lacks a uniform", "[voxy]") {
    const TemporaryFolder pack(with_vertex_stages(
        voxy_pack({{"options.glsl", "#define FOG\n#ifdef FOG\n#endif\n"},
                   {"voxy.json", "#include \"options.glsl\"\n" +
                                     voxy_json(R"(, "taaOffset": "{ return vec2(0.5); }")",
                                               "\n#ifdef FOG\n\"far\"\n#endif\n")},
                   {"voxy_opaque.glsl", emitting("vec4(far)")}})));
    CHECK(run({"check", pack.path(), "--mod", "voxy"}).status == 0);
    const ToolRun swept = run({"check", pack.path(), "--mod", "voxy", "--sweep"});
    CHECK(swept.status == 1);
    CHECK(has_text(swept.out, "FOG=false"));
}

TEST_CASE("a pair of options is swept in code that only Voxy calls", "[voxy]") {
    const TemporaryFolder pack(with_vertex_stages(voxy_pack({{"voxy_opaque.glsl", R"(//#define A
//#define B
layout(location = 0) out vec4 color;
void voxy_emitFragment(VoxyFragmentParameters p) {
#ifdef A
    float x = 1.0;
#endif
#ifdef B
    float x = 2.0;
#endif
    color = p.tinting;
})"}})));
    CHECK(run({"check", pack.path(), "--mod", "voxy", "--sweep=pairs"}).status == 1);
}

}  // namespace
}  // namespace shaderpack::testing
