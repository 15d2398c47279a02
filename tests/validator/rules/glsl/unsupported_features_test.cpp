#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a pack that requires what a target lacks is unsupported there in one line",
          "[targets]") {
    const Files files = {
        {"shaders.properties", "iris.features.required = SSBO COMPUTE_SHADERS"},
        {"composite.csh", "#version 430\nlayout(local_size_x = 1) in; void main() {}"}};
    CHECK(findings_in(files).empty());
    const Report report = check_files(files, {}, {load_target("iris-macos")});
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings[0].message.text() ==
          "unsupported on iris-macos: the pack requires SSBO and COMPUTE_SHADERS");
}

TEST_CASE("a version past the target's is an error", "[targets]") {
    const Files files = {{"final.fsh", "#version 430 compatibility\nvoid main() {}"}};
    CHECK(findings_in(files).empty());
    CHECK(findings_in(files, "iris-macos") == Lines{"error invalid-version final.fsh:1"});
}

}  // namespace
}  // namespace shaderpack::testing
