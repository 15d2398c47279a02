#include "renderer/pipeline/atlas_texture.h"

#include <epoxy/gl.h>

#include "renderer/image/mipmaps.h"
#include "renderer/scene/textures.h"

namespace shaderpack {
namespace {

Texture blank_atlas(const ivec2& size, const Rgba& fill, GLint filter) {
    Texture texture(std::string(block_atlas_name), texture_format("RGBA8"), size,
                    atlas_mip_levels + 1);
    for (int level = 0; level <= atlas_mip_levels; ++level)
        glClearTexImage(texture.id(), level, GL_RGBA, GL_UNSIGNED_BYTE, &fill);
    texture.set_filter(false);
    texture.set_repeat(true);
    glTextureParameteri(texture.id(), GL_TEXTURE_MIN_FILTER, filter);
    return texture;
}

Material blank_atlases(const ivec2& size) {
    return {blank_atlas(size, Rgba(0), GL_NEAREST_MIPMAP_LINEAR),
            blank_atlas(size, flat_normal, GL_NEAREST_MIPMAP_LINEAR),
            blank_atlas(size, no_specular, GL_NEAREST_MIPMAP_NEAREST)};
}

/// Repeats a picture's last row and column to fill a square.
Image padded(const Image& image, int side) {
    Image square(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            square.at(x, y) = image.at(std::min(x, image.width - 1), std::min(y, image.height - 1));
    }
    return square;
}

void upload_sprite(const Texture& texture, const ivec2& corner, const Image& full,
                   Image (*halve)(const Image&), bool keeps_coverage) {
    texture.upload(full, 0, corner);
    Image image = full;
    for (int level = 1; level <= atlas_mip_levels; ++level) {
        image = halve(image);
        texture.upload(keeps_coverage ? with_coverage_of(full, image) : image, level,
                       corner >> level);
    }
}

}  // namespace

AtlasTexture::AtlasTexture(const Atlas& atlas)
    : atlas_(atlas), material_(blank_atlases(atlas.size())) {}

const Material& AtlasTexture::at_tick(std::int64_t tick) {
    if (std::exchange(tick_, tick) == tick && shown_.size() == atlas_.sprites().size())
        return material_;
    if (ivec2(material_.albedo.size()) != atlas_.size()) {
        material_ = blank_atlases(atlas_.size());
        shown_.clear();
    }
    shown_.resize(atlas_.sprites().size());
    for (std::size_t index = 0; index < shown_.size(); ++index) {
        const Sprite& sprite = atlas_.sprites()[index];
        const auto show = [&](int map, const Flipbook& book, const Texture& texture,
                              Image (*halve)(const Image&)) {
            const Flipbook::Pose pose = book.pose_at(tick);
            if (book.empty() || std::exchange(shown_[index][map], pose) == pose) return;
            upload_sprite(texture, sprite.corner,
                          padded(book.picture(pose, sprite.size), sprite.side()), halve,
                          map == 0 && book.mipmaps != Flipbook::Mipmaps::Mean &&
                              sprite.layer == BlockLayer::Cutout);
        };
        show(0, sprite.albedo, material_.albedo,
             sprite.albedo.mipmaps == Flipbook::Mipmaps::DarkCutout ? halve_darkening
                                                                    : halve_albedo);
        show(1, sprite.normals, material_.normals, halve_normals);
        show(2, sprite.specular, material_.specular, halve_specular);
    }
    return material_;
}

}  // namespace shaderpack
