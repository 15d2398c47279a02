#include <filesystem>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

const Files command_pack = with_vertex_stages({
    {"final.fsh",
     "#version 330\n#define FOG\n#define LEVEL 1 // [1 2]\n#ifdef FOG\nfloat fog;\n#endif\nvoid "
     "main() { fog = LEVEL; }\n"},
    {"world-1/final.fsh", plain_fragment},
    {"shaders.properties", "profile.low = LEVEL=1\nprofile.high = LEVEL=2\n"},
});

TEST_CASE("a command whose result is for one target refuses several", "[cli]") {
    const TemporaryFolder pack(command_pack);
    for (Lines arguments : {Lines{"options"}, {"cost"}, {"compile", "-o", pack / "out"}}) {
        arguments.insert(arguments.end(), {pack.path(), "--target", "all"});
        CHECK(has_text(run(arguments).err, "takes one --target"));
    }
}

TEST_CASE("check's exit status and JSON follow the contract", "[cli]") {
    const TemporaryFolder pack(command_pack);
    CHECK(run({"check", pack.path()}).status == 0);
    const ToolRun broken = run(
        {"check", "--set", "FOG=false", pack.path(), "--format", "json", "--no-cache", "-j", "3"});
    CHECK(broken.status == 1);
    const Json report = Json::parse(broken.out);
    CHECK(report["summary"]["errors"] == 1);
    const Json& first = report["diagnostics"][0];
    CHECK(first["rule"] == "undeclared-name");
    CHECK(first["file"] == "shaders/final.fsh");
    CHECK(first["line"] == 7);
    CHECK(first["column"] == 15);
    CHECK(first["when"] == Json{{"FOG", "false"}, {"dimension", "overworld"}});
    CHECK(first["programs"] == Json{"final"});
    CHECK(run({"check", pack.path(), "--set", "FOG=false", "--dimension", "nether"}).status == 0);
}

TEST_CASE("a player's saved settings are applied as the game does", "[cli]") {
    const TemporaryFolder pack(command_pack);
    write_file(pack / "saved.txt", "#A comment\r\nGONE=1\r\nFOG=false\r\n");
    const ToolRun result = run({"check", pack.path(), "--settings", pack / "saved.txt"});
    CHECK(result.status == 1);
    CHECK(has_text(result.err, "GONE"));
}

TEST_CASE("options lists options and profiles", "[cli]") {
    const TemporaryFolder pack(command_pack);
    const Json list = Json::parse(run({"options", pack.path(), "--format", "json"}).out);
    CHECK(list["options"][0]["name"] == "FOG");
    CHECK(list["options"][0]["kind"] == "boolean");
    CHECK(list["options"][0]["default"] == "true");
    CHECK(list["options"][1]["values"] == Json{"1", "2"});
    CHECK(list["profiles"][1]["name"] == "high");
    CHECK(has_text(run({"options", pack.path()}).out, "low (current)"));
}

TEST_CASE("compile writes a file for each profile, dimension and stage", "[cli]") {
    const TemporaryFolder pack(command_pack);
    REQUIRE(run({"compile", pack.path(), "--emit", "glsl", "-o", pack / "glsl"}).status == 0);
    CHECK(has_text(read_file(pack / "glsl/high/end/final.frag"), "fog = 2;"));
    CHECK(read_file(pack / "glsl/low/nether/final.vert").starts_with("#version 330 core\n"));
    REQUIRE(run({"compile", pack.path(), "--emit", "preprocessed", "--profile", "low", "-o",
                 pack / "text"})
                .status == 0);
    CHECK(read_file(pack / "text/low/end/final.frag") ==
          "#version 330\nfloat fog;\nvoid main() { fog = 1; }\n");
    CHECK_FALSE(std::filesystem::exists(pack / "text/high"));
}

TEST_CASE("bad input gets one message and status 2", "[cli]") {
    const TemporaryFolder pack(command_pack);
    const TemporaryFolder other(
        {{"/Shaders/final.fsh", ""}, {"/broken.zip", "PK\x03\x04 not a zip"}});
    const std::vector<std::pair<Lines, std::string>> cases = {
        {{"check", pack / "nowhere"}, "does not exist"},
        {{"check", other.path()}, "lower case"},
        {{"check", other / "broken.zip"}, "damaged"},
        {{"check", pack.path(), "--set", "LEVL=2"}, "did you mean `LEVEL`"},
        {{"check", pack.path(), "--set", "LEVEL=3"}, "1 and 2"},
        {{"check", pack.path(), "--set", "LEVEL"}, "NAME=VALUE"},
        {{"check", pack.path(), "--profile", "ultra"}, "low and high"},
        {{"check", pack.path(), "--dimension", "moon"}, "nether"},
        {{"check", pack.path(), "--target", "voodoo"}, "iris"},
        {{"check", pack.path(), "--mc", "new"}, "1.21.1"},
        {{"check", pack.path(), "--mod", "jei"}, "voxy"},
        {{"check", pack.path(), "--settings", pack / "none.txt"}, "cannot read"},
        {{"check", pack.path(), "--format", "xml"}, "json"},
        {{"chekc"}, "did you mean `check`"},
    };
    for (const auto& [arguments, message] : cases) {
        const ToolRun result = run(arguments);
        INFO(join(arguments, " ") << "\n" << result.err);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK(std::count(result.err.begin(), result.err.end(), '\n') == 1);
        CHECK(has_text(result.err, message));
    }
}

TEST_CASE("line endings and thread count do not change a report", "[cli]") {
    Files files = command_pack;
    for (const std::string name : {"composite", "deferred", "gbuffers_basic"})
        files[name + ".fsh"] = "#version 330\n#include \"bad.glsl\"\n";
    files["bad.glsl"] = "#define A \\\n  missing\nvoid main() {\n\tA;\n}";
    const auto report = [&](const std::string& ending, const std::string& threads) {
        Files saved;
        for (const auto& [path, text] : files) {
            for (const char c : text) saved[path] += c == '\n' ? ending : std::string(1, c);
        }
        return run({"check", TemporaryFolder(saved).path(), "-j", threads}).out;
    };
    const auto without_commands = [](const std::string& text) {
        std::vector<std::string_view> lines = split(text, '\n');
        std::erase_if(lines,
                      [](std::string_view line) { return has_text(line, "shaderpack check"); });
        return join(Lines(lines.begin(), lines.end()), "\n");
    };
    const std::string expected = without_commands(report("\n", "1"));
    CHECK(has_text(expected, "bad.glsl:2:3"));
    CHECK(without_commands(report("\r\n", "4")) == expected);
    CHECK(without_commands(report("\r", "2")) == expected);
}

TEST_CASE("completions and the man page follow the commands' definitions", "[cli]") {
    CHECK(has_text(run({"generate", "bash"}).out,
                   "check:--format) words='text concise json sarif github'"));
    const std::string zsh = run({"generate", "zsh"}).out;
    CHECK(has_text(zsh, "'*--settings[A player'\\''s saved options]:FILE:_files'"));
    CHECK(has_text(zsh, "'*--watch[Run again whenever the pack changes]'"));
    CHECK(has_text(run({"generate", "fish"}).out, "from build' -s o -l output -r"));
    const std::string man = run({"generate", "man"}).out;
    CHECK(has_text(man, "shaderpack generate KIND\n"));
    CHECK(has_text(man, "\\-\\-install\\-to"));
}

}  // namespace
}  // namespace shaderpack::testing
