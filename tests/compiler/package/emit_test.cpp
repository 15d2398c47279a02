#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("compile leaves no old code under a current name", "[build]") {
    const std::string fragment = plain_fragment + "#define LEVEL 1 // [1 2]\n";
    const TemporaryFolder pack(with_vertex_stages({{"final.fsh", fragment},
                                                   {"composite.fsh", fragment},
                                                   {"deferred.fsh", fragment},
                                                   {"/profiles/low.toml", "options.LEVEL = 2"}}));
    const std::string form = GENERATE("glsl", "spirv");
    const auto compile = [&] {
        return run({"compile", pack.path(), "--emit", form, "-o", pack / "out"}).status;
    };
    const auto has = [&](const std::string& name) {
        return std::filesystem::exists(pack / ("out/" + name + (form == "spirv" ? ".spv" : "")));
    };
    REQUIRE(compile() == 0);
    REQUIRE((has("low/overworld/final.frag") && has("low/end/composite.vert") &&
             has("default/end/deferred.frag")));
    write_file(pack / "out/low/end/mine.frag", "mine");

    write_file(pack / "shaders/final.fsh", fragment + "broken(");
    std::filesystem::remove(pack / "shaders/composite.fsh");
    write_file(pack / "profiles/low.toml", "");  // It now stands for the defaults.
    CHECK(compile() == 1);
    CHECK_FALSE((has("low/overworld/final.frag") || has("low/end/composite.vert") ||
                 has("default/end/deferred.frag")));
    CHECK(has("low/end/deferred.frag"));
    CHECK(read_file(pack / "out/low/end/mine.frag") == "mine");
}

}  // namespace
}  // namespace shaderpack::testing
