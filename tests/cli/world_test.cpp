#include <nlohmann/json.hpp>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/renderer/save/saved_world.h"
#include "tests/support/containing.h"

namespace shaderpack::testing {
namespace {

/// Red has the ID of the block in sight, and green says that the Nether's programs drew it.
Files block_id_pack(Files more = {}) {
    more["block.properties"] =
        "block.10 = sand\nblock.20 = netherrack\nblock.30 = clay\nblock.40 = gold_block\n";
    for (const std::string folder : {"world0", "world-1"}) {
        more[folder + "/gbuffers_terrain.vsh"] = glsl(
            "in vec4 mc_Entity; out float id;", "gl_Position = ftransform(); id = mc_Entity.x;");
        more[folder + "/gbuffers_terrain.fsh"] = writing(
            "0", folder == "world0" ? "vec4(id / 255.0, 0, 0, 1)" : "vec4(id / 255.0, 1, 0, 1)",
            "in float id;");
    }
    return more;
}

/// Its spawn looks straight down on sand. Far to the east is clay, in a desert.
void write_small_save(const TemporaryFolder& save) {
    const Tag spawn = compound_tag({{"pos", ints_tag({8, 66, 8})}, {"pitch", float_tag(90)}});
    write_file(save / "level.dat", dat_file({{"Data", compound_tag({{"spawn", spawn}})}}));
    Fields desert = section_of(3, "clay");
    desert["biomes"] = paletted({text_tag("minecraft:desert")}, {}, 1);
    write_regions(save / "region", SavedChunks{{{0, 0}, ground_chunk("sand")},
                                               {{1, 0}, "damaged"},
                                               {{40, 0}, chunk_nbt({desert})}});
    write_regions(save / "DIM-1/region", SavedChunks{{{0, 0}, ground_chunk("netherrack")}});
}

TEST_CASE("render draws a saved world, names what is damaged, and leaves the save alone",
          "[save]") {
    const TemporaryFolder pack(block_id_pack(
        {{"/scenes/gold.toml", "blocks = [{ block = 'gold_block', at = [8, 64, 8] }]"}}));
    const TemporaryFolder save;
    write_small_save(save);
    const auto written = std::filesystem::last_write_time(save / "region/r.0.0.mca");
    ToolRun result;
    const auto seen_with = [&](const Lines& more) {
        Lines arguments = {
            "render",   pack.path(), "--software",        "-o",       pack / "out.png", "--size",
            "16x16",    "--with",    "render_distance=2", "--assets", "none",           "--world",
            save.path()};
        arguments.insert(arguments.end(), more.begin(), more.end());
        result = run(arguments);
        REQUIRE(result.status == 0);
        return picture_in(pack).at(8, 8);
    };
    CHECK(seen_with({}) == Rgba(10, 0, 0, 255));
    CHECK_THAT(result.out, containing("1 chunk left out") && containing("1,0 in r.0.0.mca"));
    CHECK_THAT(result.err, containing("read 1 chunk of minecraft:overworld"));
    CHECK(seen_with({"--dimension", "nether", "--camera", "8,66,8,0,90"}) == Rgba(20, 255, 0, 255));
    CHECK(seen_with({"--scene", "gold"}).r == 40);
    seen_with({"--camera", "-900,70,0", "--format", "json"});
    const auto json = nlohmann::json::parse(result.out);
    CHECK_THAT(json["renders"][0]["world"][0].get<std::string>(), containing("read 0 chunks"));
    CHECK_THAT(result.out, containing("within reach of the camera"));
    CHECK(std::filesystem::last_write_time(save / "region/r.0.0.mca") == written);
}

TEST_CASE("a picture test can name a world, and --world takes its place", "[save]") {
    const TemporaryFolder pack(block_id_pack({{"/tests/world.toml", R"(size = [16, 16]
        [[test]]
        name = "sand"
        scene = { world = "save", render_distance = 2 }
        expect = [{ region = [0.4, 0.4, 0.6, 0.6], channel = "r", near = 0.0392, within = 0.002 }])"}}));
    const TemporaryFolder save;
    write_small_save(save);
    std::filesystem::copy(save.path(), pack / "tests/save",
                          std::filesystem::copy_options::recursive);
    const Lines arguments = {"test", pack.path(), "--software", "--assets", "none"};
    const ToolRun own = run(arguments);
    CHECK_THAT(own.out + own.err, containing("1 passed"));
    write_regions(save / "region", SavedChunks{{{0, 0}, ground_chunk("clay")}});
    CHECK(run({"test", pack.path(), "--software", "--assets", "none", "--world", save.path()})
              .status == 1);
}

TEST_CASE("a session streams chunks to a flying camera, and the biome follows it", "[save]") {
    const TemporaryFolder save;
    write_small_save(save);
    Files files = block_id_pack(
        {{"shaders.properties", "uniform.float.dry = if(biome == BIOME_DESERT, temperature, 0)"}});
    files["world0/final.fsh"] =
        writing("0", "vec4(texelFetch(colortex0, ivec2(8), 0).r, dry / 2.0, 0, 1)",
                "uniform sampler2D colortex0; uniform float dry;");
    const auto open =
        std::make_shared<OpenPack>(files_in_memory(with_vertex_stages(files)), Environment());
    GlContext context(true);
    RenderSession session(context);
    session.load(open, Configuration(open->pack, {}), "world0");
    const Assets ours({"none"}, {});
    session.set_scene(scene_from("render_distance = 4\nworld = '" + save.path() + "'"), &ours);
    session.restart({16, 16});
    session.set_streaming(true);
    int frames = 0;
    const auto seen_from = [&](double x) {
        frames = 0;
        do {
            session.draw_frame({{x, 66, 8}, 0, 90}, 0.016F);
        } while (++frames < 100 && session.is_streaming());
        return session.buffer("screen").read().at(8, 8);
    };
    check_near(seen_from(8), {10 / 255.0, 0, 0, 1});
    check_near(seen_from(648), {30 / 255.0, 1, 0, 1});
    CHECK((frames > 1 && frames < 10));
    check_near(seen_from(8), {10 / 255.0, 0, 0, 1});
    CHECK(session.work().worlds == 1);
}

}  // namespace
}  // namespace shaderpack::testing
