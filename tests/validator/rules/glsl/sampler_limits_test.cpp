#include <fmt/core.h>

#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a Mac has 13 units for samplers besides colortex0, and aliases share one", "[targets]") {
    const auto errors_with = [](int count, const std::string& last, std::string_view target) {
        std::string declarations = "uniform sampler2D " + last + ";";
        std::string sum = "texture(" + last + ", vec2(0.0))";
        for (int i = 0; i <= count; ++i) {
            declarations += fmt::format("uniform sampler2D colortex{};", i);
            sum += fmt::format(" + texture(colortex{}, vec2(0.0))", i);
        }
        return brief(
            check_files({{"final.fsh", writing(declarations, sum)}}, {}, {load_target(target)}));
    };
    CHECK(errors_with(12, "noisetex", "iris-macos").empty());
    CHECK(errors_with(13, "gaux1", "iris-macos").empty());
    CHECK(errors_with(13, "noisetex", "iris-macos") == Lines{"too-many-samplers final.fsh:2"});
    CHECK(errors_with(13, "noisetex", "iris").empty());
}

}  // namespace
}  // namespace shaderpack::testing
