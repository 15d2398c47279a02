#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a pack's names stay text in every command's output", "[cli]") {
    const std::string name = "<i>&\x1b[2J\a";
    const std::string in_toml = "<i>&\\u001b[2J\\u0007\\n::error::x";
    const TemporaryFolder pack(with_vertex_stages({
        {"final.fsh", "#version 330\n#include \"" + name + ".glsl\"\nvoid main() {}\n"},
        {name + ".glsl", "#define LEVEL 1 // " + name + " [1 <i>]\n#error " + name + "\n"},
        {"shaders.properties", "screen = " + name + "\nprofile." + name + " = LEVEL=1\n"},
        {"/shaderpack.toml", "name = \"" + in_toml + "\"\n"},
        {"/tests/" + name + ".toml",
         "[[test]]\nname = \"" + in_toml +
             "\"\nscene = \"empty\"\nsize = [8, 8]\nimage = \"a.png\"\n"},
    }));
    const std::vector<std::vector<std::string>> commands = {
        {"check"},
        {"check", "--sweep"},
        {"check", "--format", "github"},
        {"check", "--profile", "none"},
        {"options"},
        {"cost"},
        {"cost", "-o", pack / "cost.html"},
        {"profile", "--software", "--scene", "empty", "--size", "8x8", "--profile", name, "-o",
         pack / "profile.html"},
        {"build", "-o", pack / "dist/pack.zip"},
        {"test", "--software", "--html", pack / "report", "--junit", pack / "junit.xml"},
    };
    for (std::vector<std::string> arguments : commands) {
        arguments.push_back(pack.path());
        const ToolRun result = run(arguments);
        const std::string output = result.out + result.err;
        INFO(join(arguments, " ") << "\n" << output);
        CHECK(has_text(output, "<i>") != has_text(arguments.end()[-2], ".html"));
        CHECK(output.find_first_of("\x1b\a") == std::string::npos);
        CHECK_FALSE(has_text(output, "\n::error::x"));
    }
    for (const char* page : {"cost.html", "profile.html", "report/index.html", "junit.xml"}) {
        const std::string text = read_file(pack / page);
        INFO(page);
        CHECK(has_text(text, "&#60;i&#62;&#38;"));
        CHECK_FALSE(has_text(text, "<i>&"));
        CHECK(text.find_first_of("\x1b\a") == std::string::npos);
    }
}

}  // namespace
}  // namespace shaderpack::testing
