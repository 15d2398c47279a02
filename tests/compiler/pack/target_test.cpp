#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("each target defines its own macros", "[targets]") {
    const auto [target, condition] = GENERATE(table<std::string, std::string>(
        {{"iris-nvidia", "defined MC_GL_VENDOR_NVIDIA && defined MC_GL_NV_gpu_shader5"},
         {"iris-amd", "defined MC_GL_RENDERER_RADEON && defined MC_OS_LINUX"},
         {"iris-amd-windows", "defined MC_GL_VENDOR_ATI && defined MC_GL_RENDERER_RADEON"},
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

}  // namespace
}  // namespace shaderpack::testing
