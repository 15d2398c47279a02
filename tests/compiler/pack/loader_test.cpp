#include "compiler/frontend.h"
#include "compiler/pack/id_maps.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

Files empty_files(const Lines& paths) {
    Files files;
    for (const std::string& path : paths) files[path] = "";
    return files;
}

Lines programs_in(const Files& files, const std::string& dimension = "overworld") {
    const auto pack = load(files);
    const Configuration configuration(*pack, {});
    Lines names;
    for (const Program& program :
         list_programs(configuration, pack->dimensions.find(dimension).folder).programs) {
        if (!program.patches.empty())
            names.push_back(program.name + (program.is_compute() ? ".csh" : ""));
    }
    return names;
}

std::string property_value(const std::string& text, const std::string& key) {
    const auto pack =
        load({{"final.fsh", "#define N 2 // [1 2]\n//#define OFF\n#ifdef OFF\n#endif"},
              {"shaders.properties", text}});
    const Configuration configuration(*pack, {});
    const Property* property = configuration.properties.all.find(key);
    return property != nullptr ? property->value.text() : "(absent)";
}

TEST_CASE("programs come in frame order, and only those that Iris runs", "[pack]") {
    CHECK(programs_in(empty_files({"final.fsh", "composite10.fsh", "composite2.fsh",
                                   "composite2_a.csh", "composite2_c.csh", "composite02.fsh",
                                   "deferred.vsh", "setup.csh", "setup_a.csh", "Begin.fsh",
                                   "gbuffers_entities_glowing.fsh", "shadow.fsh"})) ==
          Lines{"setup.csh", "shadow", "composite2_a.csh", "composite2", "composite10", "final"});
}

TEST_CASE("a disabled program falls back", "[pack]") {
    Files files = empty_files({"gbuffers_terrain.fsh", "gbuffers_water.fsh", "composite.fsh"});
    files["composite.fsh"] = "//#define FANCY\n#ifdef FANCY\n#endif";
    files["shaders.properties"] =
        "program.gbuffers_water.enabled = FANCY && (true || FANCY)\nprogram.composite.enabled = "
        "UNKNOWN";
    const auto pack = load(files);
    const ProgramSet set = list_programs(Configuration(*pack, {}), "");
    CHECK(set.resolve("gbuffers_water")->name == "gbuffers_terrain");
    CHECK(set.resolve("gbuffers_hand") == nullptr);
    CHECK(set.find("composite") != nullptr);
    CHECK(set.find("gbuffers_terrain")->patches[0].family == Patch::Family::Sodium);
}

TEST_CASE("a dimension takes all its programs from one folder", "[pack]") {
    Files files = empty_files(
        {"final.fsh", "world-1/composite.fsh", "world1/notes.txt", "moon/deferred.fsh"});
    CHECK(programs_in(files, "nether") == Lines{"composite"});
    CHECK(programs_in(files, "end") == Lines{"final"});
    files["world0/begin.fsh"] = "";
    CHECK(programs_in(files, "end") == Lines{"begin"});
    CHECK(programs_in(files, "some:mod") == Lines{"begin"});
    files["dimension.properties"] =
        "#if MC_VERSION > 10000\ndimension.moon = space:moon the_end\n#endif";
    CHECK(programs_in(files, "nether") == Lines{"final"});
    CHECK(programs_in(files, "space:moon") == Lines{"deferred"});
    CHECK(programs_in(files, "minecraft:the_end") == Lines{"deferred"});
}

TEST_CASE("a dimension.properties that hides every program is named as the cause", "[pack]") {
    const Report report = check_files({{"world0/final.fsh", plain_fragment},
                                       {"dimension.properties",
                                        "\xEF\xBB\xBF"
                                        "dimension.world0 = *"}});
    CHECK(brief(report) == Lines{"missing-folder dimension.properties:0"});
    CHECK(brief(report, Severity::Warning) ==
          Lines{"truncated-properties dimension.properties:1", "unloaded-file world0/final.fsh:0"});
}

TEST_CASE("an include that goes above the shaders folder is told the way", "[pack]") {
    const Report report = check_files(
        {{"final.fsh", "#include \"/../shaders/main.glsl\""}, {"main.glsl", plain_fragment}});
    REQUIRE(brief(report) == Lines{"missing-include final.fsh:1"});
    CHECK(report.findings[0].fix.edits.at(0).text == "/main.glsl");
    CHECK(report.findings[0].help == "write `/main.glsl`");
}

TEST_CASE("properties are preprocessed as Iris does it", "[pack]") {
    CHECK(property_value("#if N == 2\na = N  x\n#else\na = no\n#endif", "a") == "2  x");
    CHECK(property_value("#ifdef OFF\na = 1\n#endif", "a") == "(absent)");
    CHECK(property_value("# if 0\na : 1 # why", "a") == "1  why");
    CHECK(property_value("a = 1 \\\r\n\r\n  2\r\n", "a") == "1 2");
    CHECK(property_value("a = 1 \\\n# note\n  2", "a") == "1 ");
    CHECK(property_value("a = N\\\nx", "a") == "Nx");
    CHECK(property_value("a=1\na=IS_IRIS", "a") == "1");
    CHECK(property_value("\xef\xbb\xbf"
                         "b=1\na=1",
                         "a") == "(absent)");
}

TEST_CASE("values that stop the load are errors at their line", "[pack]") {
    const auto errors = [](const std::string& text) {
        return errors_in({{"final.fsh", plain_fragment}, {"shaders.properties", "\n" + text}});
    };
    const Lines invalid = {"invalid-property shaders.properties:2"};
    CHECK(errors("blend.final = ONE ONE ZERO ONE\nblend.final.gaux1 = off").empty());
    CHECK(errors("blend.final = ONE ONE  ZERO ONE") == invalid);
    CHECK(errors("blend.final = ONE ONE") == invalid);
    CHECK(errors("blend.final.depth = off") == invalid);
    CHECK(errors("texture.noise = lib\\unknown.png") == invalid);
    CHECK(
        errors(
            "image.a = none RED R8 BYTE true false wide\niris.features.optional = CUSTOM_IMAGES") ==
        invalid);
    CHECK(errors("bufferObject.0 = 16") == Lines{"undeclared-feature shaders.properties:2"});
    CHECK(errors("bufferObject.0 = 16\niris.features.required = ssbo").empty());
    CHECK(errors("iris.features.required = SSOB") == Lines{"missing-feature shaders.properties:2"});
    CHECK(errors("scale.final = big").empty());
}

TEST_CASE("GLSL sees only optional feature flags", "[pack]") {
    const auto pack =
        load({{"final.fsh", ""},
              {"shaders.properties",
               "iris.features.optional = SSBO NONE\niris.features.required = CUSTOM_IMAGES"}});
    CHECK(pack->glsl_macros->find("IRIS_FEATURE_SSBO"_sym) != nullptr);
    CHECK(pack->glsl_macros->find("IRIS_FEATURE_NONE"_sym) == nullptr);
    CHECK(pack->glsl_macros->find("IRIS_FEATURE_CUSTOM_IMAGES"_sym) == nullptr);
    CHECK(pack->properties_macros->find("IRIS_FEATURE_CUSTOM_IMAGES"_sym) != nullptr);
}

StageDirectives directives_of(const std::string& text) {
    const auto pack = load({{"composite.fsh", plain_fragment + text}});
    const Configuration configuration(*pack, {});
    return Frontend()
        .parse(configuration, list_programs(configuration, "").programs[0])
        .back()
        ->directives;
}

TEST_CASE("const directives count in code and in block comments", "[pack]") {
    const StageDirectives stage = directives_of(R"(
#define SIZE 512
const int shadowMapResolution = SIZE;
/*
const int gaux1Format = RGBA16F;
const vec4 colortex2ClearColor = vec4(0.0, 0.5, 1.0, 1.0);
*/
// const float sunPathRotation = 10.0;
const float shadowDistance = 2.0 * 64.0;
)");
    const Directives directives(stage);
    CHECK(directives.number("shadowMapResolution", 0) == 512);
    CHECK(directives.format("colortex4").name == "RGBA16F");
    CHECK(directives.find("colortex2ClearColor")->numbers == std::vector{0.0, 0.5, 1.0, 1.0});
    CHECK(directives.find("sunPathRotation") == nullptr);
    CHECK(directives.find("shadowDistance") == nullptr);
    CHECK(errors_in(
              {{"final.fsh", plain_fragment + "const vec4 colortex0ClearColor = vec4(0.0);"}}) ==
          Lines{"invalid-directive final.fsh:3"});
}

TEST_CASE("only the last mention of render targets counts", "[pack]") {
    CHECK(directives_of("/* DRAWBUFFERS:01 */\n/* RENDERTARGETS: 2,10 */").targets->buffers ==
          std::vector{2, 10});
    CHECK(directives_of(
              "/* RENDERTARGETS: 2 */\n/*DRAWBUFFERS:31*/\n#if 0\n/* DRAWBUFFERS:5 */\n#endif")
              .targets->buffers == std::vector{3, 1});
    CHECK_FALSE(directives_of("/* DRAWBUFFERS:01 */\n// see DRAWBUFFERS: above").targets);
    CHECK(errors_in({{"composite.fsh", plain_fragment + "/* RENDERTARGETS: 0, 1 */"}}) ==
          Lines{"invalid-directive composite.fsh:3"});
    CHECK(errors_in({{"composite.fsh", plain_fragment + "/* RENDERTARGETS: 40 */"}}) ==
          Lines{"invalid-directive composite.fsh:3"});
}

TEST_CASE("ID maps continue over directives, and match as the game does", "[pack]") {
    const auto pack = load({{"final.fsh", ""},
                            {"block.properties",
                             "block.1 = %logs furnace:lit=true \\\n#if MC_VERSION > 0\n torch "
                             "\\\n#endif\n lantern\nblock.2 = furnace minecraft:oak_log mod:fern"},
                            {"item.properties", "item.1 = stick\nitem.2 = stick"}});
    Diagnostics diagnostics;
    const IdMap blocks(IdMap::Kind::Block, *pack, {}, diagnostics);
    const std::string_view logs[] = {"logs"};
    CHECK(blocks.find("torch") == 1);
    CHECK(blocks.find("furnace", {{"lit", "true"}}) == 1);
    CHECK(blocks.find("furnace", {{"lit", "false"}}) == 2);
    CHECK(blocks.find("oak_log", {}, logs) == 2);
    CHECK(blocks.find("birch_log", {}, logs) == 1);
    CHECK_FALSE(blocks.find("fern"));
    CHECK(IdMap(IdMap::Kind::Item, *pack, {}, diagnostics).find("stick") == 2);
}

TEST_CASE("a macro in an ID map is expanded however it is spelt", "[pack]") {
    const auto id_of_torch = [](const std::string& option, const std::string& map) {
        const auto pack = load({{"final.fsh", option}, {"block.properties", map}});
        Diagnostics diagnostics;
        return IdMap(IdMap::Kind::Block, *pack, {}, diagnostics).find("torch");
    };
    CHECK(id_of_torch("", "#define LAMP torch\nblock.1 = stone mod:a LAMP dirt") == 1);
    CHECK(id_of_torch("", "#define lamp torch\nblock.2 = stone lamp dirt") == 2);
    CHECK(id_of_torch("", "#define LAST(a, b) b\nblock.3 = LAST(stone , torch ) dirt") == 3);
    CHECK(id_of_torch("#define lamp torch // [torch stone]", "block.4 = stone lamp dirt") == 4);
    CHECK_FALSE(id_of_torch("", "#define LAMP torch\nblock.5 = stone soul_LAMP"));
}

TEST_CASE("a file that is included only inside comments is lexed only so", "[pack]") {
    Files files = {{"final.fsh", "#version 330\n/*\n#include \"off.glsl\"\n*/ void main() {}"},
                   {"composite.fsh", "#version 330\n\n/*\n#include \"off.glsl\"\nvoid main() {}"},
                   {"off.glsl", "float unused;"}};
    CHECK_FALSE(load(files)->graph.find("shaders/off.glsl")->lexed);
    CHECK(errors_in(files) == Lines{"syntax-error composite.fsh:3"});
}

TEST_CASE("each fault in an include is one error that names its cause", "[pack]") {
    const auto errors = [](const std::string& line) {
        return errors_in({{"final.fsh", "#version 330\n" + line + "\nvoid main() { used(); }"},
                          {"lib/a.glsl", "void used() {}"},
                          {"loop.glsl", "#include \"final.fsh\""}});
    };
    CHECK(errors("\t#include \"/lib/a.glsl\"  ").empty());
    CHECK(errors("#include \"/lib/b.glsl\"") == Lines{"missing-include final.fsh:2"});
    CHECK(errors("#include \"/Lib/a.glsl\"") == Lines{"include-case final.fsh:2"});
    CHECK(errors("#include \"/lib/a.glsl\" // why") == Lines{"malformed-include final.fsh:2"});
    CHECK(errors("#include \"lib\\a.glsl\"") == Lines{"malformed-include final.fsh:2"});
    CHECK(errors("#include \"loop.glsl\"") == Lines{"include-cycle loop.glsl:1"});
}

TEST_CASE("a character that cuts a properties comment in two is explained", "[pack]") {
    // The second byte of the first character ends a line in Latin-1.
    const Report report =
        check_files({{"final.fsh", plain_fragment},
                     {"shaders.properties", "# \xc3\x85\xe2\x82\xac\nsun = true"}});
    REQUIRE(report.findings.at(0).rule == Rule::TruncatedProperties);
    CHECK(report.findings[0].help.starts_with("Iris reads the file as Latin-1"));
    const Place& place = report.findings[0].place;
    CHECK(std::pair(place.line, place.column) == std::pair(1U, 3U));
    CHECK(place.line_text == "# \xc3\x85\xe2\x82\xac");
}

TEST_CASE("encodings that the game refuses are named", "[pack]") {
    CHECK(errors_in({{"final.fsh", "\xef\xbb\xbf" + plain_fragment}}) ==
          Lines{"byte-order-mark final.fsh:1"});
    CHECK(errors_in({{"final.fsh", plain_fragment + "// caf\xe9"}}) ==
          Lines{"invalid-encoding final.fsh:3"});
    CHECK(errors_in({{"final.fsh", plain_fragment + "// caf\xc3\xa9"}}).empty());
    CHECK(errors_in({{"final.fsh", plain_fragment + "float\xc2\xa0x;"}}) ==
          Lines{"invalid-character final.fsh:3"});
    CHECK(errors_in({{"final.fsh", plain_fragment + "#if 0\n#include \"a.glsl\"\n#endif"},
                     {"a.glsl", "\xef\xbb\xbf"}})
              .empty());
}

}  // namespace
}  // namespace shaderpack::testing
