#include "compiler/game/registries.h"

#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("the renames agree with the derived tables", "[game]") {
    const Registry kind = GENERATE(Registry::Block, Registry::Item, Registry::Entity);
    const Version minecraft = parse_version(GENERATE("1.13", "1.16.5", "1.20.1", "1.21.1", "26.1"));
    const std::vector<Rename> renames = renames_for(kind, minecraft);
    REQUIRE_FALSE(renames.empty());
    for (const Rename& rename : renames) {
        INFO(rename.absent << " " << rename.present << " " << minecraft);
        CHECK(is_game_name(kind, rename.absent));
        CHECK(is_game_name(kind, rename.present));
        if (kind != Registry::Block) continue;
        CHECK(block_states(rename.absent, minecraft) == nullptr);
        // The chain itself came only with 1.16.
        if (rename.version <= minecraft) CHECK(block_states(rename.present, minecraft) != nullptr);
    }
}

}  // namespace
}  // namespace shaderpack::testing
