#pragma once

#include "renderer/assets/assets.h"
#include "renderer/image/image.h"
#include "tests/support/test_pack.h"

/// Assets laid out as the game's, but of our own making.
namespace shaderpack::testing {

/// A PNG of one colour.
std::string plain_png(const Rgba& color, int width = 16, int height = 16);

/// The files of a block that is a cube of one texture, which it does not include. A name may have a
/// namespace. `face` goes into each face, as `, "tintindex": 0`.
Files cube_block(const std::string& name, const std::string& face = "");

/// `files`, whose paths start at assets/minecraft unless they start with `/`, over a game that has
/// grey `stone`, `water` and `lava`. Its `block/cube` has all six sides, each with texture `all`.
Files game_files(Files files = {});

Assets game_assets(Files files = {});

}  // namespace shaderpack::testing
