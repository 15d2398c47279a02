#include "compiler/package/zip_writer.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a resource pack's textures replace ours") {
    const std::string stone = "/textures/assets/minecraft/textures/block/stone.png";
    const Lines floor = {"--scene",  "flat",        "--with",         "terrain.block=stone",
                         "--camera", "0,66,0,0,90", "--resource-pack"};
    const auto render_with = [&](const TemporaryFolder& pack) {
        Lines arguments = floor;
        arguments.push_back(pack / "textures");
        return render_small(pack, arguments);
    };
    Files files = with_vertex_stages({{"composite.fsh", writing("4", "vec4(1)")}});
    files[stone] = encode_png(Image(32, 64, Rgba(0, 0, 255, 255)));
    const TemporaryFolder blue(files);
    REQUIRE(render_with(blue).status == 0);
    CHECK(picture_in(blue).at(16, 9).r == 0);
    CHECK(picture_in(blue).at(16, 9).b > 240);

    files[stone] = "not a picture";
    CHECK(has_text(render_with(TemporaryFolder(files)).err, "stone.png is not a readable PNG"));
}

TEST_CASE("a zipped resource pack gives its textures, maps and format") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"gbuffers_terrain.vsh",
          glsl("out vec2 uv;", "gl_Position = ftransform(); uv = gl_MultiTexCoord0.xy;")},
         {"gbuffers_terrain.fsh",
          writing("0", "vec4(texture(gtexture, uv).r, texture(specular, uv).g, lab, 1)",
                  "in vec2 uv; uniform sampler2D gtexture; uniform sampler2D specular;\n"
                  "#ifdef MC_TEXTURE_FORMAT_LAB_PBR\nfloat lab = 1.0;\n#else\nfloat lab = "
                  "0.0;\n#endif")}}));
    const std::string zip = pack / "my textures.zip";
    const auto render_from = [&](const std::string& root) {
        write_zip(files_in_memory(
                      {{root + "minecraft/textures/block/stone.png",
                        encode_png(Image(32, 32, Rgba(40, 0, 0, 255)))},
                       {root + "minecraft/textures/block/stone_s.png",
                        encode_png(Image(32, 32, Rgba(0, 231, 0, 255)))},
                       {root + "minecraft/optifine/texture.properties", "format=lab-pbr/1.3"}}),
                  zip);
        return render_small(pack, {"--scene", "flat", "--with", "terrain.block=stone", "--camera",
                                   "0,66,0,0,90", "--resource-pack", zip});
    };
    REQUIRE(render_from("/assets/").status == 0);
    CHECK(picture_in(pack).at(16, 9) == Rgba(40, 231, 255, 255));
    CHECK(has_text(render_from("/Pack/assets/").err, "zip what is inside the pack's folder"));
    CHECK(has_text(render_from("/assets\\").err, "folder separator"));
    CHECK(has_text(render_from("/Assets/").err, "lower case"));
    write_file(zip, "not a zip");
    CHECK(has_text(render_small(pack, {"--resource-pack", zip}).err, "is not a zip"));
}

TEST_CASE("the textures' format is announced to the pack") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh",
          writing("0", "vec4(lab)",
                  "#if defined MC_TEXTURE_FORMAT_LAB_PBR && defined MC_TEXTURE_FORMAT_LAB_PBR_1_3\n"
                  "float lab = 1.0;\n#else\nfloat lab = 0.0;\n#endif")},
         {"/own/assets/minecraft/textures/block/stone.png", encode_png(Image(1, 1))}}));
    const auto is_announced = [&](const Lines& arguments) {
        REQUIRE(render_small(pack, arguments).status == 0);
        return picture_in(pack).at(0, 0).r == 255;
    };
    CHECK(is_announced({}));
    CHECK_FALSE(is_announced({"--with", "pbr=false"}));
    CHECK_FALSE(is_announced({"--resource-pack", pack / "own"}));
    write_file(pack / "own/assets/minecraft/optifine/texture.properties", "format=lab-pbr/1.3\r\n");
    CHECK(is_announced({"--resource-pack", pack / "own"}));
}

}  // namespace
}  // namespace shaderpack::testing
