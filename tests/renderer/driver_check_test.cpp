#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("check --driver adds what only the driver refuses") {
    const TemporaryFolder greedy(
        Files{{"deferred.csh",
               "#version 430\nlayout(local_size_x = 1) in;\nshared vec4 big[2500];\nlayout(rgba8) "
               "uniform image2D colorimg0;\n"
               "void main() { big[gl_WorkGroupID.x] = vec4(1); imageStore(colorimg0, ivec2(0), "
               "big[gl_WorkGroupID.y]); }"}});
    const ToolRun result = run({"check", greedy.path(), "--driver", "--software"});
    CHECK(result.status == 1);
    CHECK(has_text(result.out, "error[driver-limit]: the driver refuses deferred"));
    CHECK(run({"check", TemporaryFolder(shade_pack()).path(), "--driver", "--software"}).status ==
          0);
}

TEST_CASE("check --driver says which of our errors the driver does not share") {
    const auto checked = [](const std::string& body) {
        const TemporaryFolder pack(with_vertex_stages(
            {{"final.fsh", "#version 330 compatibility\nvoid main() { " + body + " }"}}));
        return run({"check", pack.path(), "--target", "iris-nvidia", "--driver", "--software"});
    };
    const ToolRun disputed = checked("float a__b = 1.0;");
    CHECK(disputed.status == 1);
    CHECK(has_text(disputed.out, "note[driver-accepts]"));
    // The driver refuses the first too, and never sees the second.
    for (const char* body : {"float a = missing;", "float a = ;"}) {
        const ToolRun agreed = checked(body);
        CHECK(agreed.status == 1);
        CHECK_FALSE(has_text(agreed.out, "[driver-"));
    }
}

}  // namespace
}  // namespace shaderpack::testing
