#include "renderer/scene/blocks.h"

#include <vector>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/scene/block_textures.h"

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
    blocks.push_back({.name = stem + "_slab",
                      .shape = Slab,
                      .side = texture,
                      .states = "type=bottom,waterlogged=false",
                      .tags = "slabs"});
    blocks.push_back({.name = stem + "_stairs",
                      .shape = Stairs,
                      .side = texture,
                      .states = "facing=north,half=bottom,shape=straight,waterlogged=false",
                      .tags = "stairs"});
}

void add_wood(Blocks& blocks, const std::string& wood, BlockTint leaves) {
    add_cubes(blocks, wood + "_planks", "planks");
    add_slab_and_stairs(blocks, wood, wood + "_planks");
    blocks.push_back({.name = wood + "_log",
                      .top = wood + "_log_top",
                      .states = "axis=y",
                      .tags = "logs logs_that_burn " + wood + "_logs"});
    blocks.push_back({.name = wood + "_leaves",
                      .layer = Cutout,
                      .tint = leaves,
                      .states = "distance=1,persistent=false,waterlogged=false",
                      .tags = "leaves"});
    blocks.push_back({.name = wood + "_fence",
                      .shape = Fence,
                      .side = wood + "_planks",
                      .states = "north=false,east=false,south=false,west=false,waterlogged=false",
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
                      .tint = BlockTint::Grass,
                      .states = "snowy=false",
                      .tags = "dirt"});
    blocks.push_back({.name = "snow_block", .side = "snow", .tags = "snow"});
    blocks.push_back({.name = "powder_snow", .tags = "snow"});
    blocks.push_back({.name = "deepslate", .states = "axis=y", .tags = "base_stone_overworld"});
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
        blocks.push_back({.name = name, .shape = Cross, .layer = Cutout, .tint = BlockTint::Grass});
    }
    for (const char* name : {"seagrass", "kelp_plant"}) {
        blocks.push_back({.name = name, .shape = Cross, .layer = Cutout, .in_water = true});
    }
    blocks.push_back({"crimson_roots", Cross, Cutout});
    blocks.push_back(
        {.name = "lily_pad", .shape = Pad, .layer = Cutout, .tint = BlockTint::Spruce});
}

void add_lights(Blocks& blocks) {
    const auto add = [&](BlockType type, int emission, const char* states = "") {
        type.emission = emission;
        type.states = states;
        blocks.push_back(std::move(type));
    };
    for (const char* name : {"glowstone", "sea_lantern", "shroomlight"}) add({name}, 15);
    add({"redstone_lamp", Cube, Solid, "redstone_lamp_on"}, 15, "lit=true");
    add({"magma_block", Cube, Solid, "magma"}, 3);
    add({"crying_obsidian"}, 10);
    add({"beacon"}, 15);
    add({"torch", Torch, Cutout}, 14);
    add({"soul_torch", Torch, Cutout}, 10);
    add({"wall_torch", Torch, Cutout, "torch"}, 14, "facing=north");
    add({"lantern", Lantern, Cutout}, 15, "hanging=false,waterlogged=false");
    add({"fire", Cross, Cutout, "fire_0"}, 15, "age=0");
    add({"lava", Fluid, Solid, "lava_still"}, 15, "level=0");
}

void add_see_through(Blocks& blocks) {
    blocks.push_back({.name = "water",
                      .shape = Fluid,
                      .layer = Translucent,
                      .side = "water_still",
                      .tint = BlockTint::Water,
                      .states = "level=0"});
    blocks.push_back({.name = "ice", .layer = Translucent, .tags = "ice"});
    blocks.push_back({.name = "slime_block", .layer = Translucent});
    blocks.push_back({.name = "glass", .layer = Cutout, .tags = "impermeable"});
    blocks.push_back({.name = "glass_pane",
                      .shape = Pane,
                      .layer = Cutout,
                      .side = "glass",
                      .states = "north=false,east=false,south=false,west=false,waterlogged=false"});
}

Blocks make_blocks() {
    Blocks blocks = {{"air", Air}};
    add_ground(blocks);
    add_wood(blocks, "oak", BlockTint::Foliage);
    add_wood(blocks, "birch", BlockTint::Birch);
    add_wood(blocks, "spruce", BlockTint::Spruce);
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

const BlockType& find_type(std::string_view name, std::span<const BlockType> custom) {
    Suggestion suggestion(name);
    for (const auto types : {custom, builtin_blocks()}) {
        const auto type = std::ranges::find(types, name, &BlockType::name);
        if (type != types.end()) return *type;
    }
    for (const BlockType& type : builtin_blocks()) suggestion.consider(type.name);
    throw Failure(
        "no block is called `{}`; {}", name,
        suggestion.best().empty() ? "define it under [materials]" : suggestion.question());
}

/// The values of the properties that change a block's shape. Others take any value.
std::string_view known_values(std::string_view property) {
    if (property == "facing") return "north south west east";
    if (property == "axis") return "x y z";
    if (property == "half" || property == "type") return "bottom top";
    return {};
}

void set_properties(BlockState& state, std::string_view list, bool may_add) {
    if (list.empty()) return;
    for (const std::string_view item : split(list, ',')) {
        const std::size_t equals = item.find('=');
        const std::string name(trim(item.substr(0, equals)));
        if (equals == std::string_view::npos || !(may_add || state.properties.contains(name))) {
            throw Failure("`{}` is not a property of {}, whose defaults are [{}]", item,
                          state.type.name, state.type.states);
        }
        const std::string_view value = trim(item.substr(equals + 1));
        const std::string_view values = known_values(name);
        if (!values.empty() && !contains(split_words(values), value)) {
            throw Failure("`{}` must be one of: {}", name, values);
        }
        state.properties[name] = value;
    }
}

}  // namespace

std::span<const BlockType> builtin_blocks() {
    static const Blocks blocks = make_blocks();
    return blocks;
}

std::string_view BlockState::property(std::string_view name) const {
    const auto found = properties.find(name);
    return found == properties.end() ? std::string_view() : found->second;
}

BlockState parse_block_state(std::string_view text, std::span<const BlockType> custom) {
    consume(text, "minecraft:");
    const std::size_t bracket = text.find('[');
    BlockState state{find_type(text.substr(0, bracket), custom)};
    set_properties(state, state.type.states, true);
    if (bracket != std::string_view::npos) {
        if (!text.ends_with(']')) throw Failure("`{}` lacks its closing `]`", text);
        set_properties(state, text.substr(bracket + 1, text.size() - bracket - 2), false);
    }
    return state;
}

}  // namespace shaderpack
