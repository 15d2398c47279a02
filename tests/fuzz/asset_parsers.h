#pragma once

#include "tests/fuzz/parsers.h"

namespace shaderpack::testing {

/// For a block's files in the game's assets, from its states to its vertices and its sprite.
FuzzedParser model_parser();

}  // namespace shaderpack::testing
