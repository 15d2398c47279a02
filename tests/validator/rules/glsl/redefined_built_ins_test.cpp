#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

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

}  // namespace
}  // namespace shaderpack::testing
