#include <set>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

Json swept(const Files& files, Lines arguments = {"--sweep"}) {
    const TemporaryFolder pack(with_vertex_stages(files));
    arguments.insert(arguments.begin(), {"check", pack.path(), "--format", "json"});
    return Json::parse(run(arguments).out);
}

/// The `when` of each error.
Json triggers(const Json& report) {
    Json list = Json::array();
    for (const Json& diagnostic : report["diagnostics"]) {
        if (diagnostic["severity"] == "error") list.push_back(diagnostic["when"]);
    }
    return list;
}

std::string switches(std::string_view names) {
    std::string text;
    for (const char name : names) text += fmt::format("//#define {0}\n#ifdef {0}\n#endif\n", name);
    return text;
}

std::string slider(const std::string& name, int count) {
    std::string text = "#define " + name + " 1 // [";
    for (int value = 0; value < count; ++value)
        text += std::to_string(value) + (value + 1 < count ? " " : "]\n");
    return text;
}

TEST_CASE("values that cannot differ to the compiler share a run", "[sweep]") {
    const auto runs = [](const std::string& code) {
        return swept({{"final.fsh",
                       plain_fragment + slider("N", 200) + code}})["summary"]["sweep"]["runs"]
            .get<int>();
    };
    CHECK(runs("float a = N * 2.0;") == runs(""));
    CHECK(runs("#if N > 100\nfloat a;\n#endif") == runs("") + 1);
    CHECK(runs("const int size = N + 1; float a[size];") == runs("") + 199);
}

TEST_CASE("one value among many is found", "[sweep]") {
    const std::string head = plain_fragment + slider("N", 200);
    CHECK(
        triggers(swept({{"final.fsh", head + "const int size = 137 - N; float a[abs(size)];"}})) ==
        Json::parse(R"([{"N": "137"}])"));
    CHECK(
        triggers(swept({{"final.fsh", plain_fragment + "#define N 1 // [1 2 2.5]\nint a = N;"}})) ==
        Json::parse(R"([{"N": "2.5"}])"));
}

TEST_CASE("a branch that needs many options is solved for", "[sweep]") {
    const std::string code =
        plain_fragment + switches("ABC") + slider("N", 50) + slider("M", 50) + R"(
#if defined A && N * M == 91
#define DEEP (N + 1)
#endif
#ifdef B
#if DEEP == 14 && !defined C
broken
#elif DEEP == 15
#endif
#endif
#if MC_VERSION < 10000
#if 1
#endif
#endif
)";
    const Json report = swept({{"final.fsh", code}});
    CHECK(triggers(report) == Json::parse(R"([{"A": "true", "B": "true", "M": "7", "N": "13"}])"));
    const Json& unreached = report["summary"]["sweep"]["branches_unreached"];
    REQUIRE(unreached.size() == 2);
    CHECK(unreached[0]["line"] == 21);
    CHECK(unreached[1]["line"] == 24);
}

TEST_CASE("programs, properties, mods and dimensions that the defaults hide are swept", "[sweep]") {
    const Json report = swept(
        {{"final.fsh", plain_fragment + switches("ABCD")},
         {"composite.fsh", plain_fragment + switches("C") + "#ifdef C\nfloat a = missing;\n#endif"},
         {"dh_terrain.fsh", plain_fragment + "float b = missing;"},
         {"world-1/final.fsh", plain_fragment + switches("D") +
                                   "#if defined D && defined VOXY\nfloat c = missing;\n#endif"},
         {"shaders.properties",
          "program.composite.enabled = A && B\n#ifdef D\nblend.final = ONE\n#endif"}});
    CHECK(
        triggers(report) ==
        Json::parse(
            R"([{"A": "true", "B": "true", "C": "true", "dimension": "overworld"}, {"dimension": "overworld", "mod": "distant_horizons"},
                                              {"D": "true"}, {"D": "true", "dimension": "nether", "mod": "voxy"}])"));
    CHECK(report["summary"]["sweep"]["mods"] == Json{"distant_horizons", "voxy"});
}

TEST_CASE("guards and macros that tell stages apart are swept only if a menu shows them",
          "[sweep]") {
    Files files = {{"final.vsh", "#version 330\n#define VERTEX\n#include \"both.glsl\""},
                   {"final.fsh", "#version 330\n#include \"both.glsl\"\n#include \"both.glsl\""},
                   {"both.glsl",
                    "#ifndef BOTH\n#define BOTH\n#ifdef VERTEX\nvoid main() {}\n#else\nvoid main() "
                    "{ discard; }\n#endif\n#endif"}};
    CHECK(contains(triggers(swept(files)), Json{{"BOTH", "false"}}));
    CHECK(has_text(swept(files).dump(), "players can turn `BOTH` off"));
    files["shaders.properties"] = "screen = <empty>";
    const Json report = swept(files);
    CHECK(triggers(report).empty());
    CHECK(report["summary"]["sweep"]["not_swept"] == Json{"BOTH", "VERTEX"});
    files["shaders.properties"] = "screen = VERTEX";
    CHECK(triggers(swept(files)) == Json::parse(R"([{"VERTEX": "false"}])"));
}

TEST_CASE("pairs that cannot meet are not run", "[sweep]") {
    std::string code = plain_fragment + switches("ABCDEFGHIJ");
    for (const char name : std::string_view("ABCDEFGHIJ"))
        code += fmt::format("float before_{0};\n#ifdef {0}\nfloat own_{0};\n#endif\n", name);
    const auto runs = [&](const char* depth) {
        return swept({{"final.fsh", code}}, {depth})["summary"]["sweep"]["runs"];
    };
    CHECK(runs("--sweep=pairs") == runs("--sweep"));
}

TEST_CASE("a player's settings are cut down, to a command that shows the fault", "[sweep]") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", plain_fragment + switches("ABCDEF") +
                           "#if defined B && defined E\nfloat a = missing;\n#endif"}}));
    write_file(pack / "saved.txt", "A=true\nB=true\nC=true\nD=true\nE=true\nF=true\n");
    const Json report = Json::parse(
        run({"check", pack.path(), "--settings", pack / "saved.txt", "--format", "json"}).out);
    CHECK(triggers(report) == Json::parse(R"([{"B": "true", "E": "true"}])"));
    CHECK(report["diagnostics"][0]["reproduce"] ==
          "shaderpack check \"" + pack.path() + "\" --set B=true --set E=true");
}

TEST_CASE("a program that cannot tell that a mod is there is swept once", "[sweep]") {
    Files files = {
        {"composite.fsh", plain_fragment + slider("N", 50) +
                              "float a[N + 1];\n#if N == 7\n/* RENDERTARGETS: 0 */\n#else\n"
                              "/* RENDERTARGETS: 4 */\n#endif\n"},
        {"final.fsh", plain_fragment}};
    const int without = swept(files)["summary"]["sweep"]["runs"];
    files["final.fsh"] =
        "#version 330\nuniform sampler2D colortex4;\nout vec4 c;\nvoid main() {\nc = vec4(1);\n"
        "#ifdef DISTANT_HORIZONS\nc = texture(colortex4, vec2(0));\n#endif\n}";
    const Json report = swept(files);
    CHECK(report["summary"]["sweep"]["runs"] < without + 10);
    // The frame with the mod still knows what each value does to that program.
    const Json& found = report["diagnostics"];
    const auto unwritten = std::find_if(found.begin(), found.end(), [](const Json& each) {
        return each["rule"] == "unwritten-buffer";
    });
    REQUIRE(unwritten != found.end());
    CHECK((*unwritten)["when"] == Json{{"N", "7"}, {"mod", "distant_horizons"}});

    files["composite.fsh"] += "#if defined DISTANT_HORIZONS\nfloat b[N];\n#endif\n";
    CHECK(triggers(swept(files)) == Json::array({{{"N", "0"}, {"mod", "distant_horizons"}}}));
}

TEST_CASE("shards share out the faults and the work", "[sweep]") {
    Files files;
    for (const std::string name : {"final", "composite", "deferred", "prepare"}) {
        // One fault takes a single change, and the other a solved branch.
        const std::string option = to_upper(name.substr(0, 1));
        files[name + ".fsh"] = plain_fragment + switches(option + "XY") + "#ifdef " + option +
                               "\nfloat a = missing;\n#endif\n"
                               "#if defined X && defined Y\nfloat b = missing;\n#endif";
    }
    const Json whole = triggers(swept(files));
    std::multiset<Json> together;
    for (const std::string shard : {"1/2", "2/2"}) {
        const Json own = triggers(swept(files, {"--sweep", "--shard", shard}));
        CHECK(own.size() == 4);
        together.insert(own.begin(), own.end());
    }
    CHECK(together == std::multiset<Json>(whole.begin(), whole.end()));
    CHECK(run({"check", "--sweep", "--shard", "3/2"}).status == 2);
    CHECK(run({"check", "--shard", "1/2"}).status == 2);
}

TEST_CASE("a fault of the whole frame is found by one shard", "[sweep]") {
    const std::string settings = switches("ABC");
    const auto writes = [&](const std::string& option, int buffer) {
        return fmt::format(
            "{}{}#ifdef {}\n/* RENDERTARGETS: 0 */\n#else\n/* RENDERTARGETS: {} */\n#endif\n",
            plain_fragment, settings, option, buffer);
    };
    const Files files = {
        {"composite.fsh", writes("A", 4)},
        {"composite1.fsh", writes("B", 5)},
        {"composite2.fsh", writes("C", 6)},
        {"final.fsh",
         "#version 330 compatibility\nuniform sampler2D colortex4;\n"
         "uniform sampler2D colortex5;\nuniform sampler2D colortex6;\nin vec2 uv;\n"
         "void main() { gl_FragData[0] = texture(colortex4, uv) +\n"
         "texture(colortex5, uv) +\ntexture(colortex6, uv); }"}};
    const auto unwritten = [&](const Lines& arguments) {
        const auto found = swept(files, arguments).at("diagnostics");
        return std::count_if(found.begin(), found.end(), [](const auto& each) {
            return each.at("rule") == "unwritten-buffer";
        });
    };
    CHECK(unwritten({"--sweep"}) == 3);
    for (const std::string shard : {"1/3", "2/3", "3/3"})
        CHECK(unwritten({"--sweep", "--shard", shard}) == 1);
}

}  // namespace
}  // namespace shaderpack::testing
