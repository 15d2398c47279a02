#include "renderer/pipeline/terrain_sections.h"

#include <algorithm>

#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"

namespace shaderpack {
namespace {

using DrawnSection = TerrainSections::Section;

constexpr std::size_t most_built_quads = 8'000'000;
/// Real terrain has about 14 million at the longest render distance.
constexpr std::size_t most_saved_quads = 24'000'000;

vec3 corner_from(const dvec3& camera, const DrawnSection& section) {
    return dvec3(section.index * 16) - camera;
}

/// Far to near, as Sodium sorts them. A step within a block matters only to sections close by.
void sort_translucent(DrawnSection& section, const dvec3& camera) {
    const dvec3 viewpoint = section.distance < 32 ? camera : glm::floor(camera) + 0.5;
    if (std::exchange(section.sorted_for, viewpoint) == viewpoint) return;
    const vec3 corner = corner_from(viewpoint, section);
    std::vector<TerrainQuad> sorted = section.translucent;
    std::ranges::stable_sort(sorted, std::greater(), [&](const TerrainQuad& quad) {
        return glm::length(corner + quad.center());
    });
    section.layers[static_cast<int>(BlockLayer::Translucent)] = {sorted, 1};
}

/// All that the options decide, for some block states.
std::vector<float> fingerprint(const MeshOptions& options, std::span<const BlockState> states) {
    std::vector<float> key = {options.separate_ao ? 1.0F : 0, options.old_lighting ? 1.0F : 0,
                              options.voxelizes_light_blocks ? 1.0F : 0, options.ambient_occlusion,
                              options.least_light};
    const auto add = [&](const BlockState& state) {
        const std::optional<BlockLayer> layer = options.layer(state);
        key.insert(key.end(), {static_cast<float>(options.block_id(state)),
                               layer ? static_cast<float>(*layer) : -1});
    };
    add(parse_block_state("water"));
    for (const BlockState& state : states) add(state);
    return key;
}

std::size_t quads_in(const DrawnSection& section) {
    return section.layers[0].quads + section.layers[1].quads + section.translucent.size();
}

}  // namespace

TerrainSections::TerrainSections(const Scene& scene, const World& world, GameTextures& textures,
                                 MeshOptions options)
    : render_distance_(scene.view_reach()),
      most_quads_(scene.save ? most_saved_quads : most_built_quads),
      world_(world),
      options_(std::move(options)),
      meshed_for_(fingerprint(options_, world.palette())),
      states_(world.palette().size()),
      mesher_(world, textures.blocks(), options_) {}

bool TerrainSections::adopt(MeshOptions options) {
    options_ = std::move(options);
    return fingerprint(options_, std::span(world_.palette()).first(states_)) == meshed_for_;
}

void TerrainSections::follow_world() {
    // Distant terrain adds to the atlas too.
    const bool is_stale = mesher_.update(options_);
    if (std::exchange(revision_, world_.revision()) == world_.revision() && !is_stale) return;
    if (std::exchange(states_, world_.palette().size()) != world_.palette().size())
        meshed_for_ = fingerprint(options_, world_.palette());

    std::erase_if(columns_, [&](const auto& column) {
        if (!is_stale && world_.chunk({column.first.first, column.first.second}) != nullptr)
            return false;
        for (const Section& section : column.second) quads_ -= quads_in(section);
        return true;
    });
    for (const ivec2& place : world_.chunk_places()) {
        // Its faces and their light depend on the chunks around it.
        bool is_ready = true;
        for_each_place(place - 1, place + 1,
                       [&](const ivec2& beside) { is_ready = is_ready && !world_.awaits(beside); });
        if (!is_ready) continue;
        const auto [column, is_new] = columns_.try_emplace({place.x, place.y});
        const Chunk& chunk = *world_.chunk(place);
        for (int level = chunk.lowest_level(); is_new && level < chunk.highest_level();
             level += 16) {
            if (!chunk.section_at(level).is_air())
                column->second.push_back({{place.x, level >> 4, place.y}});
        }
    }
}

void TerrainSections::mesh(std::span<Section* const> sections) {
    std::vector<SectionMesh> meshes(sections.size());
    parallel_for(sections.size(), 0, [&](std::size_t item, unsigned) {
        meshes[item] = mesher_.mesh(sections[item]->index);
    });
    for (std::size_t item = 0; item < sections.size(); ++item) {
        Section& section = *sections[item];
        section.is_meshed = true;
        auto [solid, cutout, translucent] = std::move(meshes[item]);
        section.layers = {QuadBuffer(solid, 1), QuadBuffer(cutout, 1)};
        section.translucent = std::move(translucent);
        if ((quads_ += quads_in(section)) > most_quads_)
            throw Failure(
                "the scene has more than {} million block faces to draw, which is the limit; use "
                "fewer blocks or a shorter render distance",
                most_quads_ / 1'000'000);
    }
}

std::vector<const DrawnSection*> TerrainSections::select(const dvec3& camera, const Filter& keep) {
    follow_world();
    std::vector<Section*> chosen;
    for (auto& column : columns_) {
        for (Section& section : column.second) {
            const vec3 low = corner_from(camera, section);
            const vec3 nearest = glm::clamp(vec3(0), low, low + 16.0F);
            if (std::hypot(nearest.x, nearest.z) >= render_distance_) break;
            // The margin is for plants that lean out of their section.
            if (!keep(low - 1.0F, low + 17.0F)) continue;
            section.distance = glm::length(low + 8.0F);
            chosen.push_back(&section);
        }
    }
    std::ranges::stable_sort(chosen, {}, &Section::distance);
    std::vector<Section*> due;
    std::ranges::copy_if(chosen, std::back_inserter(due),
                         [](const Section* section) { return !section->is_meshed; });
    due.resize(std::min(due.size(), allowance_));
    allowance_ -= due.size();
    // In batches, so that no more than one is held both here and by the driver.
    constexpr std::size_t batch = 128;
    for (std::size_t first = 0; first < due.size(); first += batch)
        mesh(std::span(due).subspan(first, std::min(batch, due.size() - first)));
    std::erase_if(chosen, [](const Section* section) { return !section->is_meshed; });
    for (Section* section : chosen) sort_translucent(*section, camera);
    return {chosen.begin(), chosen.end()};
}

}  // namespace shaderpack
