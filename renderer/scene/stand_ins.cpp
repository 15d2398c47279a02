#include "renderer/scene/stand_ins.h"

#include "compiler/game/name_patterns.h"
#include "compiler/source/text.h"
#include "renderer/scene/block_textures.h"

namespace shaderpack {
namespace {

BlockShape shape_like(std::string_view name, const BlockFacts& facts) {
    using enum BlockShape;
    constexpr ByName<BlockShape> shapes[] = {
        {"bubble_column", Air},
        {"*_stairs", Stairs},
        {"*_slab *campfire daylight_detector *sculk_sensor sculk_shrieker stonecutter *cake", Slab},
        {"*_pane *_bars nether_portal", Pane},
        {"*_fence *_fence_gate *_wall *chain *_rod bamboo chorus_plant", Fence},
        {"*torch", Torch},
        {"lantern soul_lantern *copper_lantern", Lantern},
        {"snow *_carpet *rail *_plate redstone_wire repeater comparator leaf_litter pink_petals "
         "wildflowers frogspawn tripwire",
         Layer},
        {"*door ladder vine glow_lichen sculk_vein resin_clump *_shelf", Sheet},
        {"*_button lever tripwire_hook flower_pot potted_* *candle *_egg cocoa sea_pickle bell "
         "brewing_stand heavy_core",
         Knob},
        {"cobweb soul_fire *_bud amethyst_cluster pointed_dripstone *_spike big_dripleaf", Cross}};
    if (facts.is_invisible) return Air;
    return look_up(shapes, name, facts.is_plant && !facts.fills_cell ? Cross : Cube);
}

std::string_view plant_like(std::string_view name, const BlockFacts& facts) {
    constexpr ByName<std::string_view> plants[] = {
        {"spruce_leaves *azalea_leaves", "spruce_leaves"},
        {"*_leaves vine", "oak_leaves"},
        {"kelp", "kelp_plant"},
        {"*dandelion sunflower torchflower wildflowers", "dandelion"},
        {"*_tulip rose_bush peony wither_rose pink_petals", "poppy"},
        {"blue_orchid allium lilac pitcher_plant", "cornflower"},
        {"azure_bluet lily_of_the_valley *_eyeblossom", "oxeye_daisy"},
        {"crimson_* weeping_* nether_wart *_mushroom", "crimson_roots"}};
    return look_up(plants, name,
                   std::string_view(facts.fluid == Fluid::Water ? "seagrass" : "short_grass"));
}

std::string material_like(std::string_view name) {
    for (const Dye& dye : dyes()) {
        std::string_view rest = name;
        if (!consume(rest, dye.name) || !consume(rest, "_") ||
            is_among(rest, "*sand* nether_* ice"))
            continue;
        constexpr ByName<std::string_view> dyed[] = {{"stained_glass*", "_stained_glass"},
                                                     {"wool* carpet bed *banner", "_wool"}};
        return std::string(dye.name) += look_up(dyed, rest, std::string_view("_concrete"));
    }
    constexpr ByName<std::string_view> materials[] = {
        {"soul_*torch", "soul_torch"},
        {"*torch", "torch"},
        {"soul_lantern *copper_lantern", "lantern"},
        {"soul_fire", "fire"},
        {"*froglight jack_o_lantern end_rod", "glowstone"},
        {"tinted_glass", "black_stained_glass"},
        {"nether_portal", "purple_stained_glass"},
        {"*glass* *_bars *spawner vault cobweb scaffolding", "glass"},
        {"frosted_ice", "ice"},
        {"*_ice", "packed_ice"},
        {"honey_block", "orange_stained_glass"},
        {"*snow*", "snow_block"},
        {"stripped_birch_*", "birch_planks"},
        {"stripped_*", "oak_planks"},
        {"dark_oak_log spruce_wood mangrove_* *_stem *_hyphae", "spruce_log"},
        {"birch_wood pale_oak_log", "birch_log"},
        {"*_log *_wood", "oak_log"},
        {"birch_* pale_oak_* bamboo_* cherry_* hay_block *sponge", "birch_planks"},
        {"spruce_* dark_oak_* barrel *campfire", "spruce_planks"},
        {"*nylium *wart_block", "crimson_nylium"},
        {"oak_* jungle_* acacia_* crimson_* warped_* *_planks *_table *chest *shelf ladder loom "
         "lectern composter bee* note_block jukebox *rail",
         "oak_planks"},
        {"*coal*", "coal_ore"},
        {"*iron_ore", "iron_ore"},
        {"*gold_ore", "gold_ore"},
        {"*copper_ore", "copper_ore"},
        {"*diamond_ore *lapis_ore", "diamond_ore"},
        {"*emerald_ore", "emerald_ore"},
        {"*copper* *lightning_rod *pumpkin red_sand*", "copper_block"},
        {"*iron* *anvil *cauldron hopper *chain", "iron_block"},
        {"*gold* bell", "gold_block"},
        {"*nether_brick*", "nether_bricks"},
        {"*deepslate* *blackstone* *basalt sculk* netherite_block", "deepslate"},
        {"end_stone*", "end_stone"},
        {"*sand*", "sand"},
        {"soul_soil", "soul_sand"},
        {"*dirt* podzol mycelium farmland *mud*", "dirt"},
        {"mossy_*", "mossy_cobblestone"},
        {"*moss* *azalea cactus melon bamboo", "moss_block"},
        {"*prismarine*", "prismarine"},
        {"*quartz* calcite bone_block", "quartz_block"},
        {"purpur* chorus_*", "purpur_block"},
        {"*amethyst*", "amethyst_block"},
        {"*coral*", "brain_coral_block"},
        {"*granite* *dripstone* flower_pot potted_*", "granite"},
        {"*diorite*", "diorite"},
        {"*andesite* *tuff*", "andesite"},
        {"*stone_brick*", "stone_bricks"},
        {"*brick*", "bricks"},
        {"*cobblestone* *furnace dispenser dropper", "cobblestone"}};
    return std::string(look_up(materials, name, std::string_view("stone")));
}

std::string tags_like(std::string_view name) {
    constexpr ByName<std::string_view> tags[] = {
        {"*_leaves", "leaves"},  {"*_log *_wood", "logs logs_that_burn"},
        {"*_planks", "planks"},  {"*_stairs", "stairs"},
        {"*_slab", "slabs"},     {"*_wall", "walls"},
        {"*_fence", "fences"},   {"*_fence_gate", "fence_gates"},
        {"*_door", "doors"},     {"*_trapdoor", "trapdoors"},
        {"*_bed", "beds"},       {"*_sapling", "saplings"},
        {"*rail", "rails"},      {"*candle", "candles"},
        {"*_banner", "banners"}, {"*campfire", "campfires"},
        {"*_button", "buttons"}, {"wheat carrots potatoes beetroots", "crops"}};
    return std::string(look_up(tags, name, std::string_view()));
}

}  // namespace

BlockType stand_in_for(std::string_view name) {
    const BlockFacts facts = block_facts(name, {});
    const std::string_view word = name.substr(name.find(':') + 1);
    const std::string model(facts.is_plant && word != "bamboo"
                                ? std::string(plant_like(word, facts))
                                : material_like(word));
    BlockType type = *std::ranges::find(builtin_blocks(), model, &BlockType::name);
    if (word == "cherry_leaves") type.tint = {.color = 0xFFB8DC};
    type.name = name;
    type.shape = shape_like(word, facts);
    if (!has_text(type.tags, "flowers")) type.tags = tags_like(word);
    type.states.clear();
    return type;
}

}  // namespace shaderpack
