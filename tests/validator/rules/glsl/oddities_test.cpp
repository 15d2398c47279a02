#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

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

TEST_CASE("a decimal is a warning only if its fraction can matter", "[targets]") {
    const auto is_warning = [](const std::string& list, const std::string& condition) {
        const std::string lines = "#define A 1.0 // [" + list + "]\n#if " + condition + "\n#endif";
        return findings_in({{"final.fsh", writing(lines, "A")}}) ==
               Lines{"decimal-condition final.fsh:3"};
    };
    CHECK_FALSE(is_warning("0.0 1.0", "defined A && A > 0.5"));
    CHECK_FALSE(is_warning("0.5 1.0 1.5", "A >= 1.0 || !(A == -1)"));
    CHECK(is_warning("0.0 0.5 1.0", "A > 0.0"));
    CHECK(is_warning("0.0 0.5 1.0", "A >= 1.0 || A != 0"));
    CHECK(is_warning("0.5 1.0", "2 * A >= 1"));
}

TEST_CASE("a properties file has the same oddities", "[targets]") {
    CHECK(findings_in(
              {{"final.fsh", plain_fragment}, {"shaders.properties", "clouds = off\n#endif\n"}}) ==
          Lines{"malformed-directive shaders.properties:2"});
}

}  // namespace
}  // namespace shaderpack::testing
