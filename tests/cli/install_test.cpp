#include "compiler/source/disk.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("installing replaces only a zip that it wrote", "[cli][daily]") {
    const TemporaryFolder pack(with_vertex_stages({{"final.fsh", plain_fragment}}));
    const TemporaryFolder game;
    const auto install = [&] {
        return run({"build", pack.path(), "-o", pack / "a.zip", "--install-to", game.path()})
            .status;
    };
    SECTION("its own") {
        REQUIRE(install() == 0);
        const std::string first = read_file(game / "a.zip");
        write_file(pack / "README.md", "new");
        CHECK(install() == 0);
        CHECK(read_file(game / "a.zip") != first);
        CHECK(read_file(game / "a.zip") == read_file(pack / "a.zip"));
    }
    SECTION("a stranger's, even where its own once was") {
        if (GENERATE(false, true)) REQUIRE(install() == 0);
        write_file(game / "a.zip", "theirs");
        CHECK(install() == 2);
        CHECK(read_file(game / "a.zip") == "theirs");
    }
    SECTION("a stranger's that is also the output") {
        write_file(game / "a.zip", "theirs");
        CHECK(
            run({"build", pack.path(), "-o", game / "a.zip", "--install-to", game.path()}).status ==
            2);
        CHECK(read_file(game / "a.zip") == "theirs");
    }
    SECTION("nothing for a pack with errors") {
        write_file(pack / "shaders/final.fsh", "#version 330\nvoid main() {");
        CHECK(install() == 1);
        CHECK(std::filesystem::is_empty(game.path()));
    }
}

}  // namespace
}  // namespace shaderpack::testing
