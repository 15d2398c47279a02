#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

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
        "r = 0.0; float v; for (;;) { if (r < near) { v = r++; continue; } r = v; break; }",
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

TEST_CASE("a global is reported if nothing that runs writes it", "[glsl]") {
    CHECK(flow_findings("r = g;", "float g; void unused() { g = 1.0; }") ==
          Lines{"uninitialised-read final.fsh:2"});
    CHECK(flow_findings("g += 1.0; r = g;", "float g;") == Lines{"uninitialised-read final.fsh:3"});
    CHECK(flow_findings("set(); g += 1.0; r = g;", "float g; void set() { g = 1.0; }").empty());
}

}  // namespace
}  // namespace shaderpack::testing
