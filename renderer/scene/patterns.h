#pragma once

#include "renderer/scene/canvas.h"

/// The patterns that block textures are made of. Each paints 16x16 texels and tiles.
namespace shaderpack::patterns {

/// The darkest and the lightest colour of a material, as 0xRRGGBB.
struct Shades {
    std::uint32_t dark;
    std::uint32_t light;
};

// Surfaces.
Painter grains(Shades shades, int seed);
Painter rock(Shades shades, int seed);
Painter cobbles(Shades shades, int cells, int seed);
Painter bricks(Shades shades, std::uint32_t mortar, int width, int height);
Painter planks(Shades shades);
Painter bark(Shades shades);
Painter birch_bark();
Painter tree_rings(Shades wood, Shades bark_shades);
Painter plate(Shades shades);  ///< Smooth, with a bevelled edge.
Painter cloth(Shades shades);
Painter ripples(Shades shades, float alpha);
Painter glass(std::uint32_t color, float alpha);
Painter books();

// Cut-outs.
Painter leaves(Shades shades, int seed);
Painter fringe(Shades shades);  ///< Hangs from the top edge.
Painter blades(Shades shades, int tallest, int seed);
Painter frond(Shades shades);
Painter flower(std::uint32_t petals, std::uint32_t heart);
Painter disc(Shades shades);
Painter torch(Shades flame);
Painter lantern();

// Changes to another pattern.
Painter finish(Painter base, float smoothness, int f0 = 10);
/// Makes texels that are brighter than `threshold` emit.
Painter glowing(Painter base, float threshold);
/// Covers about `share` of `base` with clumps of `spots`.
Painter spotted(Painter base, Painter spots, float share, int seed);
/// Shows `top` wherever it is opaque.
Painter layered(Painter base, Painter top);

}  // namespace shaderpack::patterns
