#include "renderer/scene/block_looks.h"

#include "compiler/game/name_patterns.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/assets/asset_limits.h"
#include "renderer/scene/block_textures.h"

namespace shaderpack {
namespace {

/// The DataVersion of 26.1, from which texels alone decide what is translucent.
constexpr int first_version_by_texels = 4786;

bool is_only_fluid(const BlockState& state) {
    return state.type.shape == BlockShape::Fluid || state.type.name == "bubble_column";
}

/// For a face that asks for one. Which a mod gives is in its code, but a grey texture needs some.
Tint tint_for(const BlockState& state, const Sprite& sprite) {
    if (state.facts.is_known) return state.facts.tint;
    const vec4 mean = sprite.mean_color;
    if (std::max({mean.r, mean.g, mean.b}) - std::min({mean.r, mean.g, mean.b}) > 0.08F) return {};
    constexpr ByName<Tint> guesses[] = {{"*leaves* *vine* *hedge*", {Tint::Source::Foliage}},
                                        {"*grass* *fern* *bush* *shrub*", {Tint::Source::Grass}},
                                        {"*water*", {Tint::Source::Water}}};
    return look_up(guesses, state.type.name, Tint());
}

Sprite checkerboard() {
    return {Flipbook(paint_material(16, [](int x, int y) {
                         return Texel{(x < 8) == (y < 8) ? vec3(0) : vec3(0.97F, 0, 0.97F)};
                     }).albedo)};
}

}  // namespace

std::vector<ModelQuad> BlockLook::first_quads() const {
    std::vector<ModelQuad> quads;
    for (const auto& part : model.parts)
        quads.insert(quads.end(), part.front().quads.begin(), part.front().quads.end());
    return quads;
}

BlockLooks::BlockLooks(const Scene& scene, const World& world, const Assets& assets)
    : scene_(scene),
      world_(world),
      assets_(assets),
      models_(assets),
      sprites_(assets),
      biome_painter_(assets),
      // The larger has room for all of the game's sprites, so that it need not grow in flight.
      atlas_(assets.has_game() || scene.save ? ivec2(1024, 512) : ivec2(512, 256)) {
    if (!assets.has_game()) own_sprite("block/water_still");
}

const BlockLook& BlockLooks::of(const BlockState& state) {
    std::string key = state.key();
    const auto known = looks_.find(key);
    return known != looks_.end() ? known->second
                                 : looks_.emplace(std::move(key), make(state)).first->second;
}

const std::vector<const BlockLook*>& BlockLooks::of_palette() {
    while (of_palette_.size() < world_.palette().size())
        of_palette_.push_back(&of(world_.palette()[of_palette_.size()]));
    return of_palette_;
}

BlockLook BlockLooks::make(const BlockState& state) {
    BlockLook look;
    if (state.facts.fluid != Fluid::None) look.fluid = fluid_look(state);
    if (state.facts.is_invisible || is_only_fluid(state)) return look;

    const bool is_material = !state.type.like.empty();
    if (auto model = is_material ? std::nullopt : game_model(state)) {
        look.model = std::move(*model);
        look.is_ours = false;
    }
    // The bell has a model for its frame. Beds and signs have whole ones from 26.2.
    if (!is_material && (look.first_quads().empty() || state.type.name == "bell"))
        look.entity = block_entity_parts(state, assets_);
    // A mod's code may draw anything, so what we put in its place is no more than a guess.
    const bool is_guess = !state.facts.is_known && !is_material && look.first_quads().empty() &&
                          !look.model.is_multipart;
    if (is_guess)
        without_model_.try_emplace(state.type.name, look.is_ours || !look.entity.empty()
                                                        ? ""
                                                        : "its model is empty, and it is left out");
    if (!look.entity.empty() || !look.is_ours) return look;

    if (!is_material && (assets_.has_game() || !is_builtin_block(state.type.name)))
        without_model_.try_emplace(state.type.name);
    look.model.parts = {{{own_quads(state)}}};
    return look;
}

std::vector<ModelQuad> BlockLooks::own_quads(const BlockState& state) {
    std::vector<ModelQuad> quads = own_model(state);
    for (ModelQuad& quad : quads) quad.sprite = &own_sprite(quad.texture);
    return quads;
}

std::vector<ModelQuad> BlockLooks::item_quads(const BlockState& state) {
    const std::vector<ModelQuad> quads = of(state).first_quads();
    return quads.empty() ? own_quads(state) : quads;
}

std::optional<BlockModel> BlockLooks::game_model(const BlockState& state) {
    if (!assets_.has_game()) return std::nullopt;
    std::optional<BlockModel> model;
    try {
        model = models_.read(state);
    } catch (const Failure& failure) {
        without_model_.try_emplace(state.type.name, failure.what());
    }
    if (!model) return std::nullopt;

    const int version = assets_.data_version();
    const bool may_blend = state.facts.translucent || !state.facts.is_known || version == 0 ||
                           version >= first_version_by_texels;
    for (auto& part : model->parts) {
        for (ModelChoice& choice : part) {
            faces_ += choice.quads.size();
            for (ModelQuad& quad : choice.quads) {
                quad.sprite = &game_sprite(quad.texture);
                if (quad.tint != Tint()) quad.tint = tint_for(state, *quad.sprite);
                if (quad.layer) continue;
                quad.layer = std::min(quad.sprite->layer_under(quad.quad),
                                      may_blend ? BlockLayer::Translucent : BlockLayer::Cutout);
            }
        }
    }
    if (faces_ > asset_limits::faces_of_all_states) {
        throw Failure("the blocks in view are over the limit of a million faces for all states");
    }
    return model;
}

FluidLook BlockLooks::fluid_look(const BlockState& state) {
    const bool is_water = state.facts.fluid == Fluid::Water;
    const std::string stem = is_water ? "block/water" : "block/lava";
    const BlockType type =
        state.type.shape == BlockShape::Fluid ? state.type : saved_block("water").type;
    const bool is_game_fluid = type.like.empty() && assets_.has_game();
    const auto optional_sprite = [&](const std::string& name, const Sprite* otherwise) {
        return is_game_fluid && assets_.has(resource_path(name, "textures", ".png"))
                   ? &game_sprite(name)
                   : otherwise;
    };
    FluidLook look{
        .still = is_game_fluid ? &game_sprite(stem + "_still") : &own_sprite("block/" + type.side),
        .tint = type.tint,
        .layer = type.layer};
    if (is_game_fluid || scene_.save) look.flowing = optional_sprite(stem + "_flow", look.still);
    if (is_water) look.overlay = optional_sprite(stem + "_overlay", nullptr);
    return look;
}

Sprite BlockLooks::load(const std::string& name) {
    std::string_view word = name;
    const bool is_of_blocks = consume(word, "block/");
    const bool may_be_given = is_resource_name(name);
    const auto read = [&](std::string_view map) {
        if (!may_be_given) return Flipbook();
        Flipbook book = sprites_.sprite(name, map);
        // On one of our own blocks, a strip that does not say that it moves shows its first frame.
        if (book.steps.empty() && (!assets_.has_game() || !map.empty()))
            book.frame_size.y = std::min(book.frame_size.x, book.frame_size.y);
        return book;
    };
    Sprite sprite{read(""), read("_n"), read("_s")};
    // Our LabPBR maps would not fit another picture, so they come only with our albedo.
    if (!sprite.albedo.empty() || !is_of_blocks) return sprite;
    MaterialImages own = paint_block_texture(word);
    if (const auto flat = scene_.flat_textures.find(word); flat != scene_.flat_textures.end())
        own = paint_material(16, [&](int, int) { return flat->second; });
    sprite.albedo = Flipbook(std::move(own.albedo));
    sprite.size = glm::max(sprite.albedo.frame_size, sprite.normals.frame_size);
    if (scene_.pbr && sprite.normals.empty()) sprite.normals = Flipbook(std::move(own.normals));
    if (scene_.pbr && sprite.specular.empty()) sprite.specular = Flipbook(std::move(own.specular));
    return sprite;
}

const Sprite& BlockLooks::own_sprite(const std::string& name) {
    if (const Sprite* known = atlas_.find(name)) return *known;
    Sprite sprite = load(name);
    if (sprite.albedo.empty()) {
        throw Failure("no block texture is called `{}`; give a resource pack that has {}",
                      name.substr(name.find('/') + 1), resource_path(name, "textures", ".png"));
    }
    return atlas_.add(name, std::move(sprite));
}

const Sprite& BlockLooks::game_sprite(const std::string& name) {
    if (const Sprite* known = atlas_.find(name)) return *known;
    Sprite sprite;
    std::string reason;
    try {
        sprite = load(name);
    } catch (const Failure& failure) {
        reason = failure.what();
    }
    if (sprite.albedo.empty()) {
        without_texture_.emplace(name, reason);
        sprite = checkerboard();
    }
    return atlas_.add(name, std::move(sprite));
}

const BiomeColors& BlockLooks::colors_of(const Biome& biome) {
    auto known = biome_colors_.find(biome.name);
    if (known == biome_colors_.end())
        known = biome_colors_.emplace(biome.name, biome_painter_.colors_of(biome)).first;
    return known->second;
}

vec3 BlockLooks::color_of(const Tint& tint, const Biome& biome) {
    return tint.source == Tint::Source::Fixed ? hex_color(tint.color)
                                              : colors_of(biome)[static_cast<int>(tint.source)];
}

vec4 BlockLooks::mean_color(const BlockState& state, const Biome& biome) {
    const BlockLook& look = of(state);
    const std::vector<ModelQuad> quads = look.first_quads();
    const auto top = std::ranges::max_element(quads, {}, [](const ModelQuad& part) {
        return part.quad.normal().y + part.quad.positions[0].y / 16;
    });
    if (top != quads.end()) return top->sprite->mean_color * vec4(color_of(top->tint, biome), 1);
    if (look.fluid.still == nullptr) return vec4(0);
    return look.fluid.still->mean_color * vec4(color_of(look.fluid.tint, biome), 1);
}

}  // namespace shaderpack
