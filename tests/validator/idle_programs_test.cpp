#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

const std::string faulty_fragment =
    "#version 330 compatibility\nvoid main() { gl_FragData[0] = missing; }";
const std::string optional_shadows = R"(#version 330 compatibility
//#define SHADOWS
uniform sampler2D shadowtex0;
void main() {
    gl_FragData[0] = vec4(1.0);
#ifdef SHADOWS
    gl_FragData[0] = texture(shadowtex0, vec2(0.5));
#endif
})";

TEST_CASE("a fault in a program that Iris never compiles is a warning", "[idle]") {
    const auto severity = [](Files files, const Environment& environment = {}) {
        files.try_emplace("composite.fsh", plain_fragment);
        const Report report = check_files(files, {}, environment);
        return std::ranges::find(report.findings, Rule::UndeclaredName, &Finding::rule)->severity;
    };
    CHECK(severity({{"shadowcomp.fsh", faulty_fragment}}) == Severity::Warning);
    CHECK(severity({{"shadowcomp.fsh", faulty_fragment},
                    {"shaders.properties", "shadow.enabled = true"}}) == Severity::Error);
    CHECK(severity({{"shadowcomp.fsh", faulty_fragment}}, installation("", "", "optifine")) ==
          Severity::Error);
    // Terrain's are always built, and later releases build them all.
    CHECK(severity({{"shadow.fsh", faulty_fragment}}, installation("1.8.8")) == Severity::Error);
    CHECK(severity({{"shadow_entities.fsh", faulty_fragment}}, installation("1.8.8")) ==
          Severity::Warning);
    CHECK(severity({{"shadow_entities.fsh", faulty_fragment}}) == Severity::Error);

    const std::string compute =
        "#version 430\nlayout(local_size_x = 1) in; void main() { missing(); }";
    CHECK(severity({{"final.csh", compute}}) == Severity::Warning);
    CHECK(severity({{"final.csh", compute}, {"final.fsh", plain_fragment}}) == Severity::Error);
    CHECK(severity({{"dh_shadow.fsh", faulty_fragment}}, {.mods = {Mod::DistantHorizons}}) ==
          Severity::Warning);
}

TEST_CASE("an option that brings a shadow map makes such a fault an error", "[idle]") {
    const TemporaryFolder pack(
        with_vertex_stages({{"final.fsh", optional_shadows}, {"shadowcomp.fsh", faulty_fragment}}));
    CHECK(run({"check", pack.path()}).status == 0);
    CHECK(run({"check", pack.path(), "--set", "SHADOWS=true"}).status == 1);
    const ToolRun swept = run({"check", pack.path(), "--sweep"});
    CHECK(swept.status == 1);
    CHECK(has_text(swept.out, "SHADOWS=true"));
}

TEST_CASE("dh_water needs dh_terrain", "[idle]") {
    const Environment distant = {.mods = {Mod::DistantHorizons}};
    Files files = {{"dh_water.fsh", plain_fragment}};
    CHECK(errors_in(files).empty());
    CHECK(brief(check_files(files, {}, distant)) == Lines{"missing-program dh_water.fsh:0"});
    files["dh_terrain.fsh"] = plain_fragment;
    CHECK(brief(check_files(files, {}, distant)).empty());
}

}  // namespace
}  // namespace shaderpack::testing
