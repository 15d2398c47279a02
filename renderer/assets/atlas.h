#pragma once

#include <deque>
#include <map>

#include "renderer/assets/sprite.h"
#include "renderer/scene/blocks.h"
#include "renderer/scene/quad.h"

namespace shaderpack {

inline constexpr int atlas_mip_levels = 4;

/// A texture of blocks, with its LabPBR maps where it has them.
struct Sprite {
    Flipbook albedo, normals, specular;
    ivec2 size{0};    ///< In the atlas, to which all three are scaled.
    ivec2 corner{0};  ///< Of the square that it has to itself.
    /// The latest that any of its texels need.
    BlockLayer layer = BlockLayer::Solid;
    vec4 mean_color{0};  ///< Weighted by alpha, of which it has the mean.

    /// Of that square: a power of two, so that no mip level mixes sprites.
    int side() const;
    /// What the texels under a quad's UVs need.
    BlockLayer layer_under(const Quad& quad) const;
};

/// Where each sprite lies in the block atlas. Sprites are only added, and never move.
class Atlas {
public:
    /// The sides must be powers of two.
    explicit Atlas(const ivec2& size);

    /// Null if it has none of that name.
    const Sprite* find(std::string_view name) const;
    /// Doubles the atlas while there is no room, which changes every UV. Takes the albedo's size if
    /// the sprite has none. Throws `Failure` past the limits.
    const Sprite& add(std::string name, Sprite sprite);

    const std::deque<Sprite>& sprites() const { return sprites_; }
    ivec2 size() const { return ivec2(taken_.width, taken_.height) * cell; }

    /// `quad` with its UVs moved into a sprite.
    Quad map(const Quad& quad, const Sprite& sprite) const;

private:
    static constexpr int cell = 1 << atlas_mip_levels;

    /// Both in cells.
    ivec2 take_square(int side);
    void grow();

    PixelGrid<std::uint8_t> taken_;
    std::map<int, int> squares_tried_;  ///< By side.
    std::deque<Sprite> sprites_;
    std::map<std::string, const Sprite*, std::less<>> by_name_;
    std::size_t texels_ = 0;
};

}  // namespace shaderpack
