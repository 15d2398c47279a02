#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

const Files guarded_pack = with_vertex_stages({{"final.fsh", plain_fragment},
                                               {"noise.png", "\x89PNG mine"},
                                               {"/tests/a.glsl", ""},
                                               {"/profiles/low.toml", ""},
                                               {"/src/a.glsl", ""},
                                               {"/art/a.txt", ""},
                                               {"/notes.txt", "mine"},
                                               {"/site/index.html", "<p>mine"},
                                               {"/mine.png", "mine"},
                                               {"/mine.zip", "mine"},
                                               {"/mine.xml", "<project/>"},
                                               {"/mine.json", "{}"},
                                               {"/shaderpack.toml", "ship = ['art']"}});

std::map<std::string, std::string> all_files_in(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        files[entry.path().string()] = entry.is_regular_file() ? read_file(entry) : "";
    return files;
}

TEST_CASE("no output replaces or joins the sources, or replaces a file of another kind",
          "[build]") {
    const TemporaryFolder pack(guarded_pack);
    std::filesystem::create_directory_symlink("../src", pack / "shaders/lib");
    const auto before = all_files_in(pack.path());
    const std::pair<Lines, Lines> refused[] = {
        {{"cost", "-o"},
         {"shaders/final.fsh", "shaders/new.txt", "shaderpack.toml", "shaderpack-baseline.json",
          "LICENSE", "profiles/a.toml", "notes.txt", "mine.json", "src/new.txt"}},
        {{"render", "-o"},
         {"shaders/noise.png", "tests/a.png", "scenes/a.png", "art/a.png", "mine.png"}},
        {{"test", "--junit"}, {"tests/a.glsl", "mine.xml"}},
        {{"test", "--html"}, {"shaders", "tests/report", "site"}},
        {{"build", "-o"}, {"mine.zip", "tests/a.zip", "a.ZIP"}},
        {{"build", "-o", pack / "a.zip", "--install-to"}, {"shaders"}},
        {{"compile", "-o"}, {"shaders", "src", "tests/out"}},
        {{"check", "--write-baseline", "--baseline"}, {"shaders/old.json", "mine.json"}},
    };
    for (const auto& [command, places] : refused) {
        for (const std::string& place : places) {
            Lines arguments = command;
            arguments.insert(arguments.end(), {pack / place, pack.path()});
            const ToolRun result = run(arguments);
            INFO(command[0] << ' ' << place << ": " << result.err);
            CHECK(result.status == 2);
            CHECK(has_text(result.err, place));
            REQUIRE(all_files_in(pack.path()) == before);
        }
    }
}

TEST_CASE("an output replaces an empty file, and one of its own kind", "[build]") {
    const TemporaryFolder pack(guarded_pack);
    for (const char* name : {"cost.txt", "cost.json", "cost.html"}) {
        write_file(pack / name, "");
        for (int time = 0; time < 2; ++time)
            CHECK(run({"cost", pack.path(), "-o", pack / name}).status == 0);
    }
}

}  // namespace
}  // namespace shaderpack::testing
