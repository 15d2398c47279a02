#pragma once

#include <array>
#include <set>

#include "compiler/game/biomes.h"
#include "renderer/assets/assets.h"
#include "renderer/scene/canvas.h"

/// What the `data` folders of the game and its mods add to a picture. Everything throws `Failure`.
namespace shaderpack {

/// The blocks that a tag holds, through the tags in it too. Empty if the assets do not have it.
std::set<std::string> blocks_in_tag(const Assets& assets, std::string_view tag);

/// By Tint::Source.
using BiomeColors = std::array<vec3, 4>;

/// Gives a biome's colours by its file and the colormaps, and by our table where those are lacking.
class BiomePainter {
public:
    explicit BiomePainter(const Assets& assets);

    BiomeColors colors_of(Biome biome) const;

private:
    const Assets& assets_;
    std::array<Image, 3> colormaps_;
};

}  // namespace shaderpack
