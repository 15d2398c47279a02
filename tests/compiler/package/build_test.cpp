#include <filesystem>

#include "compiler/package/contents.h"
#include "compiler/package/zip_writer.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "validator/pack_check.h"

namespace shaderpack::testing {
namespace {

namespace fs = std::filesystem;

const Files built_pack = with_vertex_stages({
    {"final.fsh", plain_fragment + "#define FOG\n#define LEVEL 1 // [1 2]\n#ifdef FOG\n#endif\n"},
    {"shaders.properties", "screen = <profile> FOG LEVEL \\"},
    {"lang/en_us.lang", "option.FOG=Fog"},
    {".git/config", ""},
    {"final.fsh~", ""},
    {"Thumbs.db", ""},
    {"drafts/idea.glsl", ""},
    {"/LICENSE", "terms"},
    {"/README.md", "hello"},
    {"/notes.txt", ""},
    {"/art/cover.png", "png"},
    {"/shaderpack.toml", "name = \"Demo\"\nship = [\"art\"]\nexclude = [\"shaders/drafts\"]"},
    {"/profiles/low.toml", "order = 1\n[options]\nFOG = false"},
    {"/profiles/high.toml", "order = 2\ninherits = \"low\"\n[options]\nLEVEL = 2"},
});

Lines zip_listing(const std::string& zip) {
    Lines names;
    const PackFiles files = PackFiles::open(zip);
    for (const auto& [name, entry] : files.entries()) names.push_back(name);
    return names;
}

TEST_CASE("build ships the pack with its presets, and nothing else", "[build]") {
    const TemporaryFolder pack(built_pack);
    const TemporaryFolder outside(Files{{"/secret.txt", "secret"}});
    fs::create_symlink(outside / "secret.txt", pack / "shaders/secret.txt");
    fs::create_directory_symlink(outside.path(), pack / "shaders/elsewhere");
    fs::create_directory_symlink(pack.path(), pack / "shaders/loop");
    const ToolRun result = run({"build", pack.path(), "-o", pack / "out/Demo.zip"});
    REQUIRE(result.status == 0);
    CHECK(has_text(result.err, "shaders/secret.txt (a link to outside the pack)"));
    CHECK(zip_listing(pack / "out/Demo.zip") ==
          Lines{"LICENSE", "README.md", "art/cover.png", "shaders/final.fsh", "shaders/final.vsh",
                "shaders/lang/en_us.lang", "shaders/shaders.properties"});

    const Pack zipped(PackFiles::open(pack / "out/Demo.zip"), {});
    CHECK(zipped.raw_properties.find("screen")->value.text() == "<profile> FOG LEVEL ");
    CHECK(zipped.raw_properties.find("profile.high")->value.text() == "!FOG LEVEL=2");
    CHECK(zipped.raw_properties.find("profile.low")->value.text() == "!FOG LEVEL=1");
    CHECK(zipped.profiles.at(0).name == "low");
    CHECK(run({"check", pack / "out/Demo.zip"}).status == 0);
}

TEST_CASE("ship and exclude take a path however it is spelt", "[build]") {
    const TemporaryFolder pack(built_pack);
    const auto build = [&](const std::string& project) {
        write_file(pack / "shaderpack.toml", project);
        return run({"build", pack.path(), "-o", pack / "a.zip"});
    };
    for (const char* project : {"ship = ['./art/']\nexclude = ['./shaders//drafts/']",
                                "ship = ['art\\cover.png']\nexclude = ['shaders\\drafts']"}) {
        REQUIRE(build(project).status == 0);
        CHECK(contains(zip_listing(pack / "a.zip"), "art/cover.png"));
        CHECK_FALSE(contains(zip_listing(pack / "a.zip"), "shaders/drafts/idea.glsl"));
    }
    CHECK(
        has_text(build("exclude = ['drafts']").err, "`drafts` is listed in `exclude` but covers"));
    CHECK(has_text(build("exclude = ['/shaders/drafts']").err, "inside the pack"));
}

TEST_CASE("the zip's bytes do not depend on times or modes", "[build]") {
    const TemporaryFolder first(built_pack);
    const TemporaryFolder second(built_pack);
    fs::last_write_time(second / "LICENSE",
                        fs::file_time_type::clock::now() - std::chrono::hours(999));
    fs::permissions(second / "README.md", fs::perms::owner_all);
    REQUIRE(run({"build", first.path(), "-o", first / "a.zip"}).status == 0);
    REQUIRE(run({"build", second.path(), "-o", second / "b.zip"}).status == 0);
    CHECK(read_file(first / "a.zip") == read_file(second / "b.zip"));
}

TEST_CASE("a failed build leaves the old zip", "[build]") {
    const TemporaryFolder pack(built_pack);
    const std::string zip = pack / "out/Demo.zip";
    write_file(zip, "PK old");
    SECTION("when one preset does not compile") {
        write_file(pack / "shaders/final.fsh",
                   built_pack.at("final.fsh") + "#if LEVEL == 2\nbroken\n#endif");
        CHECK(run({"build", pack.path(), "-o", zip}).status == 1);
    }
    SECTION("when a needed file cannot be shipped") {
        write_file(pack / "shaders/final.fsh",
                   built_pack.at("final.fsh") + "#include \"drafts/idea.glsl\"");
        CHECK(has_text(run({"build", pack.path(), "-o", zip}).out, "unshippable-file"));
    }
    SECTION("when a file cannot be read part-way") {
        PackFiles files = files_in_memory(built_pack);
        files.add("shaders/z", {1, [&] { return read_file(pack / "gone"); }});
        CHECK_THROWS(write_zip(files, zip));
    }
    CHECK(read_file(zip) == "PK old");
    CHECK(std::distance(fs::directory_iterator(pack / "out"), {}) == 1);
}

TEST_CASE("build does not write over or into its own sources", "[build]") {
    const TemporaryFolder pack(built_pack);
    CHECK(run({"build", pack.path(), "-o", pack / "shaders/a.zip"}).status == 2);
    CHECK(run({"build", pack.path(), "-o", pack / "LICENSE"}).status == 2);
    fs::create_directory_symlink(pack / "shaders", pack / "link");
    for (const char* zip : {"link/new/a.zip", "new/../link/a.zip", "art/a.zip"})
        CHECK(has_text(run({"build", pack.path(), "-o", pack / zip}).err, "part of the pack"));
    REQUIRE(run({"build", pack.path(), "-o", pack / "a.zip"}).status == 0);
    CHECK(run({"build", pack / "a.zip", "-o", pack / "a.zip"}).status == 2);
}

TEST_CASE("a zip holds the bytes that were checked, whatever is saved meanwhile", "[build]") {
    const TemporaryFolder pack(built_pack);
    const LoadedPack loaded(PackFiles::open(pack.path()), {});
    const Contents contents = choose_contents(loaded.pack());
    REQUIRE(loaded.check().count(Severity::Error) == 0);
    write_file(pack / "shaders/final.fsh", "half typed(");
    write_file(pack / "shaders/lang/en_us.lang", "\\uZZZZ");
    const std::string bytes = write_zip(contents.files, pack / "a.zip");
    CHECK(bytes == read_file(pack / "a.zip"));
    CHECK(PackFiles::open(pack / "a.zip").read("shaders/final.fsh") == built_pack.at("final.fsh"));
    CHECK(run({"check", pack / "a.zip"}).status == 0);

    // A check knows a texture only by its size.
    const Contents again = choose_contents(Pack(PackFiles::open(pack.path()), {}));
    write_file(pack / "art/cover.png", "longer now");
    CHECK_THROWS_WITH(write_zip(again.files, pack / "a.zip"),
                      "art/cover.png changed during the build; build again");
}

TEST_CASE("a zip that holds its own presets passes its check, and builds again", "[build]") {
    Files files = built_pack;
    files["/shaderpack.toml"] = "ship = ['shaderpack.toml', 'profiles']";
    const TemporaryFolder pack(files);
    REQUIRE(run({"build", pack.path(), "-o", pack / "a.zip"}).status == 0);
    CHECK(run({"check", pack / "a.zip"}).status == 0);
    REQUIRE(run({"build", pack / "a.zip", "-o", pack / "b.zip"}).status == 0);
    CHECK(read_file(pack / "a.zip") == read_file(pack / "b.zip"));
}

TEST_CASE("a zip that would not load is not written", "[build]") {
    const TemporaryFolder folder;
    const auto source = load(built_pack);
    const auto inspect = [&](const fs::path& zip) { require_loadable(zip, *source); };
    CHECK_THROWS(write_zip(files_in_memory({{"final.fsh", "#include \"gone.glsl\""}}),
                           folder / "a.zip", inspect));
    CHECK(fs::is_empty(folder.path()));
}

}  // namespace
}  // namespace shaderpack::testing
