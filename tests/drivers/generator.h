#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/test_pack.h"

namespace shaderpack::testing {

struct DrawnProgram {
    std::string family;
    Files files;
};

/// Programs from grammar.txt, about half of them faulty. The family `mutation` makes one small
/// change to a `.vert` and `.frag` pair in `stages`. The same seed gives the same on every system.
std::vector<DrawnProgram> draw_programs(std::uint32_t seed, std::size_t count,
                                        const std::filesystem::path& stages);

}  // namespace shaderpack::testing
