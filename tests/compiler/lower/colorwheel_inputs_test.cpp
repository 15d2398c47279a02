#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("Colorwheel's programs are compiled with the mod, against its interface", "[targets]") {
    const auto with_body = [](const std::string& body, std::vector<Mod> mods) {
        return brief(
            check_files({{"final.fsh", plain_fragment},
                         {"clrwl_gbuffers.fsh",
                          stage_330("void main() { vec4 c; vec2 l; float a; " + body + " }")}},
                        {}, {load_target("iris"), std::move(mods)}));
    };
    CHECK(with_body("clrwl_computeFragment(clrwl_vertexColor, c, l, a, c);", {Mod::Colorwheel})
              .empty());
    CHECK(with_body("clrwl_computeFragment(c, c, l);", {Mod::Colorwheel}) ==
          Lines{"no-matching-function clrwl_gbuffers.fsh:2"});
    CHECK(with_body("clrwl_computeFragment(c, c, l);", {}).empty());
}

}  // namespace
}  // namespace shaderpack::testing
