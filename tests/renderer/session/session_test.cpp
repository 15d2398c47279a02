#include "renderer/session/session.h"

#include "compiler/cost/pack_cost.h"
#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"
#include "renderer/scene/scene_file.h"
#include "renderer/testing/test_run.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

struct OpenSession {
    OpenSession() {
        session.set_scene(scene);
        session.restart({16, 16});
    }

    void load(const Files& files, const Lines& assignments = {},
              const Environment& environment = {}) {
        pack = std::make_shared<OpenPack>(files_in_memory(with_vertex_stages(files)), environment);
        session.load(pack, configure(pack->pack, {.assignments = assignments}), "");
    }

    float draw() {
        session.draw_frame(scene.camera, 0.1F);
        return session.buffer("screen").read().at(2, 8).x;
    }

    GlContext context{true};
    RenderSession session{context};
    Scene scene = scene_from("render_distance = 2\nterrain.kind = 'flat'");
    std::shared_ptr<OpenPack> pack;
};

TEST_CASE("a changed option or file links only the programs whose text changed") {
    Files files = shade_pack(
        {{"composite.fsh", writing("4", "vec4(1)")}, {"gbuffers_terrain.fsh", plain_fragment}});
    OpenSession open;
    open.load(files);
    CHECK(open.draw() == Approx(0.2));
    const std::size_t links = open.session.work().links;

    open.load(files, {"SHADE=0.6"});
    CHECK(open.draw() == Approx(0.6));
    CHECK(open.session.work().links == links + 1);

    files["composite.fsh"] = writing("4", "vec4(2)");
    files["gbuffers_terrain.fsh"] = plain_fragment + "// Only a comment.\n";
    open.load(files);
    CHECK(open.draw() == Approx(0.2));
    CHECK(open.session.work().links == links + 2);
    CHECK(open.session.work().worlds == 1);
}

/// A pack whose picture is `value`, with the options GAIN and COUNT.
Files number_pack(const std::string& declarations, const std::string& value, Files more = {}) {
    more["final.fsh"] = writing("0", "vec4(" + value + ")",
                                "#define GAIN -0.5 // [-0.5 0.25 2.0 3]\n"
                                "#define COUNT 2 // [1 2 3 4]\n" +
                                    declarations);
    return more;
}

TEST_CASE("a live number gives the compiled picture, and needs a load only where it must",
          "[live]") {
    enum Needs { Nothing, Load, Link };
    struct Case {
        std::string declarations;
        std::string value;
        std::string assignment;
        Needs needs;
        Files more;
    };
    const Case cases[] = {
        {"", "1.0 - GAIN", "GAIN=0.25", Nothing},
        {"", "7 / COUNT", "COUNT=3", Nothing},
        {"#define TWICE(x) (2.0 * x)\nconst float a = TWICE(GAIN), b = 1.0;\n"
         "float f() { const float c = a + b; const float d = c * c; return d; }",
         "f()", "GAIN=2.0", Nothing},
        {"#if COUNT > 1\nfloat n = COUNT;\n#else\nfloat n = 9;\n#endif", "n", "COUNT=4", Nothing},
        {"#if COUNT > 1\nfloat n = COUNT;\n#else\nfloat n = 9;\n#endif", "n", "COUNT=1", Link},
        {"float unused() { float a[COUNT]; return a[0]; }", "COUNT", "COUNT=3", Nothing},
        {"float n = COUNT;\n#undef COUNT\n#define COUNT 7", "n + COUNT", "COUNT=3", Nothing},
        {"", "GAIN / 2", "GAIN=3", Link},
        {"const int n = COUNT + 1; float a[n];", "a.length()", "COUNT=3", Link},
        {"float f() { const int n = 2, m = COUNT; float a[n]; return float(m); }", "f()", "COUNT=3",
         Link},
        {"uniform int n = COUNT;", "n", "COUNT=3", Link},
        {"#define JOIN(a, b) a##b\n#define TENS(a) JOIN(a, 0)", "TENS(COUNT)", "COUNT=3", Link},
        {"", "1.0 GAIN", "GAIN=-0.5", Nothing},
        {"const float shadowDistance = COUNT;\nuniform mat4 shadowProjection;",
         "shadowProjection[0][0]", "COUNT=4", Load},
        {"uniform float custom;",
         "custom + COUNT",
         "COUNT=4",
         Load,
         {{"shaders.properties", "uniform.float.custom = COUNT * 2"}}},
        {"",
         "COUNT",
         "COUNT=4",
         Load,
         {{"block.properties", "#if COUNT > 3\nblock.1=stone\n#endif"}}},
    };
    OpenSession plain;
    plain.scene = load_scene("empty");
    plain.session.set_scene(plain.scene);
    RenderSession live(plain.context);
    live.set_scene(plain.scene);
    live.restart({16, 16});
    for (const Case& each : cases) {
        CAPTURE(each.declarations, each.value);
        plain.load(number_pack(each.declarations, each.value, each.more), {each.assignment});
        const Configuration& changed = plain.session.programs().configuration();
        live.set_live_options(number_options(plain.pack->pack.options));
        live.load(plain.pack, configure(plain.pack->pack, {}), "");
        live.draw_frame(plain.scene.camera, 0.1F);
        const std::size_t links = live.work().links;
        CHECK(live.adjust(changed.settings) == (each.needs == Nothing));
        if (each.needs != Nothing) live.load(plain.pack, changed, "");
        live.draw_frame(plain.scene.camera, 0.1F);
        CHECK(live.buffer("screen").read().at(2, 8).x == Approx(plain.draw()));
        CHECK((live.work().links > links) == (each.needs == Link));
    }
}

TEST_CASE("linking ahead links no program twice, and leaves a refusal to be explained", "[live]") {
    Files files = shade_pack({{"composite.fsh", writing("4", "vec4(1)")}});
    OpenSession open;
    open.session.link_ahead(LinkAhead::MainUses);
    open.load(files);
    CHECK(open.session.work().links == 2);
    CHECK(open.draw() == Approx(0.2));
    files["composite.fsh"] = writing("4", "nope");
    CHECK_THROWS_AS(open.load(files), LoadError);
}

TEST_CASE("a fault keeps the last pack, and the time of day keeps the world and the frames") {
    OpenSession open;
    open.load({{"final.fsh", writing("0", "vec4(frameCounter * 1000 + worldTime)",
                                     "uniform int frameCounter, worldTime;")}});
    CHECK(open.draw() == 7000);
    CHECK_THROWS_AS(open.load({{"final.fsh", writing("0", "nope")}}), LoadError);
    open.scene.time = 5;
    open.session.set_scene(open.scene);
    CHECK(open.draw() == 2005);
    CHECK(open.session.work().worlds == 1);

    change_scene(open.scene, "terrain.block = 'stone'", "test");
    open.session.set_scene(open.scene);
    CHECK(open.draw() == 1005);
    CHECK(open.session.work().worlds == 2);
}

TEST_CASE("a kept program or mesh carries nothing over from other settings") {
    Files files = {
        {"final.fsh", writing("0", "vec4(level) + texture(colortex4, vec2(0.5, 0.1))",
                              "uniform float level; uniform sampler2D colortex4;")},
        {"gbuffers_terrain.vsh",
         glsl("in vec4 mc_Entity; out float id;", "gl_Position = ftransform(); id = mc_Entity.x;")},
        {"gbuffers_terrain.fsh",
         writing("4", "vec4(id)", "in float id;\n/*\nconst int colortex4Format = RGBA32F;\n*/")},
        {"block.properties", "block.10 = grass_block"},
        {"shaders.properties", "uniform.float.level = 3"}};
    OpenSession open;
    open.load(files);
    CHECK(open.draw() == Approx(13));
    files["block.properties"] = "block.20 = grass_block";
    files.erase("shaders.properties");
    open.load(files);
    CHECK(open.draw() == Approx(20));
}

TEST_CASE("cost counts exactly the buffers that the renderer allocates") {
    const auto sampling = [](const std::string& targets, const std::string& sampler,
                             const std::string& more = "") {
        return writing(targets, "texture(" + sampler + ", gl_FragCoord.xy)",
                       "uniform sampler2D " + sampler + ";\n" + more);
    };
    const Files rich = {
        {"shaders.properties", R"(iris.features.required = SSBO CUSTOM_IMAGES HIGHER_SHADOWCOLOR
size.buffer.colortex6 = 0.35 7
image.voxels = voxelMap red_integer r32ui unsigned_int true false 8 4 2
image.half = none rgba rgba16f half_float false true 0.5 0.5
bufferObject.1 = 4096
bufferObject.2 = 12 true 0.5 0.25
customTexture.lut = lut.png
customTexture.lost = lost.png
texture.noise = lost.png
texture.deferred.colortex9 = lut.png
texture.composite.depthtex2 = volume.bin TEXTURE_3D RGBA8 1 1 2 RGBA UNSIGNED_BYTE
)"},
        {"lut.png", encode_png(Image(5, 3))},
        {"volume.bin", "ffffffff"},
        {"shadow.fsh", writing("0,3", "vec4(1)")},
        {"shadowcomp.fsh", sampling("2", "shadowcolor5")},
        {"gbuffers_weather.fsh", sampling("0,12", "shadowtex1")},
        {"gbuffers_basic.fsh", sampling("0", "colortex3")},
        {"dh_terrain.fsh", writing("13", "vec4(1)")},
        {"deferred.fsh", sampling("6", "colortex9", "uniform sampler2D colortex10;")},
        {"composite.fsh",
         sampling("5", "gdepth",
                  "/*\nconst int colortex5Format = RGB16F;\nconst int shadowcolor2Format = "
                  "R8;\n*/\nconst bool colortex11MipmapEnabled = true;\nconst int "
                  "shadowMapResolution = 24;")},
        {"final.fsh",
         sampling("0", "gaux2",
                  "const bool colortex5MipmapEnabled = true;\nconst bool colortex0MipmapEnabled = "
                  "false;\nconst bool shadowtex1Mipmap = true;")}};
    Files switched_off = rich;
    switched_off["shaders.properties"] += "shadow.enabled = false";
    Environment distant;
    distant.mods = {Mod::DistantHorizons};

    OpenSession open;
    open.session.restart({40, 20});
    for (const Files& files :
         {rich, switched_off,
          Files{{"final.fsh", sampling("0", "dhDepthTex0")}, {"shadow.fsh", plain_fragment}}}) {
        for (const Environment& environment : {Environment(), distant}) {
            open.load(files, {}, environment);
            open.draw();
            Memo memo;
            const Plan plan = make_plan(open.pack->pack, {.dimensions = {"overworld"}});
            std::map<std::string, std::int64_t> priced;
            const PackCost cost = price_pack(plan, {40, 20}, 1, memo);
            for (const Allocation& each : cost.frames.front().allocations)
                priced[each.name] = each.bytes;
            CHECK(priced == open.session.allocated_bytes());
            CHECK(priced.contains("colortex9") == (files.size() > 2));
        }
    }
}

TEST_CASE("test loads a pack once for its pictures and once for all its unit tests") {
    Files files;
    for (const std::string name : {"a", "b", "c"}) {
        files["/tests/" + name + ".glsl"] =
            "#include \"/lib/shade.glsl\"\nvoid test_it() { assert_less(SHADE, 0.5); }";
        files["/tests/" + name + ".toml"] =
            "scene = 'empty'\nsize = [8, 8]\n[[test]]\nname = 'a'\nvariants.b.set.SHADE = 0.6";
    }
    const TemporaryFolder folder(shade_pack(files));

    GlContext context(true);
    Studio studio(context, PackFiles::open(folder.path()), {});
    int passed = 0;
    run_pack_tests(studio, {.pack_root = folder.path(), .on_start = [](auto&, auto&) {}},
                   [&](const TestResult& result) { passed += result.passed() ? 1 : 0; });
    CHECK(passed == 6);
    CHECK(studio.loads() == 2);
}

}  // namespace
}  // namespace shaderpack::testing
