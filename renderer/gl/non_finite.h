#pragma once

#include <optional>
#include <span>

#include "renderer/gl/texture.h"

namespace shaderpack {

/// The texels of a texture that hold a NaN or an infinity.
struct NonFinite {
    glm::ivec3 first;  ///< With y from the bottom, as in GLSL.
    bool is_nan;
    std::size_t count;
};

/// Looks for them after every pass, which on a GPU can take longer than the passes do. So it reads
/// a texture's own bits, into memory that it keeps.
class NonFiniteSearch {
public:
    std::optional<NonFinite> find(const Texture& texture);

private:
    std::span<const std::uint32_t> read(const Texture& texture, unsigned channels, unsigned type,
                                        std::size_t count);

    GlHandle buffer_;
    std::span<const std::uint32_t> words_;  ///< The whole buffer, which stays mapped.
};

}  // namespace shaderpack
