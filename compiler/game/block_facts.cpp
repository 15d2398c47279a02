#include "compiler/game/block_facts.h"

#include "compiler/game/name_patterns.h"
#include "compiler/game/registries.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::string_view invisible_blocks =
    "air cave_air void_air barrier light structure_void moving_piston";
constexpr std::string_view clear_cubes = "glass *_glass *copper_grate";
constexpr std::string_view sinking_plants = "grass short_grass fern *_dry_grass small_dripleaf";
constexpr std::string_view swaying_plants =
    "mangrove_propagule tall_seagrass dandelion golden_dandelion torchflower poppy blue_orchid "
    "allium azure_bluet *_tulip oxeye_daisy cornflower wither_rose lily_of_the_valley sunflower "
    "lilac rose_bush peony tall_grass large_fern pitcher_plant bamboo bamboo_sapling warped_roots "
    "crimson_roots nether_sprouts hanging_roots *_eyeblossom";
/// The blocks without collision that do not grow.
constexpr std::string_view fittings =
    "*rail *torch *fire *_sign *_banner *_button *_plate lever redstone_wire tripwire* *_portal "
    "end_gateway water lava bubble_column cobweb *snow frogspawn resin_clump sculk_vein";

/// A state of one of the game's own blocks.
struct KnownState {
    std::string_view name;
    BlockProperties properties;

    bool is(std::string_view patterns) const { return is_among(name, patterns); }
    std::string_view operator[](std::string_view property) const {
        const auto found = properties.find(property);
        return found == properties.end() ? std::string_view() : found->second;
    }
    bool has(std::string_view property) const { return (*this)[property] == "true"; }
    int number(std::string_view property) const {
        return static_cast<int>(
            std::clamp<std::int64_t>(parse_integer((*this)[property]).value_or(0), 0, 15));
    }
};

int emission_of(const KnownState& state, int by_default) {
    constexpr ByName<int> when_lit[] = {
        {"*furnace smoker", 13},       {"*redstone_ore", 9},        {"redstone_*", 7},
        {"soul_campfire", 10},         {"*candle_cake", 3},         {"*exposed_copper_bulb", 12},
        {"*weathered_copper_bulb", 8}, {"*oxidized_copper_bulb", 4}};
    if (!state["lit"].empty()) {
        if (!state.has("lit")) return 0;
        if (state.is("*candle")) return 3 * state.number("candles");
        return state.is("redstone_lamp") ? 15 : look_up(when_lit, state.name, 15);
    }
    if (state.has("berries")) return 14;
    if (state.is("light")) return state.number("level");
    if (state.is("glow_lichen")) return 7;
    if (state.is("respawn_anchor")) return state.number("charges") * 15 / 4;
    if (state.is("sea_pickle"))
        return state.has("waterlogged") ? 3 + 3 * state.number("pickles") : 0;
    if (state.is("vault")) return state["vault_state"] == "inactive" ? 6 : 12;
    constexpr ByName<int> of_spawner[] = {{"waiting_for_players", 4}, {"active *reward*", 8}};
    return look_up(of_spawner, state["trial_spawner_state"], by_default);
}

/// The index of a face, which is even for the lower side of its axis.
int face_index(std::string_view name) {
    constexpr std::string_view names[] = {"down", "up", "north", "south", "west", "east"};
    return static_cast<int>(std::ranges::find(names, name) - names) % 6;
}

/// `is_filled(x, y, z)` says which eighths of the block are there, by their halves.
template <typename Filled>
std::array<std::uint8_t, 6> covers_of_eighths(Filled is_filled) {
    std::array<std::uint8_t, 6> covers{};
    for (int eighth = 0; eighth < 8; ++eighth) {
        const int x = eighth & 1, y = eighth >> 1 & 1, z = eighth >> 2;
        if (!is_filled(x, y, z)) continue;
        covers[y] |= 1U << (x + 2 * z);
        covers[2 + z] |= 1U << (x + 2 * y);
        covers[4 + x] |= 1U << (y + 2 * z);
    }
    return covers;
}

bool is_under_step(const KnownState& state, int x, int z) {
    const int facing = face_index(state["facing"]);
    const bool is_behind = (facing >= 4 ? x : z) == (facing & 1);
    const bool is_left = facing >= 4 ? z != (facing & 1) : x == (facing & 1);
    const std::string_view shape = state["shape"];
    const bool is_at_corner = is_left == shape.ends_with("left");
    if (shape.starts_with("inner")) return is_behind || is_at_corner;
    return is_behind && (is_at_corner || !shape.starts_with("outer"));
}

std::array<std::uint8_t, 6> covers_of(const KnownState& state) {
    const int base = state["half"] == "top" || state["type"] == "top" ? 1 : 0;
    if (state.is("*_stairs")) {
        return covers_of_eighths(
            [&](int x, int y, int z) { return y == base || is_under_step(state, x, z); });
    }
    if (state.is("*_slab farmland dirt_path enchanting_table end_portal_frame stonecutter "
                 "*sculk_sensor sculk_shrieker") ||
        (state.is("snow") && state.number("layers") >= 4))
        return covers_of_eighths([&](int, int y, int) { return y == base; });
    std::array<std::uint8_t, 6> covers{};
    if (state.is("snow daylight_detector lectern")) covers[0] = 15;
    if (state.is("piston_head")) covers[face_index(state["facing"])] = 15;
    if (state.is("*_shelf") || state.has("extended")) covers[face_index(state["facing"]) ^ 1] = 15;
    return covers;
}

std::uint32_t packed_color(float red, float green, float blue) {
    const auto byte = [](float part) {
        return static_cast<std::uint32_t>(std::max(part, 0.0F) * 255);
    };
    return byte(red) << 16U | byte(green) << 8U | byte(blue);
}

Tint tint_of(const KnownState& state) {
    using enum Tint::Source;
    if (state.is("redstone_wire")) {
        const float power = static_cast<float>(state.number("power")) / 15;
        return {Fixed, packed_color(power * 0.6F + (power > 0 ? 0.4F : 0.3F),
                                    power * power * 0.7F - 0.5F, power * power * 0.6F - 0.7F)};
    }
    if (state.is("melon_stem pumpkin_stem")) {
        const auto age = static_cast<std::uint32_t>(state.number("age") & 7);
        return {Fixed, age * 32 << 16U | (255 - age * 8) << 8U | age * 4};
    }
    constexpr ByName<Tint> tints[] = {
        {"grass_block grass short_grass tall_grass *fern bush sugar_cane pink_petals wildflowers",
         {Grass}},
        {"oak_leaves jungle_leaves acacia_leaves dark_oak_leaves mangrove_leaves vine", {Foliage}},
        {"leaf_litter", {DryFoliage}},
        {"water water_cauldron", {Water}},
        {"spruce_leaves", {Fixed, 0x619961}},
        {"birch_leaves", {Fixed, 0x80A755}},
        {"lily_pad", {Fixed, 0x208030}},
        {"attached_*", {Fixed, 0xE0C71C}}};
    return look_up(tints, state.name, Tint());
}

void add_fluid_facts(BlockFacts& facts, const KnownState& state) {
    if (state.is("water lava")) facts.fluid_level = state.number("level");
    if (state.is("lava")) facts.fluid = Fluid::Lava;
    if (state.has("waterlogged") || state.is("water bubble_column kelp kelp_plant *seagrass"))
        facts.fluid = Fluid::Water;
}

}  // namespace

std::string_view nearest_known_block(std::string_view block) {
    if (!block_traits(block).empty()) return block;
    // Each stands for the names that end as it does after its first word.
    for (const std::string_view model : split_words(
             "oak_wall_hanging_sign oak_hanging_sign oak_wall_sign oak_sign oak_stairs oak_slab "
             "oak_fence oak_fence_gate oak_door oak_trapdoor oak_leaves oak_log oak_wood "
             "oak_planks "
             "oak_sapling oak_button oak_pressure_plate oak_shelf cobblestone_wall white_carpet "
             "glass_pane white_bed iron_bars iron_chain dead_bush short_grass red_mushroom")) {
        if (block.ends_with(model.substr(model.find('_'))))
            return block.starts_with("potted_") ? "flower_pot" : model;
    }
    constexpr ByName<std::string_view> others[] = {
        {"*_glass", "glass"}, {"*_shrub", "dead_bush"}, {"*_spike", "pointed_dripstone"}};
    return look_up(others, block, std::string_view("stone"));
}

BlockProperties default_properties(std::string_view block) {
    BlockProperties properties;
    for (const std::string_view word : block_traits(nearest_known_block(block))) {
        if (const std::size_t equals = word.find('='); equals != std::string_view::npos)
            properties.emplace(word.substr(0, equals), word.substr(equals + 1));
    }
    return properties;
}

BlockFacts block_facts(std::string_view block, const BlockProperties& properties) {
    KnownState state{nearest_known_block(block), default_properties(block)};
    // The table is of the default state, whose opacity may be that of its water.
    const bool dims_when_dry = !state.has("waterlogged") && !state.is("sculk_vein resin_clump");
    for (const auto& [name, value] : properties) state.properties[name] = value;
    const std::vector<std::string_view> row = block_traits(state.name);
    const std::string_view collision = row[0];
    const auto opacity = static_cast<std::uint8_t>(*parse_integer(row[2]));

    BlockFacts facts{.is_known = state.name == block, .is_invisible = state.is(invisible_blocks)};
    facts.can_hide = row[1] == "hides";
    facts.fills_cell = (collision == "full" && !state.has("extended")) || state["type"] == "double";
    facts.opaque =
        facts.can_hide && (facts.fills_cell || state["layers"] == "8" || state.is("soul_sand mud"));
    facts.is_plant = !facts.is_invisible && ((collision == "none" && !state.is(fittings)) ||
                                             state.is("*_leaves lily_pad bamboo big_dripleaf"));
    facts.hides_kin = state.is(clear_cubes) ||
                      state.is("ice frosted_ice slime_block honey_block powder_snow *_pane *_bars");
    facts.is_solid = collision == "none"
                         ? state.is("*_sign *_banner *_plate")
                         : !state.is(
                               "*_carpet lily_pad ladder *candle flower_pot potted_* repeater "
                               "comparator scaffolding end_rod *_skull *_head sea_pickle cocoa");
    facts.translucent = state.is(
        "*stained_glass* tinted_glass ice frosted_ice slime_block "
        "honey_block nether_portal tripwire water bubble_column");
    facts.full_bright = state.is("magma_block") || state["sculk_sensor_phase"] == "active";
    add_fluid_facts(facts, state);

    facts.emission = std::min(emission_of(state, static_cast<int>(*parse_integer(row[3]))), 15);
    facts.shades =
        (facts.opaque || facts.fills_cell) && !facts.is_invisible && !state.is(clear_cubes);
    if (facts.opaque) {
        facts.opacity = 15;
    } else {
        if (dims_when_dry && !state.has("extended")) facts.opacity = opacity;
        if (facts.fluid != Fluid::None && !state.is(clear_cubes)) facts.opacity = 1;
        facts.covers = covers_of(state);
    }

    if (!facts.is_known) return facts;
    facts.tint = tint_of(state);
    if (state.is(sinking_plants)) facts.sink = state.is("small_dripleaf") ? 0.1F : 0.2F;
    if (facts.sink > 0 || (state.is(swaying_plants) && !state.is("potted_*"))) facts.sway = 0.25F;
    if (state.is("pointed_dripstone")) facts.sway = 0.125F;
    return facts;
}

}  // namespace shaderpack
