#include "renderer/pipeline/terrain_sections.h"

#include <algorithm>

#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"

namespace shaderpack {
namespace {

using DrawnSection = TerrainSections::Section;

constexpr std::size_t most_quads = 8'000'000;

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

}  // namespace

TerrainSections::TerrainSections(const Scene& scene, const World& world,
                                 const GameTextures& textures, MeshOptions options)
    : render_distance_(scene.view_reach()),
      mesher_(world, scene.biome, textures, std::move(options)) {
    for_each_cell({world.first_chunk().x, 0, world.first_chunk().y},
                  {world.last_chunk().x, 0, world.last_chunk().y}, [&](ivec3 index) {
                      const Chunk& chunk = *world.chunk({index.x, index.z});
                      index.y = chunk.bottom;
                      for (const auto& section : chunk.sections) {
                          if (!section.is_air()) sections_.push_back({index});
                          ++index.y;
                      }
                  });
}

void TerrainSections::mesh(std::vector<Section*> sections) {
    std::erase_if(sections, [](const Section* section) { return section->is_meshed; });
    std::vector<SectionMesh> meshes(sections.size());
    parallel_for(sections.size(), 0, [&](std::size_t item, unsigned) {
        meshes[item] = mesher_.mesh(sections[item]->index);
        for (const auto& layer : meshes[item]) quads_ += layer.size();
        if (quads_ > most_quads)
            throw Failure(
                "the scene has more than {} million block faces to draw, which is the limit; use "
                "fewer blocks or a shorter render distance",
                most_quads / 1'000'000);
    });
    for (std::size_t item = 0; item < sections.size(); ++item) {
        Section& section = *sections[item];
        section.is_meshed = true;
        auto [solid, cutout, translucent] = std::move(meshes[item]);
        section.layers = {QuadBuffer(solid, 1), QuadBuffer(cutout, 1)};
        section.translucent = std::move(translucent);
    }
}

std::vector<const DrawnSection*> TerrainSections::select(const dvec3& camera, const Filter& keep) {
    std::vector<Section*> chosen;
    for (Section& section : sections_) {
        const vec3 low = corner_from(camera, section);
        const vec3 nearest = glm::clamp(vec3(0), low, low + 16.0F);
        // The margin is for plants that lean out of their section.
        if (std::hypot(nearest.x, nearest.z) < render_distance_ && keep(low - 1.0F, low + 17.0F)) {
            section.distance = glm::length(low + 8.0F);
            chosen.push_back(&section);
        }
    }
    std::ranges::stable_sort(chosen, {}, &Section::distance);
    mesh(chosen);
    for (Section* section : chosen) sort_translucent(*section, camera);
    return {chosen.begin(), chosen.end()};
}

}  // namespace shaderpack
