#include "compiler/source/text.h"
#include "editors/lsp/supervisor.h"
#include "tests/editors/lsp_client.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

Files editable_pack() {
    return {{"lib/settings.glsl",
             "#define BLOOM\n"
             "#define STEPS 4 // [4 8]\n"
             "#define TWICE(depth) (depth + depth)\n"
             "const vec3 skyColor0 = vec3(0.25, 0.5, 1.0), up = vec3(0.0, 1.0, 2.0);\n"},
            {"lib/fog.glsl",
             "struct Air { float density; };\n"
             "struct Sea { float salt; };\n"
             "float fog(float depth, Air air) {\n"
             "    { float inner = 1.0; depth += inner; }\n"
             "    return TWICE(depth) * air.density * STEPS;\n"
             "}\n"
             "#ifndef BLOOM\n"
             "float spare(float depth) { return fog(depth, Air(1.0)); }\n"
             "#endif\n"},
            {"final.vsh",
             "#version 330\n"
             "out vec2 uv;\n"
             "void main() { uv = vec2(0.0); gl_Position = vec4(0.0); }\n"},
            {"final.fsh",
             "#version 330\n"
             "#include \"/lib/settings.glsl\"\n"
             "#include \"/lib/fog.glsl\"\n"
             "uniform float far, wet;\n"
             "in vec2 uv;\n"
             "out vec4 color;\n"
             "void main() { color = vec4(fog(far, Air(wet)), uv.xy, mix(0.0, 1.0, far)); }\n"},
            {"shaders.properties",
             "screen = BLOOM [SKY]\n"
             "screen.SKY = STEPS\n"
             "profile.low = !BLOOM STEPS=4\n"
             "uniform.float.wet = rainStrength * far\n"},
            {"block.properties", "block.1 = oak_leaves minecraft:stone oak_log:axis=x\n"},
            {"lang/en_us.lang", "option.STEPS = STEPS\nvalue.STEPS.4 = Few\nscreen.SKY = Sky\n"},
            {"/profiles/high.toml", "[options]\nSTEPS = 8\n"}};
}

/// "path:line" for each edit, or the reason for refusing.
Lines renamed(TestEditor& editor, const std::string& path, std::string place,
              const std::string& name = "other") {
    if (!editor.texts.contains(path)) editor.open(path);
    const std::size_t mark = place.find('^');
    const std::size_t at = editor.texts[path].find(place.erase(mark, 1)) + mark;
    const Json answer = editor.ask(
        "textDocument/rename", {{"textDocument", {{"uri", editor.uri(path)}}},
                                {"position", lsp::LineIndex(editor.texts[path]).position_of(at)},
                                {"newName", name}});
    if (answer.contains("error")) return {answer["error"]["message"].get<std::string>()};
    Json places = Json::array();
    for (const auto& [uri, edits] : answer["result"]["changes"].items()) {
        for (const Json& edit : edits) places.push_back({{"uri", uri}, {"range", edit["range"]}});
    }
    return editor.places(places);
}

Lines field_of_each(const Json& list, const char* key) {
    Lines lines;
    for (const Json& each : list.is_object() ? list["items"] : list) lines.push_back(each[key]);
    return lines;
}

TEST_CASE("lsp renames a name wherever it means the same") {
    TestEditor editor(editable_pack());
    // One use is in an inactive branch.
    CHECK(renamed(editor, "final.fsh", "^fog(") ==
          Lines{"final.fsh:7", "lib/fog.glsl:3", "lib/fog.glsl:8"});
    CHECK(renamed(editor, "lib/fog.glsl", "float ^depth") ==
          Lines{"lib/fog.glsl:3", "lib/fog.glsl:4", "lib/fog.glsl:5"});
    CHECK(renamed(editor, "lib/fog.glsl", ".^density") ==
          Lines{"lib/fog.glsl:1", "lib/fog.glsl:5"});
    CHECK(renamed(editor, "final.fsh", "vec2 ^uv") ==
          Lines{"final.fsh:5", "final.fsh:7", "final.vsh:2", "final.vsh:3"});
    CHECK(renamed(editor, "final.fsh", ", ^wet") ==
          Lines{"final.fsh:4", "final.fsh:7", "shaders.properties:4"});
    CHECK(renamed(editor, "lib/fog.glsl", "^STEPS") ==
          Lines{"/profiles/high.toml:2", "lang/en_us.lang:1", "lang/en_us.lang:2", "lib/fog.glsl:5",
                "lib/settings.glsl:2", "shaders.properties:2", "shaders.properties:3"});
    CHECK(renamed(editor, "shaders.properties", "[^SKY") ==
          Lines{"lang/en_us.lang:3", "shaders.properties:1", "shaders.properties:2"});
    CHECK(editor.ask_at("documentHighlight", "lib/fog.glsl", "float ^inner").size() == 2);
}

TEST_CASE("lsp refuses a rename that would change what the pack does") {
    TestEditor editor(editable_pack());
    const auto why = [&](const char* place, const char* name) {
        return renamed(editor, "final.fsh", place, name).front();
    };
    CHECK(has_text(why("float ^far", "distant"), "knows `far` by that name"));
    CHECK(has_text(why("void ^main", "start"), "knows `main`"));
    CHECK(has_text(why("^fog(", "float"), "reserved"));
    CHECK(has_text(why("^fog(", "two words"), "not one word"));
    CHECK(has_text(why("^fog(", "spare"), "in use"));
    CHECK(has_text(why("^fog(", "BLOOM"), "in use"));
    CHECK(has_text(renamed(editor, "lib/fog.glsl", "float ^inner", "depth").front(), "in use"));
}

TEST_CASE("lsp renames with care a name that is a macro in some stages only") {
    Files files = editable_pack();
    files["composite.fsh"] =
        "#version 330\n#define wet far\n#define texture2D texture\n"
        "#define highp\nvoid main() {}\n";
    TestEditor editor(files);
    CHECK(contains(renamed(editor, "composite.fsh", "^wet"), "shaders.properties:4"));
    CHECK(has_text(renamed(editor, "composite.fsh", "^texture2D").front(), "by that name"));
    CHECK(has_text(renamed(editor, "composite.fsh", "^highp").front(), "by that name"));
}

TEST_CASE("lsp helps with a call and with what follows a dot") {
    TestEditor editor(editable_pack());
    const Json own = editor.ask_at("signatureHelp", "final.fsh", "fog(far, ^Air");
    CHECK(field_of_each(own["signatures"], "label") == Lines{"float fog(float depth, Air air)"});
    CHECK(own["activeParameter"] == 1);
    const Json built_in = editor.ask_at("signatureHelp", "final.fsh", "1.0, ^far");
    CHECK(has_text(built_in["signatures"][0]["label"].get<std::string>(), "mix("));
    CHECK(built_in["activeParameter"] == 2);

    const auto offered = [&](const char* path, const char* place) {
        return field_of_each(editor.ask_at("completion", path, place), "label");
    };
    CHECK(offered("lib/fog.glsl", "air.^density") == Lines{"density"});
    const Lines swizzles = offered("final.fsh", "uv.^xy");
    CHECK(contains(swizzles, "xy"));
    CHECK_FALSE(contains(swizzles, "z"));
    CHECK(contains(offered("block.properties", "= oak_^leaves"), "oak_log"));
    CHECK(contains(offered("block.properties", "minecraft:st^one"), "stone"));
    CHECK(contains(offered("block.properties", "oak_log:^axis"), "axis"));
}

TEST_CASE("lsp lists symbols and colours") {
    TestEditor editor(editable_pack());
    CHECK(field_of_each(editor.ask_at("documentSymbol", "lib/fog.glsl", "^struct"), "name") ==
          Lines{"Air", "Sea", "fog", "spare"});
    CHECK(field_of_each(editor.ask("workspace/symbol", {{"query", "twi"}})["result"], "name") ==
          Lines{"TWICE"});

    const Json swatches = editor.ask_at("documentColor", "lib/settings.glsl", "^#");
    REQUIRE(swatches.size() == 1);
    CHECK(swatches[0]["color"]["green"] == 0.5);
    const Json red = {{"red", 1}, {"green", 0}, {"blue", 0.125}, {"alpha", 1}};
    CHECK(editor.ask_at("colorPresentation", "lib/settings.glsl", "^vec3(0.25",
                        {{"color", red}})[0]["label"] == "vec3(1.0, 0.0, 0.125)");
}

TEST_CASE("lsp hints at an error in a function that nothing calls yet") {
    TestEditor editor(editable_pack());
    editor.replace("lib/fog.glsl", "#ifndef", "float draft() { return missing; }\n#ifndef");
    editor.settle();
    CHECK(editor.shown("lib/fog.glsl").empty());
    CHECK(contains(editor.shown("lib/fog.glsl", 4), "undeclared-name 7 missing"));
}

TEST_CASE("lsp makes all safe fixes in one action") {
    TestEditor editor(editable_pack());
    editor.replace("block.properties", "oak_leaves", "grass");
    editor.settle();
    const Json actions = editor.ask_at("codeAction", "block.properties", "^block",
                                       {{"context", {{"only", Json::array({"source.fixAll"})}}}});
    REQUIRE(actions.size() == 1);
    CHECK(has_text(actions[0]["edit"].dump(), "short_grass"));
}

TEST_CASE("lsp sends only what the editor can take") {
    TestEditor editor(editable_pack());
    const Json offered = editor.ask("initialize", {{"capabilities", Json::object()}})["result"];
    CHECK(offered["capabilities"]["renameProvider"] == true);
    CHECK(editor.ask_at("hover", "final.fsh", "^fog(")["contents"]["kind"] == "plaintext");
    CHECK(editor.ask_at("documentSymbol", "lib/fog.glsl", "^struct")[0].contains("location"));
    editor.settle();
    CHECK_FALSE(has_text(editor.diagnostics("lib/fog.glsl").dump(), "tags"));
}

/// The real worker, which ends when it is sent some text.
class FragileWorker : public process::Child {
public:
    bool write(std::string_view bytes) override {
        const bool is_fatal = has_text(bytes, "FATAL") && !has_text(bytes, lsp::crash_method);
        const std::string end = lsp::frame(lsp::notification("exit", Json::object()));
        return real_->write(is_fatal ? end : bytes);
    }
    bool read(std::span<char> bytes) override { return real_->read(bytes); }

private:
    std::unique_ptr<Child> real_ = start(SHADERPACK_PROGRAM, lsp::worker_argument);
};

TEST_CASE("lsp outlives a crash of the checker") {
    TestEditor editor(editable_pack(), nullptr, [](std::istream& in, std::ostream& out) {
        return lsp::supervise(in, out, {}, [] { return std::make_unique<FragileWorker>(); });
    });
    editor.open("final.fsh");
    editor.replace("final.fsh", "uv.xy", "FATAL");
    editor.wait_for_first("final.fsh");
    CHECK(has_text(editor.diagnostics("final.fsh").dump(), "crash"));

    editor.replace("final.fsh", "FATAL", "missing");
    editor.settle();
    CHECK(editor.shown("final.fsh") == Lines{"undeclared-name 7 missing"});
    editor.write("Content-Length: 3\r\n\r\n{{{");
    CHECK(editor.ask("no/such/method").contains("error"));
    CHECK(editor.ask("shutdown").contains("result"));
    CHECK(editor.finish());
}

}  // namespace
}  // namespace shaderpack::testing
