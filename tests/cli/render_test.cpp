#include <nlohmann/json.hpp>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("render draws the same picture every time") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", writing("0", "texelFetch(colortex0, ivec2(gl_FragCoord.xy), 0)",
                               "uniform sampler2D colortex0;")}}));
    const Lines room = {"--scene", "room", "--weather", "rain", "--with", "player.target=[0,63,3]"};
    const ToolRun first = render_small(pack, room);
    REQUIRE(first.status == 0);
    CHECK(first.out.empty());
    const Image picture = picture_in(pack);
    render_small(pack, room);
    CHECK(picture_in(pack).pixels == picture.pixels);
    render_small(pack, {"--scene", "room", "--camera", "0,66,0,180,0"});
    CHECK(picture_in(pack).pixels != picture.pixels);
}

TEST_CASE("render makes a sheet over an option, with the time of each pass") {
    const TemporaryFolder pack(shade_pack());
    const ToolRun result = render_small(pack, {"--vary", "SHADE", "--format", "json"});
    const auto renders = nlohmann::json::parse(result.out)["renders"];
    REQUIRE(renders.size() == 2);
    CHECK(renders[1]["label"] == "SHADE=0.6");
    CHECK(renders[1]["passes"].back()["pass"] == "final");
    const Image sheet = picture_in(pack);
    CHECK(sheet.at(8, 24).r == 51);
    CHECK(sheet.at(44, 24).r == 153);
}

TEST_CASE("render refuses a bad request and keeps the old picture") {
    const TemporaryFolder pack(shade_pack({{"/out.png", "old"}}));
    for (const Lines& arguments : std::vector<Lines>{{"--size", "0x5"},
                                                     {"--size", "99999x9"},
                                                     {"--size", "big"},
                                                     {"--scene", "moon"},
                                                     {"--time", "teatime"},
                                                     {"--frames", "0"},
                                                     {"--camera", "1,2"},
                                                     {"--buffer", "colortex99"},
                                                     {"--after", "composite5"},
                                                     {"--vary", "SHADE=0.3"},
                                                     {"--resource-pack", pack.path()}}) {
        CAPTURE(arguments);
        const ToolRun result = render_small(pack, arguments);
        CHECK(result.status == 2);
        CHECK(result.err.starts_with("error: "));
    }
    CHECK(read_file(pack / "out.png") == "old");
}

}  // namespace
}  // namespace shaderpack::testing
