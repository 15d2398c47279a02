#pragma once

#include <vector>

#include "tests/fuzz/parsers.h"

namespace shaderpack::testing {

/// For a chunk's NBT, a region file and level.dat.
std::vector<FuzzedParser> save_parsers();

}  // namespace shaderpack::testing
