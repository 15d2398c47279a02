#include "renderer/unmapped_blocks.h"

#include "compiler/source/text.h"
#include "renderer/pipeline/pack_ids.h"
#include "renderer/scene/build_world.h"
#include "renderer/scene/save_stream.h"
#include "renderer/world/census.h"

namespace shaderpack {
namespace {

constexpr int survey_distance = 16;

bool glows(const BlockState& state, const BlockLook& /*look*/) {
    return state.facts.emission > 0;
}

bool is_translucent(const BlockState& state, const BlockLook& look) {
    return state.facts.translucent ||
           std::ranges::any_of(look.first_quads(), [](const ModelQuad& quad) {
               return quad.layer == BlockLayer::Translucent;
           });
}

/// A mod's block counts if it is drawn as the game's flowers are.
bool is_plant(const BlockState& state, const BlockLook& look) {
    const std::vector<ModelQuad> quads = look.first_quads();
    return state.facts.is_plant ||
           (!state.facts.is_known && !quads.empty() &&
            std::ranges::all_of(quads, [](const ModelQuad& quad) {
                return quad.layer == BlockLayer::Cutout && !quad.is_smooth && !quad.hidden_by;
            }));
}

/// Most common first.
std::string ranked(const std::map<std::string, std::size_t>& counts) {
    std::vector<std::pair<std::string, std::size_t>> order(counts.begin(), counts.end());
    std::ranges::stable_sort(order, std::greater(), [](const auto& block) { return block.second; });
    std::vector<std::string> items;
    items.reserve(order.size());
    for (const auto& [name, count] : order)
        items.push_back(fmt::format("`{}` ({})", printable(name), count));
    return list_in_words(items, 12);
}

}  // namespace

Diagnostics find_unmapped_blocks(const Configuration& configuration, Scene scene,
                                 const Assets* assets) {
    if (scene.save) scene.render_distance = std::max(scene.render_distance, survey_distance);
    World world = build_world(scene);
    Diagnostics found;
    if (scene.save) {
        SaveStream stream(scene, world);
        stream.follow(scene.camera.position);
        for (const std::string& fault : stream.faults())
            found.push_back(note(Rule::UnmappedBlock, {}, Message("not counted: {}", fault)));
    }
    BlockLooks looks(scene, world, assets_for(scene, assets));
    Diagnostics already_reported;
    const PackIds ids(configuration, assets_for(scene, assets), already_reported);
    const std::vector<std::size_t> counts = count_blocks(world);

    struct Kind {
        const char* words;
        bool (*holds)(const BlockState&, const BlockLook&);
        const char* use;
        std::map<std::string, std::size_t> blocks;
    };
    Kind kinds[] = {{"glowing blocks", glows, "give them an emission or a light colour"},
                    {"translucent blocks", is_translucent, "tell them from water"},
                    {"plants", is_plant, "make them wave or let light through them"}};
    for (std::size_t id = 0; id < counts.size(); ++id) {
        const BlockState& state = world.palette()[id];
        // A bubble column is drawn as water, with its ID.
        if (counts[id] == 0 || state.type.shape == BlockShape::Air || ids.block(state) != -1)
            continue;
        for (Kind& kind : kinds) {
            if (kind.holds(state, looks.of(state)))
                kind.blocks[std::string(ids.name_in_game(state))] += counts[id];
        }
    }
    for (const Kind& kind : kinds) {
        if (kind.blocks.empty()) continue;
        const std::string path = "shaders/block.properties";
        found.push_back(
            note(Rule::UnmappedBlock, {configuration.pack->files.has(path) ? path : ""},
                 Message("these {} have no ID: {}", kind.words, ranked(kind.blocks)),
                 fmt::format("list them in block.properties if the pack should {}", kind.use)));
    }
    return found;
}

}  // namespace shaderpack
