#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("an out parameter has no value until it is set, and must be set", "[glsl]") {
    CHECK(flow_findings("f(r);", "void f(out float x) { x *= 2.0; }") ==
          Lines{"uninitialised-read final.fsh:2"});
    CHECK(flow_findings("f(r);", "void f(out float x) { if (near > 0.0) return; x = 1.0; }") ==
          Lines{"unset-parameter final.fsh:2"});
    CHECK(flow_findings("f(r);", "bool f(out float x) { return true; }") ==
          Lines{"unset-parameter final.fsh:2"});
    CHECK(
        flow_findings("f(r);",
                      "bool f(out float x) { if (near > 0.0) return false; x = 1.0; return true; }")
            .empty());
}

TEST_CASE("a caller's own value does not outlast an out parameter", "[glsl]") {
    const std::string trace = "float f(out float x) { if (near > 0.0) x = 1.0; return near; }";
    CHECK(flow_findings("float x = 0.0; r = f(x) + x;", trace) ==
          Lines{"unset-parameter final.fsh:2"});
    CHECK(flow_findings("float x = 0.0; r = f(x);", trace).empty());
    CHECK(flow_findings("float x; r = f(x); if (r > 0.0) r = x;", trace).empty());
}

TEST_CASE("the loader's alpha test does not excuse an unwritten output", "[glsl]") {
    const auto with_second = [](const std::string& write) {
        return findings_in(
            {{"gbuffers_hand.fsh", stage_330("uniform float near; /* DRAWBUFFERS:01 */\nvoid "
                                             "main() { gl_FragData[0] = vec4(1.0); " +
                                             write + " }")}});
    };
    CHECK(with_second("if (near > 0.0) gl_FragData[1] = vec4(1.0);") ==
          Lines{"unwritten-output gbuffers_hand.fsh:3"});
    CHECK(with_second("gl_FragData[1] = vec4(1.0);").empty());
    CHECK(with_second("gl_FragData[1] = vec4(1.0); if (near > 0.0) gl_FragData[2] = vec4(1.0);") ==
          Lines{"discarded-output gbuffers_hand.fsh:3"});
}

TEST_CASE("a function that can fall off its end is reported", "[glsl]") {
    const auto with_body = [](const std::string& body) {
        return flow_findings("r = f();", "float f() { " + body + " }");
    };
    const Lines missing = {"missing-return final.fsh:2"};
    CHECK(with_body("if (near > 0.0) return 1.0;") == missing);
    CHECK(with_body("for (int i = 0; i < 4; i++) if (near > 0.0) return 1.0;") == missing);
    CHECK(with_body("while (true) { if (near > 0.0) break; return 1.0; }") == missing);
    CHECK(with_body("if (near == 0.0) return 1.0;") == missing);
    CHECK(with_body("if (near == 0.0) return 1.0; if (near == 1.0) return 2.0;").empty());
    CHECK(with_body("if (near == 0.0) return 1.0; else if (near == 1.0) return 2.0;").empty());
    CHECK(with_body("while (true) { if (near > 0.0) return 1.0; }").empty());
    CHECK(with_body("if (near > 0.0) return 1.0; else return 2.0;").empty());
    CHECK(with_body("switch (int(near)) { case 0: return 1.0; default: return 2.0; }").empty());
}

TEST_CASE("one out parameter can say that another means nothing", "[glsl]") {
    const auto with_start = [](const std::string& start) {
        return flow_findings("int i; f(i, r); if (i < 0) r = 0.0;",
                             "void f(out int i, out float x) { " + start + " i = 1; x = 1.0; }");
    };
    CHECK(with_start("if (near > 0.0) { i = -1; return; }").empty());
    CHECK(with_start("if (near > 0.0) return;").size() == 2);
}

}  // namespace
}  // namespace shaderpack::testing
