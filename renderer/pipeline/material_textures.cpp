#include "renderer/pipeline/material_textures.h"

#include <algorithm>

namespace shaderpack {
namespace {

Material upload_material(const std::string& name, const MaterialImages& images) {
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
      atlas_(images.blocks().atlas()),
      lightmap_("lightmap", texture_format("RGBA8"), {16, 16}),
      overlay_("overlay", overlay_image()) {
    uploaded_.emplace("", upload_material("white", {}));
}

const Material* MaterialTextures::find(const std::string& name) {
    if (name == block_atlas_name) return &atlas();
    auto found = uploaded_.find(name);
    if (found == uploaded_.end()) {
        const MaterialImages* images = images_.find(name);
        if (images == nullptr) return nullptr;
        found = uploaded_.emplace(name, upload_material(name, *images)).first;
    }
    return &found->second;
}

}  // namespace shaderpack
