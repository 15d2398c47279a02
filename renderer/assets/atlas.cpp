#include "renderer/assets/atlas.h"

#include <bit>

#include "compiler/source/failure.h"
#include "renderer/assets/asset_limits.h"

namespace shaderpack {
namespace {

constexpr int max_sprite_side = 512;

BlockLayer layer_for(const Rgba& texel) {
    return texel.a == 255 ? BlockLayer::Solid
           : texel.a == 0 ? BlockLayer::Cutout
                          : BlockLayer::Translucent;
}

vec4 mean_of(const Image& image) {
    glm::vec<4, std::uint64_t> sum(0);
    for (const Rgba& texel : image.pixels)
        sum += glm::uvec4(glm::uvec3(texel), 1) * unsigned{texel.a};
    if (sum.a == 0) return vec4(0);
    const vec4 total = sum;
    return vec4(vec3(total) / total.a, total.a / static_cast<float>(image.pixels.size())) / 255.0F;
}

}  // namespace

int Sprite::side() const {
    return static_cast<int>(
        std::bit_ceil<unsigned>(std::max({size.x, size.y, 1 << atlas_mip_levels})));
}

BlockLayer Sprite::layer_under(const Quad& quad) const {
    if (layer == BlockLayer::Solid || albedo.steps.size() > 1 || albedo.frame_size != size)
        return layer;
    const auto texel_at = [&](const vec2& uv) {
        return glm::clamp(uv, 0.0F, 1.0F) * vec2(albedo.frame_size);
    };
    // The margin is for UVs that rounding has pushed over a texel's edge.
    const ivec2 low = glm::min(ivec2(texel_at(glm::min(quad.uvs[0], quad.uvs[2])) + 0.01F),
                               albedo.frame_size - 1);
    const ivec2 high = glm::max(ivec2(texel_at(glm::max(quad.uvs[0], quad.uvs[2])) - 0.01F), low);
    const ivec2 first = albedo.corner_of(albedo.pose_at(0).frame);
    BlockLayer needed = BlockLayer::Solid;
    for (int y = low.y; y <= high.y && needed != layer; ++y) {
        for (int x = low.x; x <= high.x; ++x)
            needed = std::max(needed, layer_for(albedo.frames.at(first.x + x, first.y + y)));
    }
    return needed;
}

Atlas::Atlas(const ivec2& size) : taken_(size.x / cell, size.y / cell) {}

const Sprite* Atlas::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const Sprite& Atlas::add(std::string name, Sprite sprite) {
    for (const Flipbook* book : {&sprite.albedo, &sprite.normals, &sprite.specular})
        texels_ += book->frames.pixels.size();
    if (texels_ > asset_limits::texels_of_all_sprites)
        throw Failure("the textures of the blocks in view are over the limit of 1 GiB unpacked");
    if (sprite.size == ivec2(0)) sprite.size = sprite.albedo.frame_size;
    while (sprite.side() > max_sprite_side) sprite.size = (sprite.size + 1) / 2;
    for (const Rgba& texel : sprite.albedo.frames.pixels)
        sprite.layer = std::max(sprite.layer, layer_for(texel));
    sprite.mean_color = mean_of(sprite.albedo.frames);
    sprite.corner = take_square(sprite.side() / cell) * cell;
    return *(by_name_[std::move(name)] = &sprites_.emplace_back(std::move(sprite)));
}

ivec2 Atlas::take_square(int side) {
    for (;; grow()) {
        const int columns = taken_.width / side;
        for (int& square = squares_tried_[side]; square < columns * (taken_.height / side);
             ++square) {
            const ivec2 corner = ivec2(square % columns, square / columns) * side;
            bool is_free = true;
            for (int y = 0; y < side; ++y)
                is_free =
                    is_free && std::count(&taken_.at(corner.x, corner.y + y),
                                          &taken_.at(corner.x, corner.y + y) + side, 0) == side;
            if (!is_free) continue;
            for (int y = 0; y < side; ++y) std::fill_n(&taken_.at(corner.x, corner.y + y), side, 1);
            return corner;
        }
    }
}

void Atlas::grow() {
    const bool widens = taken_.width <= taken_.height;
    PixelGrid<std::uint8_t> larger(taken_.width * (widens ? 2 : 1),
                                   taken_.height * (widens ? 1 : 2));
    if (larger.width * cell > max_image_side)
        throw Failure("the block atlas is over the limit of {} texels a side", max_image_side);
    for (int y = 0; y < taken_.height; ++y)
        std::copy_n(&taken_.at(0, y), taken_.width, &larger.at(0, y));
    taken_ = std::move(larger);
    squares_tried_.clear();
}

Quad Atlas::map(const Quad& quad, const Sprite& sprite) const {
    // The game draws UVs in a little, so that the edge of a face does not show the next sprite.
    constexpr float inset = 1.0F / 512;
    const vec2 extent = vec2(sprite.size) / vec2(size());
    Quad within = quad;
    for (vec2& uv : within.uvs) uv = glm::clamp(uv, 0.0F, 1.0F);
    return within.mapped(vec2(sprite.corner) / vec2(size()) + inset * extent,
                         (1 - 2 * inset) * extent);
}

}  // namespace shaderpack
