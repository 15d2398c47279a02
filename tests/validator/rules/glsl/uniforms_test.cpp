#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("uniforms are matched with the target's and the pack's own", "[glsl]") {
    const auto reading = [](const std::string& declaration, const std::string& name,
                            const std::string& properties = "", std::string_view target = "iris") {
        return findings_in(
            {{"final.fsh", writing(declaration, name)}, {"shaders.properties", properties}},
            target);
    };
    CHECK(reading("uniform bool isEyeInWater;", "isEyeInWater").empty());
    CHECK(reading("uniform float own;", "own", "uniform.float.own = near").empty());
    CHECK(reading("uniform float own = 1.0;", "own").empty());
    CHECK(reading("uniform float own;", "own", "uniform.vec2.own = vec2(near, far)") ==
          Lines{"uniform-type final.fsh:2"});
    CHECK(reading("uniform float own;", "own", "variable.float.own = near") ==
          Lines{"unknown-uniform final.fsh:2"});
    CHECK(reading("uniform int vxRenderDistance;", "vxRenderDistance").empty());
    CHECK(reading("uniform float cloudTime;", "cloudTime").empty());
    CHECK(reading("uniform float cloudTime;", "cloudTime", "", "optifine") ==
          Lines{"unknown-uniform final.fsh:2"});
}

TEST_CASE("a uniform that the loader renames is still supplied", "[glsl]") {
    CHECK(findings_in({{"gbuffers_terrain.vsh",
                        "#version 330\nuniform vec3 chunkOffset;\n"
                        "void main() { gl_Position = chunkOffset.xyzz; }"},
                       {"gbuffers_terrain.fsh", plain_fragment}})
              .empty());
}

}  // namespace
}  // namespace shaderpack::testing
