#include "renderer/scene/distant_survey.h"

#include "renderer/save/chunk_loader.h"
#include "renderer/scene/saved_scene.h"

namespace shaderpack {
namespace {

/// Below this, hollows that the sky does not light are filled, as the mod does by default.
constexpr int cave_level = 60;
/// After so many kinds of block under a surface, the last stands for the rest.
constexpr int layers_told_apart = 3;

class ColumnReader {
public:
    ColumnReader(World& world, DistantSurvey& survey) : world_(world), survey_(survey) {}

    std::vector<DistantSpan> read(const Chunk& chunk, const ivec2& at) {
        std::vector<DistantSpan> spans;
        BlockId above = 0;
        int layers = 0;

        for (int level = chunk.highest_level(); level >= chunk.lowest_level() + 16; --level) {
            const Section& section = chunk.section_at(level);
            const int index = cell_index({at.x, level, at.y});
            const BlockId id = seen_from_afar(section.blocks[index]);
            const bool is_open = id == 0 || id == water_;
            if (is_open && world_.traits(above).opaque && world_.has_sky() && level < cave_level &&
                section.light[index].sky == 0) {
                layers = layers_told_apart;
                continue;
            }
            if (is_open || above == water_) layers = 0;
            if (id != 0 && (id == above || layers >= layers_told_apart)) {
                spans.back().bottom = level;
            } else if (id != 0) {
                spans.push_back({level + 1, level, look_of(id, section.biome_at(index))});
                ++layers;
            }
            above = id;
        }
        return spans;
    }

private:
    /// The mod leaves out plants, torches and the like.
    BlockId seen_from_afar(BlockId id) const {
        const BlockTraits& traits = world_.traits(id);
        if (id == 0 || traits.fluid == Fluid::Lava || (traits.is_solid && !traits.is_invisible))
            return id;
        return traits.fluid == Fluid::Water               ? water_
               : world_.palette()[id].type.name == "snow" ? id
                                                          : 0;
    }

    std::size_t look_of(BlockId block, BiomeId biome) {
        const auto [look, is_new] = looks_.try_emplace({block, biome}, survey_.blocks.size());
        if (is_new) survey_.blocks.emplace_back(world_.palette()[block], world_.biomes()[biome]);
        return look->second;
    }

    World& world_;
    DistantSurvey& survey_;
    BlockId water_ = world_.id_of("water");
    std::map<std::pair<BlockId, BiomeId>, std::size_t> looks_;
};

}  // namespace

DistantSurvey::DistantSurvey(const Scene& scene, const dvec3& camera)
    : center(ivec2(camera.x, camera.z) & ~15),
      eye(camera.x - center.x, camera.z - center.y),
      nearest(scene.view_reach() * 0.4F),
      furthest(static_cast<float>(scene.distant_distance * 16)) {
    for (int width = 2; width / 2 * DistantRing::radius < scene.distant_distance * 16; width *= 2)
        rings.push_back({width});
}

bool DistantSurvey::covers(const DistantRing& ring, const ivec2& place, int slack) const {
    if (ring.width > 2 && DistantRing::steps_out(place) + slack < DistantRing::radius / 2)
        return false;
    const float distance = glm::distance(vec2(place * ring.width), eye);
    const auto margin = static_cast<float>(slack * (ring.width + 1));
    return distance + margin >= nearest && distance - margin <= furthest;
}

DistantSurvey survey_save(const Scene& scene, const dvec3& camera) {
    DistantSurvey survey(scene, camera);
    // Region by region, since a zip unpacks each whole.
    const auto key_of = [](const ivec2& chunk) {
        return std::array{chunk.x >> 5, chunk.y >> 5, chunk.x, chunk.y};
    };
    std::map<std::array<int, 4>, std::vector<std::pair<std::vector<DistantSpan>*, ivec2>>> wanted;
    survey.for_each_column([&](std::vector<DistantSpan>& column, const ivec2& middle) {
        wanted[key_of(middle >> 4)].emplace_back(&column, middle);
    });
    std::vector<ivec2> places;
    places.reserve(wanted.size());
    for (const auto& chunk : wanted) places.emplace_back(chunk.first[2], chunk.first[3]);

    World world(scene.biome, scene.world == WorldKind::Overworld);
    ColumnReader reader(world, survey);
    ChunkLoader loader(regions_of(scene), shape_of(scene), world);
    loader.read(places, [&](const ivec2& place, const Chunk& chunk) {
        if (chunk.sections.empty()) return;
        for (const auto& [column, middle] : wanted[key_of(place)])
            *column = reader.read(chunk, middle);
    });
    for (const std::string& fault : loader.tally().faults())
        survey.faults.push_back("of the distant terrain, " + fault);
    return survey;
}

}  // namespace shaderpack
