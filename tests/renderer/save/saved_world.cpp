#include "tests/renderer/save/saved_world.h"

#include "renderer/scene/build_world.h"
#include "tests/renderer/render_support.h"

namespace shaderpack::testing {

SavedChunks tiled(const ivec2& first, const ivec2& last, const std::string& nbt) {
    SavedChunks chunks;
    for_each_place(first, last, [&](const ivec2& place) { chunks.emplace_back(place, nbt); });
    return chunks;
}

std::string ground_chunk(const std::string& block) {
    return chunk_nbt({section_of(3, block)});
}

SavedWorld::SavedWorld(const std::string& path, const std::string& changes)
    : scene(scene_from("world = '" + path + "'\nrender_distance = 2\n" + changes)),
      world(build_world(scene)),
      stream(scene, world) {
    stream.follow(scene.camera.position);
}

}  // namespace shaderpack::testing
