#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace shaderpack {

struct MaterialImages;

struct Dye {
    std::string_view name;
    std::uint32_t color;
};

std::span<const Dye> dyes();

/// Our own picture for a name under textures/block; empty if we have none.
MaterialImages paint_block_texture(std::string_view name);

}  // namespace shaderpack
