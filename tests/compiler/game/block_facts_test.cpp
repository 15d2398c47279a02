#include "compiler/game/block_facts.h"

#include "compiler/game/name_patterns.h"
#include "compiler/game/registries.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a block's light depends on its state", "[blocks]") {
    const auto light = [](std::string_view block, const BlockProperties& properties = {}) {
        return +block_facts(block, properties).emission;
    };
    CHECK(light("furnace") == 0);
    CHECK(light("furnace", {{"lit", "true"}}) == 13);
    CHECK(light("redstone_lamp", {{"lit", "true"}}) == 15);
    CHECK(light("redstone_wall_torch") == 7);
    CHECK(light("deepslate_redstone_ore", {{"lit", "true"}}) == 9);
    CHECK(light("campfire", {{"lit", "false"}}) == 0);
    CHECK(light("red_candle", {{"lit", "true"}, {"candles", "3"}}) == 9);
    CHECK(light("waxed_weathered_copper_bulb", {{"lit", "true"}}) == 8);
    CHECK(light("cave_vines", {{"berries", "true"}}) == 14);
    CHECK(light("sea_pickle", {{"pickles", "4"}}) == 15);
    CHECK(light("sea_pickle", {{"waterlogged", "false"}}) == 0);
    CHECK(light("respawn_anchor", {{"charges", "2"}}) == 7);
    CHECK(light("light", {{"level", "4"}}) == 4);
}

TEST_CASE("what stops light depends on a block's state", "[blocks]") {
    const auto opacity = [](std::string_view block, const BlockProperties& properties = {}) {
        return +block_facts(block, properties).opacity;
    };
    CHECK(opacity("oak_slab") == 0);
    CHECK(opacity("oak_slab", {{"type", "double"}}) == 15);
    CHECK(opacity("oak_fence", {{"waterlogged", "true"}}) == 1);
    CHECK(opacity("tube_coral", {{"waterlogged", "false"}}) == 0);
    CHECK(opacity("snow", {{"layers", "8"}}) == 15);
    CHECK(opacity("tinted_glass") == 15);
    CHECK_FALSE(block_facts("tinted_glass", {}).opaque);

    // The top of stairs that rise to the north, by quarters from the north-west.
    const auto top = [](const char* shape) {
        return +block_facts("oak_stairs", {{"shape", shape}}).covers[1];
    };
    CHECK(top("straight") == 0b0011);
    CHECK(top("outer_left") == 0b0001);
    CHECK(top("inner_right") == 0b1011);
}

TEST_CASE("a block that the game lacks is taken for one with a like name", "[blocks]") {
    CHECK(default_properties("oak_stairs").at("half") == "bottom");
    CHECK(default_properties("mod:teak_stairs") == default_properties("oak_stairs"));
    CHECK(nearest_known_block("teak_wall_sign") == "oak_wall_sign");
    CHECK(block_facts("mod:teak_leaves", {}).opacity == 1);
    CHECK_FALSE(block_facts("mod:cog", {}).is_known);
    CHECK(names_of_block("grass") == std::vector<std::string_view>{"short_grass", "grass"});
}

TEST_CASE("a name's pattern may be open at either end", "[blocks]") {
    CHECK(is_among("oak_door", "stone *_door"));
    CHECK(is_among("oak_door", "oak_*"));
    CHECK(is_among("oak_door", "*k_d*"));
    CHECK_FALSE(is_among("oak_door", "oak door *_doo"));
}

}  // namespace
}  // namespace shaderpack::testing
