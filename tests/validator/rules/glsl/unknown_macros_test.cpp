#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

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
