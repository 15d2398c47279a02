#include "renderer/pipeline/pack_ids.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// The numbers of Minecraft 1.12, which Iris gives a pack that has no block.properties.
int legacy_id(const BlockType& type) {
    constexpr std::pair<std::string_view, int> endings[] = {
        {"_leaves", 18},    {"_wool", 35},           {"_stained_glass", 95},
        {"grass_block", 2}, {"cobblestone", 4},      {"water", 9},
        {"lava", 11},       {"seagrass", 31},        {"dandelion", 37},
        {"poppy", 37},      {"cornflower", 37},      {"oxeye_daisy", 37},
        {"gold_block", 41}, {"iron_block", 42},      {"diamond_block", 57},
        {"glowstone", 89},  {"emerald_block", -123}, {"redstone_lamp", 124},
        {"lily_pad", 111}};
    constexpr std::pair<std::string_view, int> names[] = {
        {"stone", 1}, {"granite", 1}, {"diorite", 1}, {"andesite", 1},
        {"sand", 12}, {"torch", 50},  {"fire", 51},   {"ice", 79}};
    for (const auto& [ending, id] : endings) {
        if (type.name.ends_with(ending)) return id;
    }
    for (const auto& [name, id] : names) {
        if (type.name == name) return id;
    }
    return -1;
}

}  // namespace

PackIds::PackIds(const Configuration& configuration, Diagnostics& diagnostics)
    : blocks_(IdMap::Kind::Block, *configuration.pack, configuration.settings, diagnostics),
      items_(IdMap::Kind::Item, *configuration.pack, configuration.settings, diagnostics),
      entities_(IdMap::Kind::Entity, *configuration.pack, configuration.settings, diagnostics),
      has_block_map_(configuration.pack->properties_file("block.properties") != nullptr) {}

int PackIds::block(const BlockState& state) const {
    if (!has_block_map_) return legacy_id(state.type);
    const BlockStates states(state.properties.begin(), state.properties.end());
    return blocks_.find(state.type.name, states, split_words(state.type.tags)).value_or(-1);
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

BlockLayer PackIds::layer(const BlockState& state) const {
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
            if (name == state.type.name) return layer;
        }
    }
    return state.type.layer;
}

}  // namespace shaderpack
