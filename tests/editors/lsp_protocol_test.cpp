#include <sstream>

#include "compiler/source/text.h"
#include "editors/lsp/pack_folder.h"
#include "editors/lsp/server.h"
#include "editors/lsp/uri.h"
#include "tests/editors/lsp_client.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

std::string framed(const std::string& body) {
    return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

TEST_CASE("lsp reads the URIs of every system") {
    const auto path = [](std::string_view uri) {
        return lsp::path_of_uri(uri).value_or("none").generic_u8string();
    };
    CHECK((path("file:///packs/My%20Pack%2b/%C3%A9.fsh") == u8"/packs/My Pack+/\u00E9.fsh"));
    CHECK((path("file:///c%3A/Packs/a.fsh") == u8"c:/Packs/a.fsh"));
    CHECK((path("file:///C:/Packs/a.fsh") == u8"C:/Packs/a.fsh"));
    CHECK((path("file://localhost/packs/100%/a%2") == u8"/packs/100%/a%2"));
    CHECK((path("file:/packs/a.fsh") == u8"/packs/a.fsh"));
    CHECK(lsp::path_of_uri("file://server/share/a.fsh") == "//server/share/a.fsh");
    CHECK((path("untitled:Untitled-1") == u8"none"));
    CHECK(lsp::file_uri(lsp::folder_uri("file:///c%3A/P/shaders/a.fsh", "shaders/a.fsh"),
                        "shaders/a b#.glsl") == "file:///c%3A/P/shaders/a%20b%23.glsl");
}

TEST_CASE("lsp finds the pack that a file belongs to") {
    const TemporaryFolder folder({{"Pack/shaders/world0/final.fsh", plain_fragment},
                                  {"Pack/shaders/lib/shaders/a.glsl", ""},
                                  {"notes/a.glsl", ""}});
    const std::filesystem::path root = folder / "shaders/Pack";
    CHECK(lsp::find_pack_root(root / "shaders/lib/shaders/a.glsl") == root);
    CHECK(lsp::find_pack_root(root / "shaderpack.toml") == root);
    CHECK_FALSE(lsp::find_pack_root(folder / "shaders/notes/a.glsl"));
}

TEST_CASE("lsp answers a broken message with an error, and goes on") {
    TestEditor editor({{"final.fsh", plain_fragment}});
    const auto code_for = [&](const std::string& bytes) {
        editor.write(bytes);
        return editor.receive()["error"]["code"].get<int>();
    };
    CHECK(code_for(framed("{\"id\": 1, ")) == -32700);
    CHECK(code_for(framed("")) == -32700);
    CHECK(code_for(framed(std::string(100'000, '[') + std::string(100'000, ']'))) == -32700);
    CHECK(code_for(framed("[1, 2]")) == -32600);
    CHECK(code_for(framed(R"({"id": {}, "method": 3})")) == -32600);
    CHECK(code_for("Content-Length: 3\r\n\r\n{\"id\": 1}") == -32700);
    CHECK(code_for(framed(R"({"id": "a", "method": "dance"})")) == -32601);
    CHECK(code_for("noise\r\n\r\nContent-Length: -4\r\n\r\nContent-Length: 99999999999\r\n\r\n" +
                   framed(R"({"id": 1, "method": "textDocument/hover", "params": 7})")) == -32602);

    editor.tell("textDocument/didOpen", {{"textDocument", {{"uri", 1}}}});
    CHECK(editor.receive()["method"] == "window/showMessage");
    editor.tell("$/cancelRequest", {{"id", 1}});
    editor.write(framed(fmt::format(
        R"({{"method": "textDocument/didOpen", "params": {{"textDocument": )"
        R"({{"uri": "{}", "version": 0, "text": "#version 330\n/* {} */ void main() {{ x; }}"}}}}}})",
        editor.uri("final.fsh"), '\xFF')));
    editor.settle();
    CHECK(editor.diagnostics("final.fsh").at(0)["range"] == Json(lsp::Range{{1, 22}, {1, 23}}));

    for (const std::string& uri : {editor.uri("final.fsh"), std::string("untitled:1")}) {
        const Json far_away = {{"textDocument", {{"uri", uri}}},
                               {"position", {{"line", 900}, {"character", -1}}}};
        CHECK(editor.ask("textDocument/hover", far_away).at("result").is_null());
    }
    editor.ask("shutdown");
    CHECK(editor.ask("shaderpack/settle")["error"]["code"] == -32600);
    CHECK(editor.finish());
}

TEST_CASE("lsp ends at `exit`, or where its input does") {
    const std::string start = framed(R"({"id": 1, "method": "initialize", "params": {}})");
    const std::string shutdown = framed(R"({"id": 2, "method": "shutdown"})");
    const std::string exit = framed(R"({"method": "exit"})");
    std::ostringstream out;
    const auto serve = [&](const std::string& input) {
        std::istringstream in(input);
        return lsp::serve(in, out, {});
    };
    CHECK(serve(start + shutdown + exit));
    CHECK_FALSE(serve(start + exit + shutdown));
    CHECK_FALSE(serve(start + shutdown.substr(0, 30)));
    CHECK_FALSE(serve(shutdown));
    CHECK(has_text(out.str(), "-32002"));
    CHECK(run({"lsp", "--target", "absent"}).status == 2);
}

TEST_CASE("lsp serves a file at every step of typing it") {
    const std::string path = GENERATE("final.fsh", "shaders.properties");
    const Files files = {
        {"final.fsh",
         "#version 330\n#include \"a.glsl\"\n#define F(x) x // [1 2]\n#if A\n/* c */\n#endif\n"
         "struct S { int m; };\nvoid main() { S s; for (;;) { F(s.m); } }\n"},
        {"a.glsl", "#define A 1 // [1 2]\n"},
        {"shaders.properties",
         "screen = [a] \\\n A\n#if A\nprofile.p = A=2\n#endif\nuniform.int.u = min(1, 2)\n"}};
    TestEditor editor(files);
    editor.open(path, "");
    for (const char c : files.at(path)) {
        const std::string typed = editor.texts[path];
        editor.replace(path, typed, typed + c);
        // A request that fails has no result, and then this throws.
        for (const char* request : {"hover", "references"})
            editor.ask_at(request, path, typed + c + '^');
        if (contains(std::string_view("#\"([.="), c))
            editor.ask_at("completion", path, typed + c + '^');
    }
    editor.settle();
    CHECK(editor.shown(path).empty());
}

TEST_CASE("lsp says why it cannot check a pack, and recovers") {
    TestEditor editor({{"final.fsh", plain_fragment}, {"/shaderpack.toml", "name = \"a\"\n"}});
    editor.open("final.fsh");
    editor.replace("/shaderpack.toml", "\"a\"", "\"a");
    editor.settle();
    CHECK(has_text(editor.diagnostics("final.fsh").dump(), "cannot be checked: shaderpack.toml"));
    CHECK(editor.ask_at("hover", "final.fsh", "^main").is_null());
    editor.replace("/shaderpack.toml", "\"a", "\"a\"");
    editor.replace("final.fsh", "void", std::string(600, '(') + "void");
    editor.settle();
    CHECK(has_text(editor.diagnostics("final.fsh").dump(), "nested past the limit"));
    editor.replace("final.fsh", std::string(600, '('), "");
    editor.settle();
    CHECK(editor.diagnostics("final.fsh").empty());
    CHECK(editor.diagnostics("/shaderpack.toml").empty());
}

}  // namespace
}  // namespace shaderpack::testing
