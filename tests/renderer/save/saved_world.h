#pragma once

#include "renderer/scene/save_stream.h"
#include "tests/renderer/save/save_writer.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {

using SavedChunks = std::vector<std::pair<ivec2, std::string>>;

/// The same chunk at every place from `first` to `last`.
SavedChunks tiled(const ivec2& first, const ivec2& last, const std::string& nbt);

/// A chunk whose ground is of one block, up to level 63.
std::string ground_chunk(const std::string& block = "stone");

/// A scene in a saved world with a render distance of 2, changed by lines of TOML, and its chunks.
struct SavedWorld {
    explicit SavedWorld(const std::string& path, const std::string& changes = "");

    std::string block_at(const ivec3& cell) const { return world.state_at(cell).type.name; }

    Scene scene;
    World world;
    SaveStream stream;
};

}  // namespace shaderpack::testing
