#pragma once

#include "compiler/frame/frame_plan.h"
#include "compiler/frame/resolution.h"

namespace shaderpack {

/// The format of every depth buffer.
extern const TextureFormat depth_format;

/// A texture or storage buffer that the loader makes for a pack.
struct PlannedBuffer {
    TextureId id;
    std::string name;
    TextureShape shape = TextureShape::Flat;
    std::array<Extent, 3> extents{{{}, {}, {1, false}}};
    const TextureFormat* format = nullptr;  ///< Null for a storage buffer.
    std::int64_t texel_bytes = 0;
    bool has_mipmaps = false;
    bool is_nearest = false;
    bool is_cleared = false;  ///< At the start of every frame.
    /// Empty for the fog's colour.
    std::optional<std::array<float, 4>> clear_color = std::array<float, 4>{};

    std::array<int, 3> size(Resolution screen) const;
    int copies() const { return id.is_color() ? 2 : 1; }
    /// Of all its copies and levels, before any padding by the driver.
    std::int64_t bytes(Resolution screen) const;
};

/// For any texture of the pack, used or not. It reads no file, so a PNG has no size here.
PlannedBuffer describe_buffer(const FramePlan& plan, TextureId id);

/// Those that passes name, and those that the loader makes in any case, in order. Custom textures
/// are all there, whether or not their files are.
std::vector<TextureId> used_buffers(const FramePlan& plan);

/// What is in video memory: `used_buffers`, with the sizes of the pack's pictures, and without the
/// game's own textures and those whose files cannot be used.
std::vector<PlannedBuffer> list_buffers(const FramePlan& plan);

/// From the pack's root; empty for one of the game's textures.
std::string file_of(const CustomTexture& texture);

}  // namespace shaderpack
