#include "compiler/package/contents.h"

#include "compiler/package/file_kinds.h"
#include "compiler/package/path_patterns.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

/// A pack of one program and some further files.
class PackToShip : public TemporaryFolder {
public:
    PackToShip(const Lines& paths, const std::string& project = "")
        : TemporaryFolder(
              with_vertex_stages({{"final.fsh", plain_fragment}, {"/shaderpack.toml", project}})) {
        for (const std::string& path : paths) write_file(*this / path, "");
    }

    Contents contents() const { return choose_contents(Pack(PackFiles::open(path()), {})); }
    void link(const std::string& name, const std::string& target) const {
        std::filesystem::create_symlink(target, *this / name);
    }
};

TEST_CASE("a link is judged by where it leads", "[build]") {
    const PackToShip pack({".env", ".git/config", "notes/private.txt", "src/lib.glsl",
                           "shaders/secret/a.txt", "shaders/open.txt"},
                          "exclude = ['shaders/secret']");
    pack.link("shaders/env.txt", "../.env");
    pack.link("shaders/g", "../.git");
    pack.link("shaders/n", "../notes");
    pack.link("shaders/s.txt", "secret/a.txt");
    pack.link("shaders/twin.txt", "open.txt");
    pack.link("shaders/lib", "../src");
    pack.link("LICENSE", ".env");
    write_file(pack / "shaders/final.fsh", plain_fragment + "#include \"lib/lib.glsl\"\n");
    const Contents contents = pack.contents();
    CHECK(contents.extras == Lines{"shaders/open.txt", "shaders/twin.txt"});
    CHECK(contents.files.has("shaders/lib/lib.glsl"));
    CHECK(contains(contents.left_out, "shaders/g/config (a link to .git/config, a dotfile)"));

    write_file(pack / "shaders/final.fsh", plain_fragment + "#include \"env.txt\"\n");
    CHECK(pack.contents().diagnostics.at(0).rule == Rule::UnshippableFile);
}

TEST_CASE("what only authors need stays out, unless a loader reads it or `ship` names it",
          "[build]") {
    const PackToShip pack({"shaders/sky.PSD", "shaders/old.zip", "shaders/node_modules/a/b.js",
                           "shaders/node_modules/c.js", "shaders/node_modules/noise.glsl",
                           "shaders/lut.gz", "shaders/lut.gz.mcmeta", "art/cover.kra",
                           "art/cover.png", "art/logo.xcf", "shaders/\xE9.txt"},
                          "ship = ['art', 'art/*.xcf']");
    write_file(pack / "shaders/shaders.properties", "#ifdef X\ntexture.noise = lut.gz\n#endif\n");
    write_file(pack / "shaders/final.fsh",
               plain_fragment + "#include \"node_modules/noise.glsl\"\n");
    const Contents contents = pack.contents();
    CHECK(contents.extras == Lines{"art/cover.png", "art/logo.xcf"});
    for (const char* path :
         {"shaders/lut.gz", "shaders/lut.gz.mcmeta", "shaders/node_modules/noise.glsl"})
        CHECK(contents.files.has(path));
    CHECK(contents.left_out.size() == 5);
    CHECK(contains(contents.left_out, "shaders/node_modules (a folder of dependencies)"));
}

TEST_CASE("a notice is known by its whole name", "[build]") {
    for (const char* name :
         {"LICENSE", "License.txt", "LICENSE-MIT", "LICENSE-APACHE-2.0.txt", "COPYING.LESSER",
          "Credits", "ReadMe.md", "README.zh-CN.md", "README_ru.md", "THIRD_PARTY_NOTICES.md",
          "NOTICE", "licenses/ACES.txt", "LICENSES/MIT.txt"}) {
        INFO(name);
        CHECK(is_notice(name));
    }
    for (const char* name : {"credits-patreon-emails.csv", "credits.csv", "credits.db",
                             "license_key.txt", "license.key", "readme-private.md", "README.psd",
                             "readme.py", "notice-2024.txt", "licensed/a.txt", "docs/README.md"}) {
        INFO(name);
        CHECK_FALSE(is_notice(name));
    }
    const Contents contents =
        PackToShip({"LICENSES/MIT.txt", "credits-emails.csv", "notes.txt"}).contents();
    CHECK(contents.extras == Lines{"LICENSES/MIT.txt"});
    CHECK(contents.left_out.at(0).starts_with("credits-emails.csv"));
}

TEST_CASE("ship and exclude take wildcards", "[build]") {
    const Lines files = {"a.md",          "docs/b.md",       "docs/deep/c.md",        "docs/d.txt",
                         "shaders/e.txt", "shaders/x/f.txt", "shaders/x/\xC3\xA9.csv"};
    const auto extras = [&](const std::string& project) {
        return PackToShip(files, project).contents().extras;
    };
    CHECK(extras("ship = ['*.md']\nexclude = ['*.txt', '?.csv']") == Lines{"a.md"});
    CHECK(extras("ship = ['**/*.md']\nexclude = ['shaders/*.txt', 'shaders/x/**']") ==
          Lines{"a.md", "docs/b.md", "docs/deep/c.md"});
    CHECK(extras("ship = ['d*/*']\nexclude = ['de*', 'shaders/?', 'shaders/e.*']") ==
          Lines{"docs/b.md", "docs/d.txt"});
    CHECK_THROWS_WITH(extras("ship = ['*.pdf']"),
                      "shaderpack.toml: `*.pdf` is listed in `ship` but does not exist");
}

TEST_CASE("an exclude that misses a file by letter case stops the build", "[build]") {
    const Lines files = {"shaders/Drafts/a.TXT", "shaders/b.txt"};
    CHECK_THROWS(PackToShip(files, "exclude = ['shaders/drafts']").contents());
    CHECK_THROWS_WITH(PackToShip(files, "exclude = ['*.txt']").contents(),
                      "shaderpack.toml: `*.txt` in `exclude` misses shaders/Drafts/a.TXT by letter "
                      "case; add that spelling");
    CHECK(PackToShip(files, "exclude = ['*.txt', '*.TXT']").contents().extras.empty());
}

TEST_CASE("a texture beside the shaders folder is found and shipped", "[build]") {
    const PackToShip pack({"art/noise.png", "art/noise.png.mcmeta", "art/draft.png"});
    write_file(pack / "shaders/shaders.properties", "texture.noise=/../art/noise.png\r\n");
    CHECK(run({"check", pack.path(), "--deny-warnings"}).status == 0);
    const Contents contents = pack.contents();
    CHECK(contents.files.below("art") ==
          std::vector<std::string_view>{"art/noise.png", "art/noise.png.mcmeta"});

    write_file(pack / "shaders/shaders.properties", "texture.noise=../art/gone.png\n");
    CHECK(has_text(run({"check", pack.path()}).out, "missing-texture"));
    CHECK(pack.contents().files.below("art").empty());
}

TEST_CASE("build names every file that it ships and no loader reads", "[build]") {
    Lines files = {"shaders/lang/en_us.lang"};
    for (int i = 0; i < 30; ++i) files.push_back("shaders/note" + std::to_string(i) + ".txt");
    const PackToShip pack(files);
    const std::string said = run({"build", pack.path(), "-o", pack / "a.zip", "--no-spirv"}).err;
    for (const std::string& file : files) CHECK(has_text(said, file) == file.ends_with(".txt"));
}

}  // namespace
}  // namespace shaderpack::testing
