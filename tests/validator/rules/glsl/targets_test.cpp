#include <fmt/core.h>

#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("each target defines its own macros", "[targets]") {
    const auto [target, condition] = GENERATE(table<std::string, std::string>(
        {{"iris-nvidia", "defined MC_GL_VENDOR_NVIDIA && defined MC_GL_NV_gpu_shader5"},
         {"iris-amd", "defined MC_GL_RENDERER_RADEON"},
         {"iris-intel", "defined MC_GL_VENDOR_INTEL"},
         {"iris-macos",
          "defined MC_OS_MAC && MC_GL_VERSION == 410 && !defined MC_GL_ARB_compute_shader"},
         {"optifine", "!defined IS_IRIS && !defined IRIS_VERSION"}}));
    const Files files = {
        {"final.fsh",
         writing("#if " + condition + "\n#define X missing\n#else\n#define X 1.0\n#endif", "X")}};
    for (const std::string& name : target_names()) {
        CAPTURE(target, name);
        CHECK(findings_in(files, name).empty() == (name != target));
    }
}

TEST_CASE("a pack that requires what a target lacks is unsupported there in one line",
          "[targets]") {
    const Files files = {
        {"shaders.properties", "iris.features.required = SSBO COMPUTE_SHADERS"},
        {"final.csh", "#version 430\nlayout(local_size_x = 1) in; void main() {}"}};
    CHECK(findings_in(files).empty());
    const Report report = check_files(files, {}, {load_target("iris-macos")});
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings[0].message.text() ==
          "unsupported on iris-macos: the pack requires SSBO and COMPUTE_SHADERS");
}

TEST_CASE("memory is measured without listing each element", "[targets]") {
    const Report report = check_files({{"final.csh", R"(#version 430
        layout(local_size_x = 1) in;
        struct Cell { vec4 light[2]; };
        struct Grid { Cell[1000] cells[1000][50]; } ;
        shared Grid grid;
        void main() { grid.cells[0][0][0].light[1] = vec4(1.0); })"}});
    REQUIRE(brief(report) == Lines{"target-limit final.csh:5"});
    CHECK(report.findings[0].message.text().find("1600000000 bytes") != std::string::npos);
    CHECK_FALSE(errors_in({{"final.csh", R"(#version 430
        layout(local_size_x = 1) in;
        struct Loop { Loop inner; };
        shared Loop loop;
        void main() { loop; })"}})
                    .empty());
}

TEST_CASE("a Mac has 13 units for samplers besides colortex0, and aliases share one", "[targets]") {
    const auto errors_with = [](int count, const std::string& last, std::string_view target) {
        std::string declarations = "uniform sampler2D " + last + ";";
        std::string sum = "texture(" + last + ", vec2(0.0))";
        for (int i = 0; i <= count; ++i) {
            declarations += fmt::format("uniform sampler2D colortex{};", i);
            sum += fmt::format(" + texture(colortex{}, vec2(0.0))", i);
        }
        return brief(
            check_files({{"final.fsh", writing(declarations, sum)}}, {}, {load_target(target)}));
    };
    CHECK(errors_with(12, "noisetex", "iris-macos").empty());
    CHECK(errors_with(13, "gaux1", "iris-macos").empty());
    CHECK(errors_with(13, "noisetex", "iris-macos") == Lines{"too-many-samplers final.fsh:2"});
    CHECK(errors_with(13, "noisetex", "iris").empty());
}

TEST_CASE("a version past the target's is an error", "[targets]") {
    const Files files = {{"final.fsh", "#version 430 compatibility\nvoid main() {}"}};
    CHECK(findings_in(files).empty());
    CHECK(findings_in(files, "iris-macos") == Lines{"error invalid-version final.fsh:1"});
}

TEST_CASE("what one driver refuses is a warning by default and an error there", "[targets]") {
    const Files files = {
        {"final.fsh", writing("mat2 inverse(mat2 m) { return m; }", "inverse(mat2(1.0))")}};
    CHECK(findings_in(files) == Lines{"unportable-code final.fsh:2"});
    CHECK(findings_in(files, "iris-macos") == Lines{"error unportable-code final.fsh:2"});
    CHECK(findings_in(files, "iris-nvidia").empty());
    CHECK(findings_in({{"final.fsh", writing("float fma(float a, float b, float c) { return a; }",
                                             "fma(1.0, 1.0, 1.0)")}},
                      "iris-macos")
              .empty());
}

TEST_CASE("OptiFine makes no repairs, and loads its own set of programs", "[targets]") {
    const std::string dead_fault = writing("float unused() { return missing; }", "1.0");
    CHECK(findings_in({{"final.fsh", dead_fault}}).empty());
    CHECK(findings_in({{"final.fsh", dead_fault}}, "optifine") ==
          Lines{"error undeclared-name final.fsh:2"});

    const Files files = {{"gbuffers_entities_glowing.fsh", writing("", "missing")},
                         {"gbuffers_terrain_solid.fsh", writing("", "missing")}};
    CHECK(errors_in(files) == Lines{"undeclared-name gbuffers_terrain_solid.fsh:3"});
    CHECK(brief(check_files(files, {}, {load_target("optifine")})) ==
          Lines{"undeclared-name gbuffers_entities_glowing.fsh:3"});
}

TEST_CASE("OptiFine takes includes that Iris does not", "[targets]") {
    const std::string line =
        GENERATE("#include \"/a.glsl\" // one", "#include \"/../shaders/a.glsl\"");
    const Files files = {{"final.fsh", writing(line, "one")}, {"a.glsl", "float one = 1.0;"}};
    CHECK(errors_in(files).size() == 1);
    CHECK(findings_in(files, "optifine").empty());
}

TEST_CASE("folders that only Iris can find are an error for OptiFine, not a failure", "[targets]") {
    const Files files = {{"dimension.properties", "dimension.all = *"},
                         {"all/final.fsh", plain_fragment}};
    CHECK(findings_in(files).empty());
    CHECK(findings_in(files, "optifine") == Lines{"error missing-folder dimension.properties:0"});
}

TEST_CASE("an extension required of some vendors is judged on their targets", "[targets]") {
    const auto under = [](const std::string& conditions, const std::string& after) {
        return Files{
            {"final.fsh",
             writing(conditions + "\n#extension GL_AMD_shader_trinary_minmax : require\n" + after,
                     "1.0")}};
    };
    const Files all_but_nvidia = under("#ifdef MC_GL_VENDOR_NVIDIA\n#else", "#endif");
    CHECK(findings_in(all_but_nvidia).empty());
    CHECK(brief(check_files(all_but_nvidia), Severity::Note) ==
          Lines{"unknown-extension final.fsh:4"});
    CHECK(findings_in(under("#ifdef MC_GL_VENDOR_NVIDIA", "#endif"), "iris-nvidia") ==
          Lines{"error unknown-extension final.fsh:3"});
    CHECK(findings_in(under("#ifdef MC_GL_VENDOR_NVIDIA\n#endif", "")) ==
          Lines{"error unknown-extension final.fsh:4"});
}

TEST_CASE("a subgroup can broadcast from a lane that is not constant", "[targets]") {
    CHECK(findings_in({{"final.fsh", writing("#extension GL_KHR_shader_subgroup_ballot : require\n"
                                             "uniform int frameCounter;",
                                             "subgroupBroadcast(1.0, uint(frameCounter))")}})
              .empty());
}

TEST_CASE("what Iris's preprocessor passes over is a warning, and an error for OptiFine",
          "[targets]") {
    const auto [line, rule] = GENERATE(
        table<std::string, std::string>({{"#if 0.5 > 0.25\n#endif", "decimal-condition"},
                                         {"#error no", "error-directive"},
                                         {"#ifdef IS_IRIS || MC_OS_MAC\n#endif", "extra-tokens"},
                                         {"#endif", "malformed-directive"},
                                         {"#if 1 / 0\n#endif", "malformed-directive"},
                                         {"#if 1 +\n#endif", "malformed-directive"},
                                         {"#elseif", "malformed-directive"}}));
    const Files files = {{"final.fsh", writing(line, "1.0")}};
    CHECK(findings_in(files) == Lines{rule + " final.fsh:2"});
    CHECK(findings_in(files, "optifine") == Lines{"error " + rule + " final.fsh:2"});
}

TEST_CASE("Colorwheel's programs are compiled with the mod, against its interface", "[targets]") {
    const auto with_body = [](const std::string& body, std::vector<Mod> mods) {
        return brief(
            check_files({{"final.fsh", plain_fragment},
                         {"clrwl_gbuffers.fsh",
                          stage_330("void main() { vec4 c; vec2 l; float a; " + body + " }")}},
                        {}, {load_target("iris"), std::move(mods)}));
    };
    CHECK(with_body("clrwl_computeFragment(clrwl_vertexColor, c, l, a, c);", {Mod::Colorwheel})
              .empty());
    CHECK(with_body("clrwl_computeFragment(c, c, l);", {Mod::Colorwheel}) ==
          Lines{"no-matching-function clrwl_gbuffers.fsh:2"});
    CHECK(with_body("clrwl_computeFragment(c, c, l);", {}).empty());
}

TEST_CASE("a properties file has the same oddities", "[targets]") {
    CHECK(findings_in(
              {{"final.fsh", plain_fragment}, {"shaders.properties", "clouds = off\n#endif\n"}}) ==
          Lines{"malformed-directive shaders.properties:2"});
}

TEST_CASE("a name in a condition is reported if it is a value or a near miss", "[glsl]") {
    const auto with_condition = [](const std::string& condition) {
        return findings_in(
            {{"final.fsh",
              writing("#define WATER_WAVES\n#define LAYER_1\n/*\n#define LATER 1\n*/\n" +
                          condition + "\n#endif",
                      "1.0")}});
    };
    for (const char* condition :
         {"#if QUALITY > 1", "#ifdef WATER_WAEVS", "#if defined(MC_OS_WINDOW)",
          "#if __VERSION__ > 120", "#ifdef GL_ARB_gpu_shader5"})
        CHECK(with_condition(condition) == Lines{"unknown-macro final.fsh:7"});
    for (const char* condition : {"#ifdef DEBUG", "#ifdef LAYER_2", "#if LATER > 1",
                                  "#ifdef MC_GL_NV_gpu_shader5", "#if defined OTHER && OTHER > 1",
                                  "#if defined GL_NV_gpu_shader5 || defined MC_GL_NV_gpu_shader5"})
        CHECK(with_condition(condition).empty());
}

}  // namespace
}  // namespace shaderpack::testing
