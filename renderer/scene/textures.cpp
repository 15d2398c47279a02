#include "renderer/scene/textures.h"

#include <bit>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/scene/block_textures.h"
#include "renderer/scene/effect_textures.h"
#include "renderer/scene/mobs.h"
#include "renderer/scene/resource_pack.h"

namespace shaderpack {
namespace {

constexpr int max_sprite_side = 256;

/// Copies the first frame of a sprite, scaled to `side` without filtering.
void place_sprite(Image& atlas, const Image& sprite, const ivec2& corner, int side) {
    if (sprite.pixels.empty()) return;
    const int frame_height = std::min(sprite.width, sprite.height);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            atlas.at(corner.x + x, corner.y + y) =
                sprite.at(x * sprite.width / side, y * frame_height / side);
        }
    }
}

}  // namespace

GameTextures::GameTextures(const Scene& scene, const World& world, const PackFiles* resource_pack)
    : scene_(scene), resource_pack_(resource_pack) {
    std::vector<std::string> names = {"water_still"};
    const auto add_block = [&](const BlockState& state) {
        const BlockType& type = state.type;
        for (const std::string& name : {type.side, type.top, type.bottom, type.overlay}) {
            if (!name.empty() && type.shape != BlockShape::Air) add_once(names, name);
        }
    };
    for (const BlockState& state : world.palette()) add_block(state);
    for (const SceneEntity& entity : scene.entities) {
        if (entity.block) add_block(*entity.block);
    }
    if (scene.player.holding) add_block(*scene.player.holding);
    build_atlas(names);
}

MaterialImages GameTextures::load(const std::string& name) const {
    const auto read = [&](std::string_view suffix) {
        const std::string path = fmt::format("{}/{}{}.png", texture_folder, name, suffix);
        const bool present = resource_pack_ != nullptr && resource_pack_->has(path);
        return present ? decode_png(resource_pack_->read(path), path) : Image();
    };
    // Our LabPBR maps would not fit another picture, so a pack's albedo replaces all three.
    MaterialImages images{read("")};
    if (images.albedo.pixels.empty()) {
        std::string_view rest = name;
        if (consume(rest, "block/")) images = paint_block_texture(rest);
        if (const auto flat = scene_.flat_textures.find(rest); flat != scene_.flat_textures.end()) {
            images = paint_material(16, [&](int, int) { return flat->second; });
        }
        if (consume(rest, "mob/")) images = paint_mob_skin(rest);
        if (images.albedo.pixels.empty()) images = paint_effect_texture(name);
        if (!scene_.pbr) images.normals = images.specular = Image();
    }
    if (Image normals = read("_n"); !normals.pixels.empty()) images.normals = std::move(normals);
    if (Image specular = read("_s"); !specular.pixels.empty())
        images.specular = std::move(specular);
    return images;
}

void GameTextures::build_atlas(const std::vector<std::string>& names) {
    std::vector<MaterialImages> sprites;
    unsigned widest = 16;
    for (const std::string& name : names) {
        const MaterialImages& sprite = sprites.emplace_back(load("block/" + name));
        if (sprite.albedo.pixels.empty()) {
            throw Failure(
                "no block texture is called `{}`; give a resource pack that has {}/block/{}.png",
                name, texture_folder, name);
        }
        widest = std::max<unsigned>(widest, std::max(sprite.albedo.width, sprite.normals.width));
    }
    const int side = std::min<int>(std::bit_ceil(widest), max_sprite_side);
    const int rows = std::max<int>(16, std::bit_ceil(names.size() / atlas_columns + 1));
    const ivec2 size = ivec2(atlas_columns, rows) * side;
    MaterialImages atlas{Image(size.x, size.y), Image(size.x, size.y, flat_normal),
                         Image(size.x, size.y, no_specular)};
    sprite_size_ = static_cast<float>(side) / vec2(size);
    for (int index = 0; index < std::ssize(names); ++index) {
        const ivec2 cell(index % atlas_columns, index / atlas_columns);
        sprite_origins_[names[index]] = vec2(cell) * sprite_size_;
        place_sprite(atlas.albedo, sprites[index].albedo, cell * side, side);
        place_sprite(atlas.normals, sprites[index].normals, cell * side, side);
        place_sprite(atlas.specular, sprites[index].specular, cell * side, side);
    }
    loaded_[std::string(block_atlas_name)] = std::move(atlas);
}

const MaterialImages* GameTextures::find(const std::string& name) {
    auto found = loaded_.find(name);
    if (found == loaded_.end()) found = loaded_.emplace(name, load(name)).first;
    return found->second.albedo.pixels.empty() ? nullptr : &found->second;
}

Quad GameTextures::in_atlas(const Quad& quad, const std::string& texture) const {
    // The game draws UVs in a little, so that the edge of a face does not show the next sprite.
    constexpr float inset = 1.0F / 512;
    return quad.mapped(sprite_origins_.at(texture) + inset * sprite_size_,
                       (1 - 2 * inset) * sprite_size_);
}

}  // namespace shaderpack
