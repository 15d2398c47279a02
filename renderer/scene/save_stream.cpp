#include "renderer/scene/save_stream.h"

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/save/save_limits.h"
#include "renderer/scene/build_world.h"
#include "renderer/scene/saved_scene.h"
#include "renderer/world/lighting.h"

namespace shaderpack {
namespace {

/// Light that is yet to be computed may need an array wherever there are blocks.
std::size_t bytes_of(const Chunk& chunk) {
    return section_cells * (sizeof(BlockId) + sizeof(Light)) *
           std::ranges::count_if(chunk.sections, [&](const Section& section) {
               return section.blocks.data() != nullptr || section.light.data() != nullptr ||
                      (!chunk.is_lit && !section.is_air());
           });
}

/// How far the camera is from a chunk or any of the eight around it, which meshing it needs.
double distance_to_surroundings(const dvec3& camera, const ivec2& place) {
    const glm::dvec2 low = glm::dvec2(place - 1) * 16.0 - glm::dvec2(camera.x, camera.z);
    return glm::length(glm::clamp(glm::dvec2(0), low, low + 48.0));
}

}  // namespace

SaveStream::SaveStream(const Scene& scene, World& world)
    : scene_(scene), world_(world), loader_(regions_of(scene), shape_of(scene), world) {}

bool SaveStream::follow(const dvec3& camera, std::size_t most) {
    const ivec2 middle = chunk_of(cell_of(camera));
    // With room to spare, a camera that goes back and forth reads nothing twice.
    const int room = scene_.render_distance + 3;
    if (world_.first_chunk() != middle - room || world_.last_chunk() != middle + room) {
        world_.move_to(middle - room, middle + room);
        bytes_ = 0;
        for (const ivec2& place : world_.chunk_places()) bytes_ += bytes_of(*world_.chunk(place));
    }

    std::vector<ivec2> wanted;
    for_each_place(middle - room, middle + room, [&](const ivec2& place) {
        if (world_.awaits(place) && distance_to_surroundings(camera, place) <= scene_.view_reach())
            wanted.push_back(place);
    });
    if (wanted.empty()) return false;
    const bool has_more = wanted.size() > most;
    if (has_more) {
        std::ranges::stable_sort(
            wanted, {}, [&](const ivec2& place) { return glm::length(vec2(place - middle)); });
        wanted.resize(most);
    }
    loader_.read(wanted,
                 [&](const ivec2& place, Chunk chunk) { receive(place, std::move(chunk)); });
    light_world(world_);
    return has_more;
}

void SaveStream::receive(const ivec2& place, Chunk chunk) {
    const ivec3 low(place.x * 16, -2048, place.y * 16);
    const ivec3 high(low.x + 15, 2048, low.z + 15);
    if (chunk.sections.empty() && builds_within(scene_, low, high)) {
        const DimensionShape shape = shape_of(scene_);
        chunk = empty_chunk(shape.lowest_section, shape.highest_section);
    }
    // What the scene builds changes the light up to 15 blocks away.
    if (builds_within(scene_, low - 15, high + 15)) chunk.is_lit = false;
    if ((bytes_ += bytes_of(chunk)) > limits::world_bytes)
        throw Failure(
            "the chunks in reach are over the limit of {} MiB; use a shorter render distance",
            limits::world_bytes / limits::mebibyte);
    world_.put(place, std::move(chunk));
    if (const Chunk* added = world_.chunk(place))
        build_on(world_, scene_, {low.x, added->lowest_level() + 16, low.z},
                 {high.x, added->highest_level() - 16, high.z});
}

std::string SaveStream::summary() const {
    const ChunkTally& tally = loader_.tally();
    std::string text = fmt::format("read {} of {} in `{}`", count_of(tally.drawn.size(), "chunk"),
                                   scene_.save->id, scene_.save->save->name);
    if (!tally.unlit.empty()) text += fmt::format("; computed the light of {}", tally.unlit.size());
    if (!tally.unfinished.empty())
        text += fmt::format("; left out {} that the game has not finished generating",
                            tally.unfinished.size());
    if (!tally.newer.empty())
        text += fmt::format("; {} from after 26.3 may be drawn wrongly", tally.newer.size());
    return text;
}

std::vector<std::string> SaveStream::faults() const {
    std::vector<std::string> sentences = loader_.tally().faults();
    const std::vector<std::string>& of_files = scene_.save->save->level.faults;
    sentences.insert(sentences.end(), of_files.begin(), of_files.end());
    if (loader_.tally().drawn.empty())
        sentences.push_back(
            fmt::format("`{}` has no chunk of {} to draw within reach of the camera",
                        scene_.save->save->name, scene_.save->id));
    return sentences;
}

}  // namespace shaderpack
