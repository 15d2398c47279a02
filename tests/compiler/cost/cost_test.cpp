#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/image/image.h"
#include "tests/support/json.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

Json cost_json(const Files& files, const Lines& more = {}) {
    const TemporaryFolder pack(with_vertex_stages(files));
    Lines arguments = {"cost", pack.path(), "--dimension", "overworld", "--format", "json"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const ToolRun result = run(arguments);
    INFO(result.out << result.err);
    REQUIRE(result.status == 0);
    return Json::parse(result.out);
}

Json frame_cost(const Files& files, const Lines& more = {}) {
    return cost_json(files, more)["profiles"][0]["dimensions"][0];
}

/// A fragment stage that samples each of some buffers and draws to others.
std::string copying_pass(const Lines& samplers, const std::string& targets,
                         const std::string& extra = "") {
    std::string declarations;
    std::string sum = "vec4(0)";
    for (const std::string& sampler : samplers) {
        declarations += "uniform sampler2D " + sampler + ";\n";
        sum += " + texture(" + sampler + ", gl_FragCoord.xy)";
    }
    return "#version 330 compatibility\n" + declarations + extra +
           "\n/* RENDERTARGETS: " + targets + " */\nvoid main() { gl_FragData[0] = " + sum +
           "; }\n";
}

const Files pack_with_blur = {
    {"shaders.properties",
     "profile.plain = !BLUR\nprofile.soft = BLUR\nprogram.composite.enabled = BLUR\n"},
    {"composite.fsh", copying_pass({"colortex0"}, "3")},
    {"final.fsh", R"(#version 330 compatibility
//#define BLUR
uniform sampler2D colortex0, colortex3;
void main() {
    gl_FragData[0] = texture(colortex0, gl_FragCoord.xy);
#ifdef BLUR
    gl_FragData[0] += texture(colortex3, gl_FragCoord.xy);
#endif
})"}};

}  // namespace

TEST_CASE("cost counts what is left after optimisation", "[cost]") {
    const Json pass = frame_cost({{"final.fsh", R"(#version 330 compatibility
uniform sampler2D colortex0, colortex1, colortex2, colortex3; uniform int frameCounter;
vec4 tap(float x, bool twice) {
    if (x < 0.0) return vec4(0);
    vec4 c = texture(colortex0, vec2(x));
    if (twice) c += texture(colortex1, vec2(x));
    return c;
}
void main() {
    vec4 unread = texture(colortex2, vec2(0)), sum = tap(gl_FragCoord.x, false) + tap(gl_FragCoord.y, false);
    for (int i = 0; i < frameCounter; ++i) sum += texelFetch(colortex3, ivec2(i), 0);
    gl_FragData[0] = sum;
})"}})["passes"][0];
    CHECK(pass["fetches"] == 3);
    CHECK(pass["loops"] == 1);
    CHECK(pass["samplers"] == Json{"colortex0", "colortex3"});
    CHECK(pass["writes"] == Json::array({"screen"}));

    const Json tiny = frame_cost(
        {{"final.fsh",
          "#version 330 compatibility\nvoid main() { gl_FragData[0] = vec4(2.0 * 3.0); }"}});
    CHECK(tiny["passes"][0]["stages"][1]["instructions"] == 2);  // A store and a return.
}

TEST_CASE("memory follows formats, sizes, mipmaps and the resolution", "[cost]") {
    const std::string png = encode_png(Image(256, 8));
    const Json frame =
        frame_cost({{"shaders.properties", R"(size.buffer.colortex2 = 0.5 0.5
size.buffer.colortex3 = 4 4
iris.features.required = SSBO CUSTOM_IMAGES
image.voxels = voxelMap red_integer r32ui unsigned_int true false 8 8 8
bufferObject.1 = 4096
customTexture.lut = lut.png
)"},
                    {"lut.png", png},
                    {"composite.fsh", copying_pass({"gaux1", "shadowtex0"}, "2,3", R"(/*
const int colortex2Format = RGBA16F;
const int colortex9Format = RGBA32F;
*/
const bool colortex3MipmapEnabled = true;
const int shadowMapResolution = 512;)")}},
                   {"--resolution", "200x100"});
    const auto bytes = [&](const char* name) {
        return named(frame["memory"], name)["bytes"].get<int>();
    };
    CHECK(names_in(frame["memory"]) == Lines{"colortex0", "colortex2", "colortex3", "colortex4",
                                             "depthtex0", "depthtex1", "depthtex2", "shadowtex0",
                                             "shadowtex1", "shadowcolor0", "customTexture.lut",
                                             "noisetex", "voxels", "bufferObject.1"});
    CHECK(bytes("colortex0") == 200 * 100 * 4 * 2);
    CHECK(bytes("colortex2") == 100 * 50 * 8 * 2);
    CHECK(bytes("colortex3") == (16 + 4 + 1) * 4 * 2);
    CHECK(bytes("customTexture.lut") == 256 * 8 * 4);
    CHECK(bytes("voxels") == 8 * 8 * 8 * 4);
    CHECK(bytes("bufferObject.1") == 4096);
    CHECK(frame["shadow_texels"] == 512 * 512);
}

TEST_CASE("a shadow pass that nothing reads costs nothing", "[cost]") {
    Files files = {{"shadow.fsh", plain_fragment}, {"final.fsh", plain_fragment}};
    CHECK(frame_cost(files)["shadow_texels"] == 0);
    CHECK(names_in(frame_cost(files)["passes"]) == Lines{"final"});
    files["shaders.properties"] = "shadow.enabled = true";
    CHECK(frame_cost(files)["shadow_texels"] == 1024 * 1024);
}

TEST_CASE("a read is fed by the last pass that replaced its buffer", "[cost]") {
    const Json frame = frame_cost(
        {{"shaders.properties", "texture.composite.colortex6 = minecraft:textures/a.png"},
         {"gbuffers_terrain.fsh", copying_pass({"colortex0"}, "0,6")},
         {"deferred.fsh", copying_pass({"gcolor", "colortex5", "colortex7"}, "0",
                                       "const bool colortex5Clear = false;")},
         {"gbuffers_water.fsh", copying_pass({}, "0")},
         {"composite.fsh", copying_pass({"colortex0", "colortex6"}, "5,7")}});
    Lines feeds;
    for (const Json& feed : frame["feeds"])
        feeds.push_back(join(Lines{feed["from"], feed["buffer"], feed["to"]}, " ") +
                        (feed["from_last_frame"] ? " later" : ""));
    CHECK(feeds == Lines{"gbuffers_terrain colortex0 deferred",
                         "composite colortex5 deferred later", "deferred colortex0 composite",
                         "gbuffers_water colortex0 composite"});
}

TEST_CASE("cost --diff compares profiles, settings and versions", "[cost]") {
    Files newer = pack_with_blur;
    newer["final.fsh"].erase(newer["final.fsh"].find("//#define"), 2);
    const TemporaryFolder version(with_vertex_stages(newer));
    write_file(version / "saved.txt", "BLUR=true\n");
    for (const Lines& arguments :
         {Lines{"--profile", "plain", "--diff", "soft"}, Lines{"--diff", "BLUR=true"},
          Lines{"--diff", version / "saved.txt"},
          Lines{"--profile", "default", "--diff", version.path()}}) {
        const Json changes = cost_json(pack_with_blur, arguments)["changes"];
        REQUIRE(changes.size() == 1);
        CHECK(named(changes[0]["passes"], "composite")["before"].is_null());
        CHECK(named(changes[0]["passes"], "final")["before"]["fetches"] == 1);
        CHECK(named(changes[0]["passes"], "final")["after"]["fetches"] == 2);
        CHECK(names_in(changes[0]["memory"]) == Lines{"colortex3"});
    }
    const Json by_profile = cost_json(pack_with_blur, {"--diff", version.path()})["changes"];
    REQUIRE(by_profile.size() == 2);
    CHECK(by_profile[1]["after"]["profile"] == "soft");
    CHECK(by_profile[1]["passes"].empty());
}

TEST_CASE("cost as text and as a page says that its counts are static", "[cost]") {
    Files files = with_vertex_stages(pack_with_blur);
    files["/shaderpack.toml"] = "name = '<script>'";
    const TemporaryFolder pack(files);
    const std::string text = run({"cost", pack.path(), "--profile", "plain", "--diff", "soft"}).out;
    CHECK(has_text(text, "static counts"));
    CHECK(has_text(text, "composite (added)"));
    CHECK(has_text(text, "+15.8 MiB"));

    REQUIRE(run({"cost", pack.path(), "-o", pack / "cost.html"}).status == 0);
    const std::string page = read_file(pack / "cost.html");
    CHECK(has_text(page, "static counts"));
    CHECK(has_text(page, "<title>final reads colortex3 from composite</title>"));
    for (const char* outside : {"<script", "http", "src=", "href="})
        CHECK_FALSE(has_text(page, outside));
}

TEST_CASE("cost names what it cannot price, and refuses bad arguments", "[cost]") {
    const TemporaryFolder pack(
        with_vertex_stages({{"final.fsh", "#version 330\nvoid main() { missing = 1; }"}}));
    const ToolRun broken = run({"cost", pack.path()});
    CHECK(broken.status == 1);
    CHECK(has_text(broken.out, "not priced: shaders/final.fsh"));
    CHECK(run({"cost", pack.path(), "--resolution", "1920"}).status == 2);
    CHECK(run({"cost", pack.path(), "--resolution", "0x10"}).status == 2);
    CHECK(run({"cost", pack.path(), "--diff", "nothing"}).status == 2);
}

}  // namespace shaderpack::testing
