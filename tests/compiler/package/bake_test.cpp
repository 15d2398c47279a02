#include "compiler/package/bake/bake.h"

#include "compiler/package/bake/equivalence.h"
#include "compiler/package/bake/shared_text.h"
#include "compiler/package/contents.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

/// Baking compares its result with the source, and throws if they differ.
BakedPack baked_pack(const Files& files, const Lines& assignments = {},
                     const std::string& profile = "default") {
    const auto pack = load(with_vertex_stages(files));
    const Plan plan = make_plan(*pack, {.profiles = {profile}, .assignments = assignments});
    return bake(plan.setups[0].configuration, choose_contents(*pack).files, 1);
}

/// `code` baked as the middle of a final.fsh.
std::string baked_code(const std::string& code, const Lines& assignments = {}) {
    const std::string head = "#version 330 compatibility\n";
    const std::string tail = "void main() {}\n";
    const BakedPack baked = baked_pack({{"final.fsh", head + code + '\n' + tail}}, assignments);
    CHECK(baked.remarks.empty());
    const std::string text = baked.files.read("shaders/final.fsh");
    return text.substr(head.size(), text.size() - head.size() - tail.size());
}

}  // namespace

TEST_CASE("baking freezes options and drops dead branches and comments", "[bake]") {
    const std::string code = R"(//#define FOG // Adds fog
#define STEPS 4 // [4 8]
#define UNUSED 1 // [1 2]
const float sunPathRotation = 0.0; // [0.0 -30.0]
#ifdef FOG
    int fog = STEPS; // A comment.
#elif STEPS > 4
    int many;
#else
    int few;
#endif)";
    CHECK(baked_code(code) == "const float sunPathRotation = 0.0;\nint few;\n");
    CHECK(baked_code(code, {"STEPS=8", "sunPathRotation=-30.0"}) ==
          "const float sunPathRotation = -30.0;\nint many;\n");
    CHECK(baked_code(code, {"FOG=true", "STEPS=8"}) ==
          "#define STEPS 8\nconst float sunPathRotation = 0.0;\nint fog = STEPS;\n");
}

TEST_CASE("baking keeps every condition on the game, the GPU and mods", "[bake]") {
    for (const std::string condition :
         {"#if MC_VERSION >= 11700", "#ifdef MC_GL_VENDOR_AMD", "#ifndef DISTANT_HORIZONS",
          "#ifdef SOME_FUTURE_MOD", "#if defined(IS_IRIS) && !defined VOXY"}) {
        const std::string code = condition + "\nint a;\n#else\nint b;\n#endif\n";
        CHECK(baked_code(code) == code);
    }
    const std::string through_macros =
        "#define NEW (MC_VERSION > 12000)\n#define HAS_LOD defined VOXY\n#if NEW\nint a;\n#elif "
        "HAS_LOD\nint b;\n#endif\n";
    CHECK(baked_code(through_macros) == through_macros);
    const std::string fallback =
        "#ifndef MC_HAND_DEPTH\n#define MC_HAND_DEPTH 0.125\n#endif\nfloat d = MC_HAND_DEPTH;";
    CHECK(baked_code(fallback).starts_with("#if !defined MC_HAND_DEPTH\n#define"));
}

TEST_CASE("an option settles a mixed condition only where it alone decides", "[bake]") {
    const std::string code = R"(#define LOD
#ifdef LOD
#endif
#if defined LOD && defined DISTANT_HORIZONS
int both;
#elif !(defined LOD || MC_VERSION < 11700)
int neither;
#else
int rest;
#endif)";
    CHECK(baked_code(code) ==
          "#define LOD\n#if defined LOD && defined DISTANT_HORIZONS\nint both;\n#else\nint "
          "rest;\n#endif\n");
    CHECK(baked_code(code, {"LOD=false"}) ==
          "#if !(defined LOD || MC_VERSION < 11700)\nint neither;\n#else\nint rest;\n#endif\n");
}

TEST_CASE("a macro that the installation can change stays uncertain", "[bake]") {
    CHECK(
        baked_code("#define AO\n#ifdef MC_OS_MAC\n#undef AO\n#endif\n#ifdef AO\nint ao;\n#endif") ==
        "#define AO\n#ifdef MC_OS_MAC\n#undef AO\n#endif\n#if defined AO\nint ao;\n#endif\n");
    CHECK(baked_code("#ifdef VOXY\n#define FAR 2\n#else\n#define FAR 1\n#endif\n#ifndef FAR\nint "
                     "never;\n#elif FAR == 2\nint two;\n#endif") ==
          "#ifdef VOXY\n#define FAR 2\n#else\n#define FAR 1\n#endif\n#if FAR == 2\nint "
          "two;\n#endif\n");
}

TEST_CASE("baking keeps the comments that the loader reads", "[bake]") {
    CHECK(baked_code("/* Formats:\r\n  const int colortex1Format = RGBA16F; // Normals\r\n  const "
                     "int shadowMapResolution = 1024; // [1024 2048]\r\n*/\n/* DRAWBUFFERS:01 */",
                     {"shadowMapResolution=2048"}) ==
          "/*\nconst int colortex1Format = RGBA16F;\nconst int shadowMapResolution = 2048;\n*/\n/* "
          "DRAWBUFFERS:01 */\n");
}

TEST_CASE("a function goes only if no installation calls it", "[bake]") {
    const std::string text = baked_code(R"(float first() { return 0.0; }
float helper() { return 1.0; }
float dead() {
#ifdef VOXY
    return 2.0;
#endif
    return helper();
}
float forMac() { return 3.0; }
float viaMacro() { return 4.0; }
float tonemapFilmic() { return 5.0; }
void steers() { gl_FragData[1] = vec4(0); }
#define CALL viaMacro()
#define PICK(kind) tonemap##kind()
#ifdef MC_OS_MAC
float value = forMac() + CALL + PICK(Filmic);
#endif)");
    for (const char* gone : {"helper", "dead", "VOXY"}) CHECK_FALSE(has_text(text, gone));
    for (const char* kept : {"float forMac", "float viaMacro", "float tonemapFilmic", "steers"})
        CHECK(has_text(text, kept));
}

TEST_CASE("functions stay if removing them would change the code", "[bake]") {
    const BakedPack baked =
        baked_pack({{"final.fsh",
                     "#version 330 compatibility\nvoid first() {}\nint dead() { return "
                     "__COUNTER__; }\nvoid main() { gl_FragData[0] = vec4(__COUNTER__); }"}});
    CHECK(has_text(baked.files.read("shaders/final.fsh"), "dead"));
    CHECK(baked.remarks.size() == 1);
}

TEST_CASE("baking removes menus, disabled passes and unused files", "[bake]") {
    const Files files = {
        {"shaders.properties", R"(profile.low = !BLOOM SIZE=1 !program.composite3
screen = BLOOM \
    SIZE
program.composite.enabled = BLOOM && !BLOOM
#ifndef DISTANT_HORIZONS
program.composite1.enabled = BLOOM
#endif
#ifdef BLOOM
iris.features.optional = SSBO
texture.composite.colortex4 = dirt.png
#else
texture.composite.colortex4 = plain.png
#endif
uniform.float.size = SIZE * 2
)"},
        {"block.properties", "#if SIZE == 1\nblock.1 = stone\n#endif\n"},
        {"options.glsl", "#define BLOOM\n#ifdef BLOOM\n#endif\n#define SIZE 2 // [1 2]\n"},
        {"final.fsh", plain_fragment + "\n#include \"options.glsl\"\n"},
        {"composite.fsh", plain_fragment},
        {"composite1.fsh", plain_fragment},
        {"composite3.fsh", plain_fragment},
        {"dirt.png", ""},
        {"dirt.png.mcmeta", ""},
        {"plain.png", ""},
        {"old.glsl", ""},
        {"lang/en_us.lang", ""},
        {"/LICENSE", ""},
        {"voxy_opaque.glsl", "#include \"options.glsl\"\nint voxy_size() { return SIZE; }\n"}};
    const PackFiles baked = baked_pack(files, {}, "low").files;
    Lines paths;
    for (const auto& [path, entry] : baked.entries())
        paths.push_back(path.substr(path.find('/') + 1));
    CHECK(paths == Lines{"LICENSE", "block.properties", "composite1.fsh", "composite1.vsh",
                         "final.fsh", "final.vsh", "plain.png", "shaders.properties",
                         "voxy_opaque.glsl"});
    CHECK(baked.read("shaders/voxy_opaque.glsl") ==
          "#define SIZE 1\nint voxy_size() { return SIZE; }\n");
    CHECK(baked.read("shaders/block.properties").starts_with("#define SIZE 1\n#if"));
    const std::string properties = baked.read("shaders/shaders.properties");
    CHECK(has_text(properties,
                   "#ifndef DISTANT_HORIZONS\nprogram.composite1.enabled = false\n#endif"));
    CHECK(has_text(properties, "program.composite.enabled = false\n"));
    CHECK(has_text(properties, "iris.features.optional=SSBO"));
    for (const char* gone : {"screen", "profile", "BLOOM"}) CHECK_FALSE(has_text(properties, gone));
}

TEST_CASE("an ID map that GLSL includes stays in a baked pack", "[bake]") {
    const std::string map = "#define WATER 8\n/*\nblock.8 = water\n*/\n";
    const BakedPack baked =
        baked_pack({{"block.properties", map},
                    {"final.fsh", plain_fragment + "#include \"block.properties\"\n"}});
    CHECK(baked.files.read("shaders/block.properties") == map);
}

TEST_CASE("the comparison with the source notices each kind of difference", "[bake]") {
    const std::string code =
        "#version 330 compatibility\n/* DRAWBUFFERS:1 */\nvoid main() {\n#ifdef "
        "VOXY\ndiscard;\n#endif\n}\n";
    const Files source =
        with_vertex_stages({{"composite.fsh", code}, {"shaders.properties", "clouds = off"}});
    const auto pack = load(source);
    const auto difference = [&](const std::string& path, const std::string& from,
                                const std::string& to) {
        Files changed = source;
        changed[path].replace(changed[path].find(from), from.size(), to);
        return find_difference(Configuration(*pack, {}), files_in_memory(changed), 1);
    };
    CHECK(difference("composite.fsh", "main", " main").empty());
    CHECK(difference("composite.fsh", "discard", "") ==
          "the code of shaders/composite.fsh would change on iris with mods");
    CHECK(has_text(difference("composite.fsh", ":1", ":2"), "the directives of"));
    CHECK(has_text(difference("shaders.properties", "off", "fast"), "the property clouds"));
    CHECK(has_text(difference("composite.fsh", "void", "#define N 1 // [1 2]\nvoid"),
                   "N would still be an option"));
}

TEST_CASE("text that programs share is stored once, and pastes back exactly", "[bake]") {
    std::vector<BakedSource> sources;
    for (int number = 1; number <= 6; ++number) {
        BakedSource& source = sources.emplace_back(
            BakedSource{"shaders/composite" + std::to_string(number) + ".fsh", {"#version 330\n"}});
        for (int line = 0; line < 400; ++line)
            source.passages.push_back(
                "float value" + std::to_string(line == 50 * number ? -line : line % 300) + ";\n");
    }
    PackFiles files;
    add_sources(sources, files);
    const std::function<std::string(const std::string&)> pasted = [&](const std::string& path) {
        const std::string text = files.read(path);
        std::string result;
        for (std::string_view line : split(text, '\n'))
            result += consume(line, "#include \"")
                          ? pasted("shaders" + std::string(line.substr(0, line.size() - 1)))
                          : std::string(line) + '\n';
        return result;
    };
    for (const BakedSource& source : sources)
        CHECK(pasted(source.path) == join(source.passages, ""));
    std::uint64_t stored = 0;
    for (const auto& [path, entry] : files.entries()) stored += entry.size;
    CHECK(stored < 2 * pasted(sources[0].path).size());
}

TEST_CASE("baked Snell gives the same SPIR-V as its source", "[bake][snell]") {
    const std::string snell = SHADERPACK_SOURCE_DIR "/shaderpack";
    const TemporaryFolder folder;
    const ToolRun built =
        run({"build", snell, "--bake", "--profile", "low", "-o", folder / "low.zip"});
    REQUIRE(built.status == 0);
    CHECK_FALSE(has_text(built.err, "kept the unused functions"));
    REQUIRE(run({"compile", snell, "--profile", "low", "--dimension", "nether", "--emit", "spirv",
                 "-o", folder / "a"})
                .status == 0);
    REQUIRE(run({"compile", folder / "low.zip", "--dimension", "nether", "--emit", "spirv", "-o",
                 folder / "b"})
                .status == 0);
    std::size_t compared = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "a/low/nether")) {
        if (entry.path().extension() != ".spv") continue;
        const bool is_same =
            read_file(entry.path()) ==
            read_file(folder / ("b/default/nether/" + entry.path().filename().string()));
        CHECK(is_same);
        ++compared;
    }
    CHECK(compared > 20);
}

TEST_CASE("baking keeps a texture that lies beside the shaders folder", "[bake]") {
    CHECK(baked_pack({{"final.fsh", plain_fragment},
                      {"shaders.properties", "texture.noise = ../art/a.png"},
                      {"/art/a.png", ""}})
              .files.has("art/a.png"));
}

TEST_CASE("build takes settings only with --bake, and one profile", "[bake]") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", plain_fragment}, {"shaders.properties", "profile.a =\nprofile.b =\n"}}));
    const std::string zip = pack / "pack.zip";
    CHECK(run({"build", pack.path(), "-o", zip, "--profile", "a"}).status == 2);
    CHECK(run({"build", pack.path(), "-o", zip, "--bake", "--profile", "a", "--profile", "b"})
              .status == 2);
    CHECK(run({"build", pack.path(), "-o", zip, "--bake", "--dimension", "end"}).status == 2);
    CHECK_FALSE(std::filesystem::exists(zip));
    CHECK(run({"build", pack.path(), "-o", zip, "--bake", "--profile", "a"}).status == 0);
}

}  // namespace shaderpack::testing
