#pragma once

#include "compiler/source/limits.h"

/// Limits on the game's assets, set far above real ones. docs/worlds.md lists them.
namespace shaderpack::asset_limits {

inline constexpr std::uint64_t file_bytes = 64 * limits::mebibyte;
inline constexpr std::uint64_t json_bytes = 4 * limits::mebibyte;
inline constexpr std::uint64_t json_bytes_of_all_models = 32 * limits::mebibyte;
/// Applies separately to brackets, parents and texture variables.
inline constexpr int nesting = 64;
inline constexpr std::size_t faces_of_state = 16'384;
inline constexpr std::size_t faces_of_all_states = 1'000'000;
inline constexpr std::size_t texels_of_image = std::size_t{1} << 25;
inline constexpr std::size_t texels_of_all_sprites = std::size_t{1} << 28;

}  // namespace shaderpack::asset_limits
