#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

/// `functions` is on line 2, and `body`, which may use `near` and must set `r`, on line 3.
Lines flow_findings(const std::string& body, const std::string& functions = "") {
    return findings_in(
        {{"final.fsh", stage_330("uniform float near; " + functions + "\nvoid main() { float r; " +
                                 body + " gl_FragData[0] = vec4(r); }")}});
}

TEST_CASE("a read before any assignment is reported", "[glsl]") {
    const std::string body = GENERATE(
        "", "r += 1.0;", "r++;", "r = max(r, near);", "if (near > 0.0) r = 1.0;",
        "for (int i = 0; i < 4; i++) r += near;",
        "for (int i = 0; i < 4; i++) if (near > 0.0) r = r + near;", "float v[2]; r = v[0];",
        "vec2 v; v.x *= 2.0; r = 1.0;", "r = 1.0; { float r; near + r; }");
    CAPTURE(body);
    CHECK(flow_findings(body) == Lines{"uninitialised-read final.fsh:3"});
}

TEST_CASE("a read that related conditions or an earlier round can cover is not", "[glsl]") {
    const std::string body = GENERATE(
        "r = 1.0;", "if (near > 0.0) r = 1.0; else r = 2.0;",
        "if (near > 0.0) r = 1.0; else discard;",
        "if (near > 0.0) r = 1.0; if (near <= 0.0) r = 2.0;",
        "if (near > 0.0) r = 1.0; else if (near <= 0.0) r = 2.0;",
        "if (near > 0.0) r = 1.0; if (near <= 0.0) discard;",
        "float v; if (near > 0.0) v = 1.0; r = near > 0.0 ? v : 0.0;",
        "r = 0.0; float last; for (int i = 0; i < 4; i++) { if (i > 0) r += last; last = near; }",
        "for (int i = 0; i < 4; i++) { if (near > 0.0) { r = 1.0; break; } }",
        "switch (int(near)) { case 0: r = 1.0; break; case 1: r = 2.0; break; }", "modf(near, r);",
        "float v[2]; r = float(v.length());", "vec2 v; v.x = 1.0; r = v.x;");
    CAPTURE(body);
    CHECK(flow_findings(body).empty());
}

TEST_CASE("an argument is read only if the function reads its parameter", "[glsl]") {
    const Lines read = {"uninitialised-read final.fsh:3"};
    CHECK(flow_findings("f(r);", "void f(inout float x) { x += 1.0; }") == read);
    CHECK(flow_findings("r = f(r);", "float f(float x) { return x; }") == read);
    CHECK(flow_findings("f(r);", "void f(inout float x) { x = 1.0; }").empty());
    CHECK(flow_findings("f(r);", "void f(out float x) { x = 1.0; }").empty());
}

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

TEST_CASE("a global is reported if nothing that runs writes it", "[glsl]") {
    CHECK(flow_findings("r = g;", "float g; void unused() { g = 1.0; }") ==
          Lines{"uninitialised-read final.fsh:2"});
    CHECK(flow_findings("g += 1.0; r = g;", "float g;") == Lines{"uninitialised-read final.fsh:3"});
    CHECK(flow_findings("set(); g += 1.0; r = g;", "float g; void set() { g = 1.0; }").empty());
}

TEST_CASE("a function that can fall off its end is reported", "[glsl]") {
    const auto with_body = [](const std::string& body) {
        return flow_findings("r = f();", "float f() { " + body + " }");
    };
    const Lines missing = {"missing-return final.fsh:2"};
    CHECK(with_body("if (near > 0.0) return 1.0;") == missing);
    CHECK(with_body("for (int i = 0; i < 4; i++) if (near > 0.0) return 1.0;") == missing);
    CHECK(with_body("while (true) { if (near > 0.0) break; return 1.0; }") == missing);
    CHECK(with_body("while (true) { if (near > 0.0) return 1.0; }").empty());
    CHECK(with_body("if (near > 0.0) return 1.0; else return 2.0;").empty());
    CHECK(with_body("switch (int(near)) { case 0: return 1.0; default: return 2.0; }").empty());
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
