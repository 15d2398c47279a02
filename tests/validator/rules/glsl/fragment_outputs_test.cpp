#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("outputs are matched with the list of buffers", "[glsl]") {
    const auto with_list = [](const std::string& comment) {
        return findings_in(
            {{"composite.fsh",
              stage_330(comment +
                        "\nvoid main() { gl_FragData[0] = gl_FragData[1] = vec4(1.0); }")}});
    };
    CHECK(with_list("/* DRAWBUFFERS:03 */").empty());
    CHECK(with_list("/* DRAWBUFFERS:0 */") == Lines{"discarded-output composite.fsh:3"});
    CHECK(with_list("// DRAWBUFFERS:03") == Lines{"discarded-output composite.fsh:3"});
    CHECK(with_list("/* DRAWBUFFERS:00 */") == Lines{"discarded-output composite.fsh:2"});
    CHECK(with_list("/* DRAWBUFFERS:034 */") == Lines{"unwritten-output composite.fsh:2"});
}

TEST_CASE("a return that writes some outputs and skips others is reported", "[glsl]") {
    const auto with_start = [](const std::string& start) {
        return findings_in(
            {{"composite.fsh",
              stage_330("uniform float near; /* DRAWBUFFERS:01 */\nvoid main() { " + start +
                        " gl_FragData[0] = gl_FragData[1] = vec4(1.0); }")}});
    };
    CHECK(with_start("if (near > 0.0) { gl_FragData[0] = vec4(0.0); return; }") ==
          Lines{"unwritten-output composite.fsh:3"});
    CHECK(with_start("if (near > 0.0) { gl_FragData[0] = vec4(0.0); discard; }").empty());
    CHECK(with_start("if (near > 0.0) return;").empty());
}

}  // namespace
}  // namespace shaderpack::testing
