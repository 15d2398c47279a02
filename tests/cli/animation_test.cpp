#include <webp/demux.h>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

/// Each frame's first pixel, and the millisecond at which it ends.
std::vector<std::pair<Rgba, int>> frames_of_webp(const std::string& bytes) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    std::vector<std::pair<Rgba, int>> frames;
    std::uint8_t* pixels = nullptr;
    for (int end = 0; WebPAnimDecoderGetNext(decoder.get(), &pixels, &end) != 0;)
        frames.emplace_back(Rgba(pixels[0], pixels[1], pixels[2], pixels[3]), end);
    return frames;
}

TEST_CASE("an animation starts settled, and its time of day runs on past dawn", "[animation]") {
    // Red is the time, green the day, and blue is what earlier frames have left.
    const TemporaryFolder pack(with_vertex_stages(
        {{"composite.fsh",
          writing("4", "texelFetch(colortex4, ivec2(0), 0) + 0.2",
                  "uniform sampler2D colortex4;\nconst bool colortex4Clear = false;")},
         {"final.fsh",
          writing("0",
                  "vec4(worldTime / 25500.0, worldDay, texelFetch(colortex4, ivec2(0), 0).r, 1)",
                  "uniform sampler2D colortex4;\nuniform int worldTime, worldDay;")}}));
    Lines command = {"render", pack.path(),      "--software", "--scene",  "empty",
                     "--size", "16x16",          "--time",     "midnight", "--end-time",
                     "noon",   "--frames",       "4",          "--with",   "frame_time=0.05",
                     "-o",     pack / "day.webp"};
    REQUIRE(run(command).status == 0);
    const auto frames = frames_of_webp(read_file(pack / "day.webp"));
    REQUIRE(frames.size() == 4);
    const vec4 expected[] = {
        {180, 0, 255, 255}, {220, 0, 255, 255}, {20, 255, 255, 255}, {60, 255, 255, 255}};
    for (int frame = 0; frame < 4; ++frame) {
        check_near(frames[frame].first, expected[frame], 5);
        CHECK(frames[frame].second == 50 * (frame + 1));
    }

    command.insert(command.end(), {"--every", "2"});
    REQUIRE(run(command).status == 0);
    const auto halved = frames_of_webp(read_file(pack / "day.webp"));
    CHECK((halved.size() == 2 && halved.back().second == 200));
    write_file(pack / "day.webp", "notes");
    CHECK(has_text(run(command).err, "is not a WebP"));
}

}  // namespace
}  // namespace shaderpack::testing
