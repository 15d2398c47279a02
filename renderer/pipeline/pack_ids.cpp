#include "renderer/pipeline/pack_ids.h"

#include "compiler/game/name_patterns.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// The numbers of Minecraft 1.12, which Iris gives a pack that has no block.properties.
int legacy_id(std::string_view block) {
    constexpr ByName<int> ids[] = {
        {"*:* potted_*", -1},
        {"stone granite diorite andesite", 1},
        {"grass_block", 2},
        {"cobblestone", 4},
        {"water", 9},
        {"lava", 11},
        {"sand", 12},
        {"oak_leaves birch_leaves jungle_leaves spruce_leaves acacia_leaves dark_oak_leaves", 18},
        {"sandstone", 24},
        {"grass seagrass sweet_berry_bush", 31},
        {"*_wool", 35},
        {"dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower "
         "lily_of_the_valley wither_rose",
         37},
        {"gold_block", 41},
        {"iron_block", 42},
        {"torch", 50},
        {"fire", 51},
        {"diamond_block", 57},
        {"wheat carrots potatoes", 59},
        {"ice", 79},
        {"glowstone", 89},
        {"*_stained_glass", 95},
        {"lily_pad", 111},
        {"emerald_block", -123},
        {"redstone_lamp", 124},
        {"*_stained_glass_pane", 160},
        {"sunflower lilac tall_grass large_fern rose_bush peony tall_seagrass", 175}};
    return look_up(ids, block, -1);
}

}  // namespace

PackIds::PackIds(const Configuration& configuration, const Assets& assets, Diagnostics& diagnostics)
    : blocks_(IdMap::Kind::Block, *configuration.pack, configuration.settings, diagnostics),
      items_(IdMap::Kind::Item, *configuration.pack, configuration.settings, diagnostics),
      entities_(IdMap::Kind::Entity, *configuration.pack, configuration.settings, diagnostics),
      has_block_map_(configuration.pack->properties_file("block.properties") != nullptr),
      minecraft_(configuration.pack->environment.target.minecraft) {
    for (const IdEntry& entry : blocks_.entries) {
        if (!entry.is_tag) continue;
        const std::string tag = short_name(fmt::format("{}:{}", entry.space, entry.name));
        if (!tags_.contains(tag) && is_resource_name(tag)) tags_[tag] = blocks_in_tag(assets, tag);
    }
}

std::string_view PackIds::name_in_game(const BlockState& state) const {
    const std::vector<std::string_view> names = names_of_block(state.type.name);
    if (names.size() == 1 || !state.type.like.empty()) return state.type.name;
    const auto known = std::ranges::find_if(
        names, [&](std::string_view name) { return block_states(name, minecraft_) != nullptr; });
    return known == names.end() ? names.front() : *known;
}

int PackIds::block(const BlockState& state) const {
    if (!has_block_map_) return legacy_id(name_in_game(state));
    const BlockStates states(state.properties.begin(), state.properties.end());
    // Our own few tags count where the assets lack one, and on a scene's materials.
    std::vector<std::string_view> tags = split_words(state.type.tags);
    const std::vector<std::string_view> names = names_of_block(state.type.name);
    for (const auto& [tag, members] : tags_) {
        if (members.empty() || !state.type.like.empty()) continue;
        std::erase(tags, tag);
        for (const std::string_view name : names) {
            if (members.contains(std::string(name))) tags.emplace_back(tag);
        }
    }
    return blocks_.find(name_in_game(state), states, tags).value_or(-1);
}

ivec3 PackIds::of(const Batch& batch) const {
    ivec3 ids(0);
    if (!batch.entity.empty()) ids.x = entities_.find(batch.entity).value_or(-1);
    if (batch.item.empty()) {
        if (batch.block) ids.y = block(*batch.block);
    } else if (batch.block) {
        // Iris numbers the item of a block by block.properties, and marks it with a 1.
        ids.y = 1;
        ids.z = std::max(block(*batch.block), 0);
    }
    return ids;
}

std::optional<BlockLayer> PackIds::layer(const BlockState& state) const {
    constexpr std::pair<std::string_view, BlockLayer> keys[] = {
        {"layer.solid", BlockLayer::Solid},
        {"layer.cutout", BlockLayer::Cutout},
        {"layer.cutout_mipped", BlockLayer::Cutout},
        {"layer.translucent", BlockLayer::Translucent}};
    for (const auto& [key, layer] : keys) {
        const Property* entry = blocks_.properties.find(key);
        if (entry == nullptr) continue;
        for (std::string_view name : split_words(entry->value.text())) {
            consume(name, "minecraft:");
            if (name == name_in_game(state)) return layer;
        }
    }
    return std::nullopt;
}

}  // namespace shaderpack
