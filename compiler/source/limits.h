#pragma once

#include <cstddef>
#include <cstdint>

/// Limits on input, set far above real packs. Passing one is a `Failure` that names it.
namespace shaderpack::limits {

inline constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;

inline constexpr std::uint64_t source_bytes = 16 * mebibyte;
inline constexpr std::uint64_t pack_bytes = 4096 * mebibyte;
inline constexpr std::size_t pack_files = 100'000;
inline constexpr std::uint64_t stage_bytes = 64 * mebibyte;
inline constexpr std::size_t include_depth = 200;
/// Applies separately to macros, conditions and brackets.
inline constexpr std::size_t nesting = 500;

}  // namespace shaderpack::limits
