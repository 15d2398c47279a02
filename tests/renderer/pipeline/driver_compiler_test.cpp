#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a pack over the driver's limits is told which") {
    const Rendering huge = render_files({{"shaders.properties", "size.buffer.colortex4=30000 4\n"},
                                         {"composite.fsh", writing("4", "vec4(1)")}});
    REQUIRE(rules_of(huge) == Lines{"driver-limit"});
    CHECK(has_text(huge.diagnostics[0].message.text(), "GL_MAX_TEXTURE_SIZE"));
    CHECK(huge.pictures.empty());

    const Rendering greedy =
        render_files({{"deferred.csh",
                       "#version 430\nlayout(local_size_x = 1) in;\nshared vec4 "
                       "big[60000];\nlayout(rgba8) uniform image2D colorimg0;\n"
                       "void main() { big[gl_WorkGroupID.x] = vec4(1); imageStore(colorimg0, "
                       "ivec2(0), big[gl_WorkGroupID.y]); }"}});
    REQUIRE(rules_of(greedy) == Lines{"driver-limit"});
    CHECK(has_text(greedy.diagnostics[0].message.text(), "deferred"));
}

TEST_CASE("a driver's error points into the included file") {
    const Rendering rendering =
        render_files({{"lib.glsl", "float half_of(float x) {\n    return x * missing;\n}\n"},
                      {"final.fsh", writing("0", "vec4(half_of(1.0))", "#include \"lib.glsl\"")}});
    REQUIRE(!rendering.diagnostics.empty());
    const Place& place = rendering.diagnostics[0].place;
    CHECK(place.file == "shaders/lib.glsl");
    CHECK(place.line == 2);
    CHECK(place.column == 16);
}

}  // namespace
}  // namespace shaderpack::testing
