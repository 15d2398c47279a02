#include "compiler/package/bake/legal_notices.h"

#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a baked pack keeps its sources' licence comments", "[bake]") {
    const std::string notice = "// Copyright 2020 The Authors\r\n// Keep this line too.";
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", plain_fragment + "#include \"a.glsl\"\n#include \"b.glsl\"\n"},
         {"a.glsl", notice + "\r\n\r\n// A private thought.\r\nfloat a = 1.0 / 2.0;"},
         {"b.glsl", notice + "\nfloat b; /* SPDX-License-Identifier: MIT */"}}));
    REQUIRE(run({"build", pack.path(), "--bake", "--no-spirv", "-o", pack / "a.zip"}).status == 0);
    CHECK(PackFiles::open(pack / "a.zip").read(legal_notices_path) ==
          "From shaders/a.glsl, shaders/b.glsl:\n\n" + notice +
              "\n\nFrom shaders/b.glsl:\n\n/* SPDX-License-Identifier: MIT */\n\n");
}

}  // namespace
}  // namespace shaderpack::testing
