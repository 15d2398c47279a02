#include "renderer/assets/atlas.h"
#include "tests/renderer/assets/made_assets.h"
#include "tests/support/says.h"

namespace shaderpack::testing {
namespace {

/// One texel wide, with red rising by 100 a row.
std::string ladder_png() {
    Image image(1, 3);
    for (int row = 0; row < 3; ++row) image.at(0, row) = {row * 100, 0, 0, 255};
    return encode_png(image);
}

std::vector<int> reds_over_time(const std::string& animation) {
    const Assets assets =
        game_assets({{"textures/a.png", ladder_png()},
                     {"textures/a.png.mcmeta", R"({"animation": )" + animation + '}'}});
    const Flipbook book = SpriteReader(assets).texture("a");
    std::vector<int> reds(6);
    for (int tick = 0; tick < 6; ++tick)
        reds[tick] = book.picture(book.pose_at(tick), {1, 1}).at(0, 0).r;
    return reds;
}

TEST_CASE("a sprite's frames follow the ticks", "[assets]") {
    CHECK(reds_over_time("{}") == std::vector{0, 100, 200, 0, 100, 200});
    CHECK(reds_over_time(R"({"frames": [2, 7, {"index": 0, "time": 3}]})") ==
          std::vector{200, 0, 0, 0, 200, 0});
    CHECK(reds_over_time(R"({"frametime": 2, "interpolate": true})") ==
          std::vector{0, 50, 100, 150, 200, 100});
}

TEST_CASE("a damaged animation or list of sources is named, and costs no picture", "[assets]") {
    const Assets assets =
        game_assets({{"textures/a.png", ladder_png()},
                     {"textures/a.png.mcmeta", R"({"animation": {"height": 2}})"},
                     {"atlases/blocks.json", R"({"sources": [{"type": "single"}]})"}});
    SpriteReader reader(assets);
    CHECK(reader.sprite("a", "").frame_size == ivec2(1, 3));
    REQUIRE(reader.faults().size() == 2);
    CHECK_THAT(*reader.faults().rbegin(), says("frames of 1x2 do not fill"));
}

TEST_CASE("an atlas's sources rename, cut up and recolour textures", "[assets]") {
    const Assets assets = game_assets({{"textures/art/a.png", ladder_png()},
                                       {"textures/key.png", plain_png({0, 0, 0, 255}, 1, 1)},
                                       {"textures/red.png", plain_png({9, 0, 0, 255}, 1, 1)},
                                       {"atlases/blocks.json", R"({"sources": [
        {"type": "directory", "source": "art", "prefix": "block/"},
        {"type": "minecraft:single", "resource": "red", "sprite": "alias"},
        {"type": "unstitch", "resource": "art/a", "divisor_y": 3,
         "regions": [{"sprite": "last", "x": 0, "y": 2, "width": 1, "height": 1}]},
        {"type": "paletted_permutations", "textures": ["art/a"], "palette_key": "key",
         "permutations": {"dyed": "red"}}]})"}});
    SpriteReader reader(assets);
    const auto first_red = [&](const std::string& name) {
        return +reader.sprite(name, "").frames.pixels.at(0).r;
    };
    CHECK(reader.sprite("block/a", "").frames.height == 3);
    CHECK(first_red("alias") == 9);
    CHECK(first_red("last") == 200);
    CHECK(first_red("art/a_dyed") == 9);
    CHECK(reader.sprite("block/b", "").empty());
}

TEST_CASE("sprites keep their sizes and their places as the atlas grows", "[assets]") {
    Atlas atlas({32, 32});
    const auto add = [&](int width, int height) {
        return atlas.add(std::to_string(atlas.sprites().size()), {Flipbook(Image(width, height))})
            .corner;
    };
    CHECK(add(16, 16) == ivec2(0, 0));
    CHECK(add(24, 32) == ivec2(32, 0));
    CHECK(add(16, 16) == ivec2(16, 0));
    CHECK(atlas.size() == ivec2(64, 32));
    CHECK(atlas.find("1")->size == ivec2(24, 32));
}

TEST_CASE("a picture that claims to be vast is refused before it is unpacked", "[assets]") {
    std::string png = plain_png(Rgba(0), 1, 1);
    png.replace(16, 8, std::string("\0\0\x3E\0\0\0\x3E\0", 8));
    const Assets assets = game_assets({{"textures/a.png", png}});
    CHECK_THROWS_WITH(SpriteReader(assets).texture("a"), says("15872x15872; the limit"));

    png = plain_png(Rgba(0), 1024, 512) + std::string(1 << 20, 0);
    CHECK(decode_png(png, "a.png").width == 1024);
    png.replace(16, 8, std::string("\0\0\0\1\0\0\0\1", 8));
    CHECK_THROWS_WITH(decode_png(png, "a.png"), says("more than its size needs"));
}

}  // namespace
}  // namespace shaderpack::testing
