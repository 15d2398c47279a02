#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a subgroup can broadcast from a lane that is not constant", "[targets]") {
    CHECK(findings_in({{"final.fsh", writing("#extension GL_KHR_shader_subgroup_ballot : require\n"
                                             "uniform int frameCounter;",
                                             "subgroupBroadcast(1.0, uint(frameCounter))")}})
              .empty());
}

}  // namespace
}  // namespace shaderpack::testing
