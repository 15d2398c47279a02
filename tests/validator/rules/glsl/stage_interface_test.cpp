#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("inputs are matched with what the stage before really writes", "[glsl]") {
    const auto with_vertex = [](const std::string& vertex, const std::string& input,
                                std::string_view target = "iris") {
        return findings_in({{"final.vsh", stage_330(vertex)}, {"final.fsh", writing(input, "a.x")}},
                           target);
    };
    const std::string writes = "out vec2 a; void main() { a = vec2(1.0); }";
    CHECK(with_vertex(writes, "in vec2 a; in vec2 unused;").empty());
    CHECK(with_vertex("out vec2 a; void set(out vec2 x) { x = vec2(1.0); } void main() { set(a); }",
                      "in vec2 a;")
              .empty());
    CHECK(with_vertex("void main() {}", "in vec2 a;") == Lines{"missing-varying final.fsh:2"});
    CHECK(with_vertex("out vec2 a; void main() {}", "in vec2 a;") ==
          Lines{"missing-varying final.fsh:2"});
    const auto with_line_off = [&](const std::string& line) {
        return with_vertex("out vec2 a; void main() {\n#if 0\n" + line + "\n#endif\n}",
                           "in vec2 a;");
    };
    CHECK(with_line_off("a = vec2(1.0);").empty());
    CHECK(with_line_off("vec2 a = vec2(1.0);") == Lines{"missing-varying final.fsh:2"});
    CHECK(with_vertex(writes, "in vec3 a;") == Lines{"varying-type final.fsh:2"});
    CHECK(with_vertex(writes, "in vec3 a;", "optifine") ==
          Lines{"error link-mismatch final.fsh:2"});
    CHECK(with_vertex(writes, "flat in vec2 a;") == Lines{"error link-mismatch final.fsh:2"});
}

TEST_CASE("Mesa pairs a varying that has a location by that alone", "[glsl]") {
    const auto with_places = [](const std::string& given, const std::string& taken,
                                std::string_view target = "iris") {
        const std::string start = "#version 430\n";
        return findings_in(
            {{"final.vsh", start + given + " out vec2 a; void main() { a = vec2(1.0); }"},
             {"final.fsh", start + taken + " in vec2 a; out vec4 o; void main() { o = a.xyxy; }"}},
            target);
    };
    const Lines mismatch = {"error link-mismatch final.fsh:2"};
    CHECK(with_places("layout(location = 1)", "layout(location = 1)").empty());
    CHECK(with_places("layout(location = 0)", "layout(location = 1)") == mismatch);
    CHECK(with_places("", "layout(location = 1)") == mismatch);
    CHECK(with_places("layout(location = 0)", "layout(location = 1)", "iris-nvidia").empty());
}

}  // namespace
}  // namespace shaderpack::testing
