#include "renderer/pipeline/material_textures.h"

#include <algorithm>

#include <epoxy/gl.h>

#include "renderer/image/mipmaps.h"

namespace shaderpack {
namespace {

Texture upload_atlas(const std::string& name, const Image& full, Image (*halve)(const Image&),
                     GLint filter) {
    Texture texture(name, full, atlas_mip_levels + 1);
    Image image = full;
    for (int level = 1; level <= atlas_mip_levels; ++level) {
        image = halve(image);
        texture.upload(halve == halve_albedo
                           ? with_coverage_of(full, full.width / atlas_columns, image)
                           : image,
                       level);
    }
    glTextureParameteri(texture.id(), GL_TEXTURE_MIN_FILTER, filter);
    return texture;
}

Material upload_material(const std::string& name, const MaterialImages& images) {
    if (name == block_atlas_name) {
        return {upload_atlas(name, images.albedo, halve_albedo, GL_NEAREST_MIPMAP_LINEAR),
                upload_atlas(name, images.normals, halve_normals, GL_NEAREST_MIPMAP_LINEAR),
                upload_atlas(name, images.specular, halve_specular, GL_NEAREST_MIPMAP_NEAREST)};
    }
    const auto upload = [&](const Image& image, const Rgba& otherwise) {
        return Texture(name, image.pixels.empty() ? Image(1, 1, otherwise) : image);
    };
    return {upload(images.albedo, Rgba(255)), upload(images.normals, flat_normal),
            upload(images.specular, no_specular)};
}

Image overlay_image() {
    Image image(16, 16, Rgba(255));
    std::fill_n(image.pixels.begin(), 16 * 8, Rgba(255, 0, 0, 178));
    return image;
}

}  // namespace

MaterialTextures::MaterialTextures(GameTextures& images)
    : images_(images),
      lightmap_("lightmap", texture_format("RGBA8"), {16, 16}),
      overlay_("overlay", overlay_image()) {
    uploaded_.emplace("", upload_material("white", {}));
}

const Material* MaterialTextures::find(const std::string& name) {
    auto found = uploaded_.find(name);
    if (found == uploaded_.end()) {
        const MaterialImages* images = images_.find(name);
        if (images == nullptr) return nullptr;
        found = uploaded_.emplace(name, upload_material(name, *images)).first;
    }
    return &found->second;
}

}  // namespace shaderpack
