#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("the starter pack checks clean, passes its tests and builds", "[cli][daily]") {
    const TemporaryFolder parent;
    const std::string pack = parent / "My Pack";
    REQUIRE(run({"init", pack}).status == 0);
    CHECK(std::filesystem::exists(pack + "/.github/workflows/check.yml"));
    const ToolRun checked = run({"check", pack, "--sweep=pairs", "--target", "all"});
    CHECK(has_text(checked.out, "\n0 errors, 0 warnings in"));
    CHECK(has_text(checked.out, "3 profiles"));
    CHECK(has_text(run({"test", pack, "--software"}).out, "4 passed, 0 failed"));
    REQUIRE(run({"build", pack, "-o", parent / "pack.zip"}).status == 0);
    CHECK_FALSE(PackFiles::open(parent / "pack.zip").has("README.md"));
}

TEST_CASE("init writes nothing where anything is in its way", "[cli][daily]") {
    const std::string mine = GENERATE("README.md", "shaders/composite.fsh", "tests");
    const TemporaryFolder folder;
    write_file(folder / mine, "mine");
    const ToolRun refused = run({"init", folder.path()});
    CHECK(refused.status == 2);
    CHECK(has_text(refused.err, "already has " + mine.substr(0, mine.find('/'))));
    CHECK(read_file(folder / mine) == "mine");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

}  // namespace
}  // namespace shaderpack::testing
