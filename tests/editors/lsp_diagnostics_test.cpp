#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/editors/lsp_client.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

constexpr int lsp_warning = 2;
constexpr int lsp_hint = 4;

std::string pass_calling(const std::string& declarations, const std::string& call) {
    return fmt::format(
        "#version 330\n{}\n#include \"/lib/fog.glsl\"\nout vec4 color;\n"
        "void main() {{ color = vec4({}); }}\n",
        declarations, call);
}

/// Only `composite` declares `far`, and only `final` calls `haze`.
Files fog_pack() {
    return {{"lib/fog.glsl",
             "float fog(float depth) {\n"
             "    return depth * 0.5;\n"
             "}\n"
             "float haze() {\n"
             "    return 0.25;\n"
             "}\n"},
            {"composite.fsh", pass_calling("uniform float far;", "fog(far)")},
            {"final.fsh", pass_calling("", "fog(1.0) + haze()")}};
}

TEST_CASE("lsp checks an unsaved include in every program that uses it") {
    TestEditor editor(fog_pack());
    editor.replace("lib/fog.glsl", "0.5", "far");
    editor.settle();
    REQUIRE(editor.shown("lib/fog.glsl") == Lines{"undeclared-name 2 far"});
    const Json diagnostic = editor.diagnostics("lib/fog.glsl")[0];
    CHECK(has_text(diagnostic["message"].get<std::string>(), "programs: final\n"));
    CHECK(diagnostic["relatedInformation"][0]["location"]["uri"] == editor.uri("final.fsh"));

    editor.replace("lib/fog.glsl", "far", "0.5");
    editor.replace("lib/fog.glsl", "haze", "mist");
    editor.settle();
    CHECK(editor.shown("lib/fog.glsl").empty());
    CHECK(editor.shown("final.fsh") == Lines{"undeclared-name 5 haze"});

    editor.open("composite.fsh");
    editor.close("lib/fog.glsl");
    editor.settle();
    CHECK(editor.shown("final.fsh").empty());
}

TEST_CASE("lsp's first diagnostics come from a program that compiles the edited line") {
    TestEditor editor(fog_pack());
    editor.open("lib/fog.glsl");
    editor.settle();
    for (const char* value : {"0.25", "0.5"}) {
        editor.replace("lib/fog.glsl", value, "oops");
        editor.wait_for_first("lib/fog.glsl");
        CHECK(editor.shown("lib/fog.glsl").size() == 1);
        editor.settle();
        editor.replace("lib/fog.glsl", "oops", value);
        editor.wait_for_first("lib/fog.glsl");
        CHECK(editor.shown("lib/fog.glsl").empty());
    }
}

TEST_CASE("lsp's first diagnostics keep what only other programs show, and drop what is mended") {
    Files files = fog_pack();
    files["lib/fog.glsl"] =
        "float fog(float depth) {\n    return depth * scale;\n}\n"
        "float haze() {\n    return oops;\n}\n";
    files["composite.fsh"] = pass_calling("", "fog(1.0)");
    files["final.fsh"] = pass_calling("", "haze()");
    TestEditor editor(files);
    editor.open("lib/fog.glsl");
    editor.settle();
    REQUIRE(editor.shown("lib/fog.glsl").size() == 2);
    editor.replace("lib/fog.glsl", "depth) {", "depth) {\n    float scale = 2.0;\n");
    editor.wait_for_first("lib/fog.glsl");
    CHECK(editor.shown("lib/fog.glsl") == Lines{"undeclared-name 7 oops"});
}

TEST_CASE("lsp checks properties and language files, and offers their fixes") {
    TestEditor editor({{"final.fsh", plain_fragment + "#define SHADOWS\n#ifdef SHADOWS\n#endif\n"},
                       {"shaders.properties", "sun = true\n# \xC3\x85land\nscreen = SHADOWS\n"},
                       {"lang/en_us.lang", "option.SHADOWS = Shadows\n"}});
    editor.replace("shaders.properties", "SHADOWS", "SHADOWS\nsliders = SHADOVS");
    editor.replace("lang/en_us.lang", "\n", "\noption.SHADOWZ.comment = Soft\n");
    editor.settle();
    // The loader ends a line in the middle of that first letter, and editors do not.
    CHECK(editor.shown("shaders.properties", lsp_warning) ==
          Lines{"broken-continuation 2 land", "unknown-option 4 SHADOVS"});
    CHECK(editor.shown("lang/en_us.lang", lsp_warning) ==
          Lines{"unused-label 2 option.SHADOWZ.comment"});
    Json fixes = editor.ask_at("codeAction", "shaders.properties", "^sliders");
    REQUIRE(fixes.size() == 1);
    CHECK(fixes[0]["edit"]["changes"][editor.uri("shaders.properties")][0]["newText"] == "SHADOWS");
    CHECK(editor.ask_at("codeAction", "shaders.properties", "^screen").empty());
}

TEST_CASE("lsp offers no fix that adds an error") {
    const auto fixes_for = [](const std::string& declarations) {
        TestEditor editor({{"final.fsh", "#version 330\n" + declarations +
                                             "\nvoid main() { float a = colour; }\n"}});
        editor.open("final.fsh");
        editor.settle();
        return editor.ask_at("codeAction", "final.fsh", "^colour").size();
    };
    CHECK(fixes_for("float color;") == 1);
    CHECK(fixes_for("vec4 color;") == 0);
}

TEST_CASE("lsp counts in UTF-16, whatever the line endings") {
    const std::string ending = GENERATE("\n", "\r\n", "\r");
    // The loader ends a line at a form feed too, and editors do not.
    const std::string text = fmt::format(
        "#version 330{0}out vec4 color;\f{0}void main() {{ /* \xC3\xA9\xF0\x9F\x8C\x99 */ colour = "
        "vec4(1.0); }}{0}",
        ending);
    TestEditor editor({{"final.fsh", plain_fragment}});
    editor.open("final.fsh", text);
    editor.settle();
    const Json expected = lsp::Range{{2, 24}, {2, 30}};
    CHECK(editor.diagnostics("final.fsh").at(0)["range"] == expected);
    Json fixes = editor.ask_at("codeAction", "final.fsh", "^colour");
    const Json edit = fixes[0]["edit"]["changes"][editor.uri("final.fsh")][0];
    CHECK(edit == Json{{"range", expected}, {"newText", "color"}});

    editor.tell("textDocument/didChange",
                {{"textDocument", {{"uri", editor.uri("final.fsh")}, {"version", 1}}},
                 {"contentChanges", Json::array({{{"range", expected}, {"text", "color"}}})}});
    editor.settle();
    CHECK(editor.diagnostics("final.fsh").empty());
}

TEST_CASE("lsp sees a byte-order mark that the editor hides") {
    TestEditor editor({{"final.fsh", "\xEF\xBB\xBF" + plain_fragment}});
    editor.open("final.fsh", plain_fragment);
    editor.settle();
    CHECK(editor.shown("final.fsh") == Lines{"byte-order-mark 1 "});
}

TEST_CASE("lsp follows the pack's rule levels and suppressions, saved or not") {
    TestEditor editor({{"final.fsh", plain_fragment},
                       {"shaders.properties", "cloudz = off\n"},
                       {"/shaderpack.toml", "[rules]\n"}});
    editor.open("shaders.properties");
    editor.settle();
    CHECK(editor.shown("shaders.properties", lsp_warning) == Lines{"unknown-property 1 cloudz"});
    editor.replace("/shaderpack.toml", "\n", "\nunknown-property = \"error\"\n");
    editor.settle();
    CHECK(editor.shown("shaders.properties") == Lines{"unknown-property 1 cloudz"});
    editor.replace("shaders.properties", "", "# shaderpack-ignore unknown-property\n");
    editor.settle();
    CHECK(editor.diagnostics("shaders.properties").empty());
}

TEST_CASE("lsp dims what no program takes under the chosen profile") {
    Files files = fog_pack();
    files["lib/fog.glsl"] +=
        "#define QUALITY 1 // [1 2]\n"
        "#if QUALITY == 2\nhigh;\n#ifdef LAST\n//\n#endif\n#else\n// low\n#endif\n"
        "#ifdef LAST\n// only final\n#else\n// only composite\n#endif\n";
    files["final.fsh"] = pass_calling("#define LAST 1", "1.0");
    files["lib/spare.glsl"] = "nonsense";
    files["shaders.properties"] =
        "profile.high = QUALITY=2\n#if QUALITY == 2\nsun = false\n#endif\n";
    TestEditor editor(files);
    for (const char* path : {"lib/fog.glsl", "lib/spare.glsl", "shaders.properties"})
        editor.open(path);
    editor.settle();
    CHECK(editor.shown("lib/fog.glsl", lsp_hint) ==
          Lines{"inactive-branch 8 \nhigh;\n#ifdef LAST\n//\n#endif\n"});
    CHECK(editor.diagnostics("lib/fog.glsl").back()["tags"] == Json::array({1}));
    CHECK(editor.shown("lib/fog.glsl").empty());
    CHECK(editor.shown("lib/spare.glsl", lsp_hint) == Lines{"inactive-file 1 "});
    CHECK(editor.shown("shaders.properties", lsp_hint) ==
          Lines{"inactive-branch 2 \nsun = false\n"});

    const auto configure = [&](const Json& settings) {
        editor.tell("workspace/didChangeConfiguration", {{"settings", {{"shaderpack", settings}}}});
        editor.settle();
    };
    configure({{"profile", "high"}});
    CHECK(editor.shown("lib/fog.glsl", lsp_hint) == Lines{"inactive-branch 13 \n// low\n"});
    CHECK(editor.shown("lib/fog.glsl").size() == 1);
    CHECK(editor.shown("shaders.properties", lsp_hint).empty());
    configure({{"dimInactive", false}});
    CHECK(editor.shown("lib/fog.glsl", lsp_hint).empty());
    configure({{"profile", "absent"}});
    CHECK(has_text(editor.diagnostics("lib/fog.glsl").dump(), "there is no profile `absent`"));
}

TEST_CASE("lsp says that a mod's program is not checked until the mod is chosen") {
    const bool has_mod = GENERATE(false, true);
    TestEditor editor({{"final.fsh", plain_fragment}, {"dh_terrain.fsh", plain_fragment + "oops"}},
                      {{"mods", has_mod ? Lines{"distant_horizons"} : Lines{}}});
    editor.open("dh_terrain.fsh");
    editor.settle();
    REQUIRE(editor.diagnostics("dh_terrain.fsh").size() == 1);
    CHECK(editor.diagnostics("dh_terrain.fsh")[0]["code"] ==
          (has_mod ? "syntax-error" : "inactive-file"));
}

TEST_CASE("lsp checks every chosen target") {
    const Files files = {{"final.fsh", plain_fragment + "#ifdef MC_OS_MAC\noops\n#endif\n"}};
    TestEditor editor(files, {{"targets", {"iris", "iris-macos"}}});
    editor.open("final.fsh");
    editor.settle();
    CHECK(has_text(editor.diagnostics("final.fsh").dump(), "target=iris-macos"));
}

TEST_CASE("lsp notices files that change on disk, untold") {
    TestEditor editor(fog_pack());
    editor.open("final.fsh");
    editor.settle();
    std::filesystem::remove(editor.folder / "shaders/lib/fog.glsl");
    while (editor.shown("final.fsh").empty()) editor.receive();
    CHECK(editor.shown("final.fsh") == Lines{"missing-include 3 /lib/fog.glsl"});

    write_file(editor.folder / "shaders/lib/fog.glsl", fog_pack()["lib/fog.glsl"]);
    editor.settle();
    CHECK(editor.shown("final.fsh").empty());
    CHECK(editor.shown("composite.fsh").empty());

    std::filesystem::remove_all(editor.folder / "shaders");
    editor.settle();
    CHECK(has_text(editor.diagnostics("final.fsh").dump(), "no `shaders` folder"));
    editor.close("final.fsh");
    editor.settle();
    CHECK(editor.diagnostics("final.fsh").empty());
}

}  // namespace
}  // namespace shaderpack::testing
