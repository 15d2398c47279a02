#include "tests/renderer/gl/llvmpipe.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a loop that llvmpipe ends early is an error, however the stage is left") {
    const auto counting = [](const std::string& turns) {
        return "float sum = 0.0; for (int i = 0; i < " + turns +
               " * frameCounter; ++i) sum += sin(sum + 1.0);";
    };
    const Lines of_a_long_loop = llvmpipe_cuts_loops() ? Lines{"loop-limit"} : Lines{};
    const std::string counter = "uniform int frameCounter;";
    for (const std::string ending :
         {"gl_FragColor = vec4(sum);",
          "gl_FragColor = vec4(sum); if (sum > 0.0) return; else discard;",
          "if (sum > 0.0) discard; gl_FragColor = vec4(1);"}) {
        CAPTURE(ending);
        CHECK(rules_of(render_files({{"final.fsh", glsl(counter, counting("70000") + ending)}})) ==
              of_a_long_loop);
        CHECK(rules_of(render_files({{"final.fsh", glsl(counter, counting("60000") + ending)}}))
                  .empty());
    }
    CHECK(
        rules_of(render_files(
            {{"final.vsh", glsl(counter, counting("70000") + "gl_Position = ftransform() * sum;")},
             {"final.fsh", plain_fragment}})) == of_a_long_loop);
    CHECK(rules_of(render_files(
              {{"deferred.csh",
                "#version 430\nlayout(local_size_x = 8) in;\nuniform int "
                "frameCounter;\nlayout(rgba8) uniform image2D colorimg4;\nvoid main() {" +
                    counting("70000") + "imageStore(colorimg4, ivec2(0), vec4(sum)); }"}})) ==
          of_a_long_loop);
}

}  // namespace
}  // namespace shaderpack::testing
