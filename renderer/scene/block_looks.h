#pragma once

#include <functional>
#include <unordered_map>

#include "renderer/assets/atlas.h"
#include "renderer/assets/game_data.h"
#include "renderer/assets/model_reader.h"
#include "renderer/scene/block_entities.h"
#include "renderer/scene/scene.h"

namespace shaderpack {

struct FluidLook {
    const Sprite* still = nullptr;
    /// Null in a scene of our own blocks, whose pools are level and show `still` all over.
    const Sprite* flowing = nullptr;
    const Sprite* overlay = nullptr;  ///< Against glass and leaves; may be null.
    Tint tint;
    BlockLayer layer = BlockLayer::Solid;
};

/// How a block state is drawn.
struct BlockLook {
    BlockModel model;
    bool is_ours = true;  ///< The model is not from the game's assets.
    FluidLook fluid;      ///< If it holds one.
    std::vector<BlockEntityPart> entity;

    /// The first choice of each part.
    std::vector<ModelQuad> first_quads() const;
};

/// The models of a world's blocks, from the game's assets or else our own, and the atlas of their
/// sprites. It loads only what it is asked for, and is not for several threads.
class BlockLooks {
public:
    /// All three must last.
    BlockLooks(const Scene& scene, const World& world, const Assets& assets);

    /// Both last as long as this does. Throws `Failure` if one of our own blocks lacks a texture.
    const BlockLook& of(const BlockState& state);
    /// Of a block that is held, dropped or falling.
    std::vector<ModelQuad> item_quads(const BlockState& state);
    /// By BlockId, for the world's palette as it is now.
    const std::vector<const BlockLook*>& of_palette();

    const Atlas& atlas() const { return atlas_; }
    const BiomeColors& colors_of(const Biome& biome);
    vec3 color_of(const Tint& tint, const Biome& biome);
    /// Of a block seen from far above, with its tint.
    vec4 mean_color(const BlockState& state, const Biome& biome);

    /// The blocks asked for so far that the assets could not give, each with the reason if there is
    /// more to it than having no file.
    const std::map<std::string, std::string>& without_model() const { return without_model_; }
    /// Likewise for the sprites of the game's models.
    const std::map<std::string, std::string>& without_texture() const { return without_texture_; }

    const std::set<std::string>& passed_over() const { return sprites_.faults(); }

private:
    BlockLook make(const BlockState& state);
    std::vector<ModelQuad> own_quads(const BlockState& state);
    std::optional<BlockModel> game_model(const BlockState& state);
    FluidLook fluid_look(const BlockState& state);
    /// Without an albedo if neither the assets nor we have one.
    Sprite load(const std::string& name);
    const Sprite& own_sprite(const std::string& name);
    const Sprite& game_sprite(const std::string& name);

    const Scene& scene_;
    const World& world_;
    const Assets& assets_;
    ModelReader models_;
    SpriteReader sprites_;
    BiomePainter biome_painter_;
    Atlas atlas_;
    std::unordered_map<std::string, BlockLook> looks_;
    std::vector<const BlockLook*> of_palette_;
    std::map<std::string, BiomeColors, std::less<>> biome_colors_;
    std::map<std::string, std::string> without_model_, without_texture_;
    std::size_t faces_ = 0;
};

}  // namespace shaderpack
