#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

/// The OpenGL names that a pack may use in its directives and properties. `gl` is the GLenum.
namespace shaderpack {

struct TextureFormat {
    enum class Kind : std::uint8_t { Normalized, SignedNormalized, Float, Signed, Unsigned };

    std::string_view name;
    std::uint32_t gl;
    int components;
    int bytes;  ///< Per texel, before any padding by the driver.
    Kind kind;

    bool is_integer() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
};

struct PixelFormat {
    std::string_view name;
    std::uint32_t gl;
    int components;
};

struct PixelType {
    std::string_view name;
    std::uint32_t gl;
    int bytes;
    bool packed;  ///< `bytes` is for the whole pixel instead of each component.
};

struct BlendFactor {
    std::string_view name;
    std::uint32_t gl;
};

std::span<const TextureFormat> texture_formats();
std::span<const PixelFormat> pixel_formats();
std::span<const PixelType> pixel_types();
std::span<const BlendFactor> blend_factors();

/// The row of a table that has this name, or null.
template <typename Row>
const Row* find_named(std::span<const Row> table, std::string_view name) {
    for (const Row& row : table) {
        if (row.name == name) return &row;
    }
    return nullptr;
}

/// Older names of colortex0 to colortex7.
inline constexpr std::array<std::string_view, 8> legacy_buffer_names = {
    "gcolor", "gdepth", "gnormal", "composite", "gaux1", "gaux2", "gaux3", "gaux4"};

/// 4 for "colortex4" and for "gaux1".
std::optional<int> color_buffer_index(std::string_view name);

}  // namespace shaderpack
