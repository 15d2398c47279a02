#pragma once

#include "renderer/save/chunk_loader.h"
#include "renderer/scene/scene.h"

namespace shaderpack {

/// Keeps in a world the chunks of a scene's save that are within reach of a camera, with what the
/// scene builds on them, and lit.
class SaveStream {
public:
    /// Both must last.
    SaveStream(const Scene& scene, World& world);

    /// Drops the chunks that are far behind, and loads up to `most` of those that are missing,
    /// nearest first. Returns whether there are more. Throws `Failure` if they are too much to
    /// hold.
    bool follow(const dvec3& camera, std::size_t most = SIZE_MAX);

    /// A sentence on what has been read.
    std::string summary() const;
    /// A sentence for each thing that is left out.
    std::vector<std::string> faults() const;

private:
    void receive(const ivec2& place, Chunk chunk);

    const Scene& scene_;
    World& world_;
    ChunkLoader loader_;
    std::size_t bytes_ = 0;  ///< That the world's chunks take.
};

}  // namespace shaderpack
