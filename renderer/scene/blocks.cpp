#include "renderer/scene/blocks.h"

#include <limits>
#include <vector>

#include "compiler/game/name_patterns.h"
#include "compiler/game/registries.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/scene/block_textures.h"
#include "renderer/scene/stand_ins.h"

namespace shaderpack {
namespace {

using enum BlockShape;
using enum BlockLayer;
using Blocks = std::vector<BlockType>;

void add_cubes(Blocks& blocks, std::string_view names, const std::string& tags = {}) {
    for (const std::string_view name : split_words(names)) {
        blocks.push_back({.name = std::string(name), .tags = tags});
    }
}

void add_slab_and_stairs(Blocks& blocks, const std::string& stem, const std::string& texture) {
    blocks.push_back({.name = stem + "_slab", .shape = Slab, .side = texture, .tags = "slabs"});
    blocks.push_back(
        {.name = stem + "_stairs", .shape = Stairs, .side = texture, .tags = "stairs"});
}

void add_wood(Blocks& blocks, const std::string& wood, Tint leaves) {
    add_cubes(blocks, wood + "_planks", "planks");
    add_slab_and_stairs(blocks, wood, wood + "_planks");
    blocks.push_back({.name = wood + "_log",
                      .top = wood + "_log_top",
                      .tags = "logs logs_that_burn " + wood + "_logs"});
    blocks.push_back({.name = wood + "_leaves",
                      .layer = Cutout,
                      .tint = leaves,
                      .states = "distance=1",
                      .tags = "leaves"});
    blocks.push_back({.name = wood + "_fence",
                      .shape = Fence,
                      .side = wood + "_planks",
                      .tags = "fences wooden_fences"});
}

void add_ground(Blocks& blocks) {
    add_cubes(blocks, "stone andesite granite diorite", "base_stone_overworld");
    add_cubes(blocks, "dirt moss_block", "dirt");
    add_cubes(blocks, "sand", "sand");
    add_cubes(blocks,
              "gravel clay cobblestone mossy_cobblestone stone_bricks bricks smooth_stone "
              "polished_andesite polished_deepslate terracotta prismarine obsidian bedrock "
              "netherrack nether_quartz_ore nether_bricks soul_sand end_stone purpur_block "
              "amethyst_block packed_ice tube_coral_block brain_coral_block horn_coral_block");
    for (const std::string mineral : {"coal", "iron", "copper", "gold", "diamond", "emerald"}) {
        add_cubes(blocks, mineral + "_ore", mineral + "_ores");
        add_cubes(blocks, mineral + "_block");
    }
    blocks.push_back({.name = "grass_block",
                      .layer = Solid,
                      .side = "grass_block_side",
                      .top = "grass_block_top",
                      .bottom = "dirt",
                      .overlay = "grass_block_side_overlay",
                      .tint = {Tint::Source::Grass},
                      .tags = "dirt"});
    blocks.push_back({.name = "snow_block", .side = "snow", .tags = "snow"});
    blocks.push_back({.name = "powder_snow", .tags = "snow"});
    blocks.push_back({.name = "deepslate", .tags = "base_stone_overworld"});
    blocks.push_back({.name = "quartz_block", .side = "quartz_block_side"});
    blocks.push_back({.name = "bookshelf", .top = "oak_planks"});
    blocks.push_back({.name = "crimson_nylium", .side = "netherrack", .top = "crimson_nylium"});
    add_slab_and_stairs(blocks, "stone_brick", "stone_bricks");
    add_slab_and_stairs(blocks, "cobblestone", "cobblestone");
    add_slab_and_stairs(blocks, "brick", "bricks");
}

void add_plants(Blocks& blocks) {
    for (const char* name : {"poppy", "dandelion", "cornflower", "oxeye_daisy"}) {
        blocks.push_back({name, Cross, Cutout});
        blocks.back().tags = "flowers small_flowers";
    }
    for (const char* name : {"short_grass", "fern"}) {
        blocks.push_back(
            {.name = name, .shape = Cross, .layer = Cutout, .tint = {Tint::Source::Grass}});
    }
    for (const char* name : {"seagrass", "kelp_plant"}) {
        blocks.push_back({.name = name, .shape = Cross, .layer = Cutout});
    }
    blocks.push_back({"crimson_roots", Cross, Cutout});
    blocks.push_back(
        {.name = "lily_pad", .shape = Pad, .layer = Cutout, .tint = {.color = 0x619961}});
}

void add_lights(Blocks& blocks) {
    add_cubes(blocks, "glowstone sea_lantern shroomlight crying_obsidian beacon");
    blocks.push_back({.name = "redstone_lamp", .side = "redstone_lamp_on", .states = "lit=true"});
    blocks.push_back({"magma_block", Cube, Solid, "magma"});
    blocks.push_back({"torch", Torch, Cutout});
    blocks.push_back({"soul_torch", Torch, Cutout});
    blocks.push_back({"wall_torch", Torch, Cutout, "torch"});
    blocks.push_back({"lantern", Lantern, Cutout});
    blocks.push_back({"fire", Cross, Cutout, "fire_0"});
    blocks.push_back({"lava", BlockShape::Fluid, Solid, "lava_still"});
}

void add_see_through(Blocks& blocks) {
    blocks.push_back({.name = "water",
                      .shape = BlockShape::Fluid,
                      .layer = Translucent,
                      .side = "water_still",
                      .tint = {Tint::Source::Water}});
    blocks.push_back({.name = "ice", .layer = Translucent, .tags = "ice"});
    blocks.push_back({.name = "slime_block", .layer = Translucent});
    blocks.push_back({.name = "glass", .layer = Cutout, .tags = "impermeable"});
    blocks.push_back({.name = "glass_pane", .shape = Pane, .layer = Cutout, .side = "glass"});
}

Blocks make_blocks() {
    Blocks blocks = {{"air", Air}};
    add_ground(blocks);
    add_wood(blocks, "oak", {Tint::Source::Foliage});
    add_wood(blocks, "birch", {.color = 0x80A755});
    add_wood(blocks, "spruce", {.color = 0x619961});
    add_plants(blocks);
    add_lights(blocks);
    add_see_through(blocks);
    for (const Dye& dye : dyes()) {
        const std::string color(dye.name);
        add_cubes(blocks, color + "_wool", "wool");
        add_cubes(blocks, color + "_concrete");
        blocks.push_back(
            {.name = color + "_stained_glass", .layer = Translucent, .tags = "impermeable"});
    }
    for (BlockType& block : blocks) {
        if (block.side.empty()) block.side = block.name;
        if (block.top.empty()) block.top = block.side;
        if (block.bottom.empty()) block.bottom = block.top;
    }
    return blocks;
}

BlockType type_of(std::string_view name) {
    const auto own = std::ranges::find(builtin_blocks(), name, &BlockType::name);
    return own != builtin_blocks().end() ? *own : stand_in_for(name);
}

BlockType find_type(std::string_view name, std::span<const BlockType> custom) {
    const auto material = std::ranges::find(custom, name, &BlockType::name);
    if (material != custom.end()) return *material;
    if (!block_traits(name).empty()) return type_of(names_of_block(name).front());
    if (has_text(name, ":")) return type_of(name);
    Suggestion suggestion(name);
    for (const BlockType& type : builtin_blocks()) suggestion.consider(type.name);
    if (suggestion.best().empty()) suggestion.consider(closest_game_name(Registry::Block, name));
    throw Failure(
        "no block is called `{}`; {}", name,
        suggestion.best().empty() ? "define it under [materials]" : suggestion.question());
}

std::string_view game_name(const BlockType& type) {
    return type.like.empty() ? type.name : type.like;
}

/// The properties that change a block's shape take only the game's values. Others take any.
void check_value(const BlockType& type, std::string_view property, std::string_view value) {
    const BlockStates* states = block_states(game_name(type), std::numeric_limits<Version>::max());
    if (states == nullptr || !is_among(property, "facing axis half type")) return;
    for (const auto& [name, values] : *states) {
        if (name == property && !contains(split(values, ','), value)) {
            std::string words(values);
            std::ranges::replace(words, ',', ' ');
            throw Failure("`{}` must be one of: {}", name, words);
        }
    }
}

void set_properties(BlockState& state, std::string_view list) {
    if (list.empty()) return;
    const bool is_modded = has_text(state.type.name, ":");
    for (const std::string_view item : split(list, ',')) {
        const std::size_t equals = item.find('=');
        const std::string name(trim(item.substr(0, equals)));
        if (equals == std::string_view::npos || !(is_modded || state.properties.contains(name))) {
            throw Failure("`{}` is not a property of {}, whose defaults are [{}]", item,
                          state.type.name, properties_text(default_state(state.type).properties));
        }
        const std::string_view value = trim(item.substr(equals + 1));
        check_value(state.type, name, value);
        state.properties[name] = value;
    }
}

BlockState with_facts(BlockState state) {
    state.facts = block_facts(game_name(state.type), state.properties);
    if (state.type.like.empty()) {
        state.type.emission = state.facts.emission;
    } else {
        state.facts.emission = state.type.emission;
        state.facts.full_bright = false;
    }
    return state;
}

}  // namespace

std::span<const BlockType> builtin_blocks() {
    static const Blocks blocks = make_blocks();
    return blocks;
}

bool is_builtin_block(std::string_view name) {
    return std::ranges::find(builtin_blocks(), name, &BlockType::name) != builtin_blocks().end();
}

std::string BlockState::key() const {
    // A scene's material may have the name of another block.
    return type.name + ' ' + type.like + ' ' + type.side + ' ' + properties_text(properties);
}

std::string_view BlockState::property(std::string_view name) const {
    const auto found = properties.find(name);
    return found == properties.end() ? std::string_view() : found->second;
}

BlockState parse_block_state(std::string_view text, std::span<const BlockType> custom) {
    consume(text, "minecraft:");
    const std::size_t bracket = text.find('[');
    BlockState state = default_state(find_type(text.substr(0, bracket), custom));
    if (bracket != std::string_view::npos) {
        if (!text.ends_with(']')) throw Failure("`{}` lacks its closing `]`", text);
        set_properties(state, text.substr(bracket + 1, text.size() - bracket - 2));
    }
    return with_facts(std::move(state));
}

BlockState default_state(const BlockType& type) {
    BlockState state{type, default_properties(game_name(type))};
    set_properties(state, type.states);
    return state;
}

BlockState saved_block(std::string_view name, BlockProperties properties) {
    consume(name, "minecraft:");
    name = names_of_block(name).front();
    // Those of a block with a like name are only a guess, which is better than none.
    if (properties.empty() || nearest_known_block(name) == name)
        properties.merge(default_properties(name));
    return with_facts({type_of(name), std::move(properties)});
}

std::string properties_text(const BlockProperties& properties) {
    std::string text;
    for (const auto& [name, value] : properties)
        text += (text.empty() ? "" : ",") + name + '=' + value;
    return text;
}

}  // namespace shaderpack
