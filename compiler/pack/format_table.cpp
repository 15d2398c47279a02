#include "compiler/pack/format_table.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Kind = TextureFormat::Kind;

constexpr TextureFormat texture_format_table[] = {
    {"RGBA", 0x1908, 4, 4, Kind::Normalized},
    {"R8", 0x8229, 1, 1, Kind::Normalized},
    {"RG8", 0x822B, 2, 2, Kind::Normalized},
    {"RGB8", 0x8051, 3, 3, Kind::Normalized},
    {"RGBA8", 0x8058, 4, 4, Kind::Normalized},
    {"R16", 0x822A, 1, 2, Kind::Normalized},
    {"RG16", 0x822C, 2, 4, Kind::Normalized},
    {"RGB16", 0x8054, 3, 6, Kind::Normalized},
    {"RGBA16", 0x805B, 4, 8, Kind::Normalized},
    {"R8_SNORM", 0x8F94, 1, 1, Kind::SignedNormalized},
    {"RG8_SNORM", 0x8F95, 2, 2, Kind::SignedNormalized},
    {"RGB8_SNORM", 0x8F96, 3, 3, Kind::SignedNormalized},
    {"RGBA8_SNORM", 0x8F97, 4, 4, Kind::SignedNormalized},
    {"R16_SNORM", 0x8F98, 1, 2, Kind::SignedNormalized},
    {"RG16_SNORM", 0x8F99, 2, 4, Kind::SignedNormalized},
    {"RGB16_SNORM", 0x8F9A, 3, 6, Kind::SignedNormalized},
    {"RGBA16_SNORM", 0x8F9B, 4, 8, Kind::SignedNormalized},
    {"R16F", 0x822D, 1, 2, Kind::Float},
    {"RG16F", 0x822F, 2, 4, Kind::Float},
    {"RGB16F", 0x881B, 3, 6, Kind::Float},
    {"RGBA16F", 0x881A, 4, 8, Kind::Float},
    {"R32F", 0x822E, 1, 4, Kind::Float},
    {"RG32F", 0x8230, 2, 8, Kind::Float},
    {"RGB32F", 0x8815, 3, 12, Kind::Float},
    {"RGBA32F", 0x8814, 4, 16, Kind::Float},
    {"R8I", 0x8231, 1, 1, Kind::Signed},
    {"RG8I", 0x8237, 2, 2, Kind::Signed},
    {"RGB8I", 0x8D8F, 3, 3, Kind::Signed},
    {"RGBA8I", 0x8D8E, 4, 4, Kind::Signed},
    {"R16I", 0x8233, 1, 2, Kind::Signed},
    {"RG16I", 0x8239, 2, 4, Kind::Signed},
    {"RGB16I", 0x8D89, 3, 6, Kind::Signed},
    {"RGBA16I", 0x8D88, 4, 8, Kind::Signed},
    {"R32I", 0x8235, 1, 4, Kind::Signed},
    {"RG32I", 0x823B, 2, 8, Kind::Signed},
    {"RGB32I", 0x8D83, 3, 12, Kind::Signed},
    {"RGBA32I", 0x8D82, 4, 16, Kind::Signed},
    {"R8UI", 0x8232, 1, 1, Kind::Unsigned},
    {"RG8UI", 0x8238, 2, 2, Kind::Unsigned},
    {"RGB8UI", 0x8D7D, 3, 3, Kind::Unsigned},
    {"RGBA8UI", 0x8D7C, 4, 4, Kind::Unsigned},
    {"R16UI", 0x8234, 1, 2, Kind::Unsigned},
    {"RG16UI", 0x823A, 2, 4, Kind::Unsigned},
    {"RGB16UI", 0x8D77, 3, 6, Kind::Unsigned},
    {"RGBA16UI", 0x8D76, 4, 8, Kind::Unsigned},
    {"R32UI", 0x8236, 1, 4, Kind::Unsigned},
    {"RG32UI", 0x823C, 2, 8, Kind::Unsigned},
    {"RGB32UI", 0x8D71, 3, 12, Kind::Unsigned},
    {"RGBA32UI", 0x8D70, 4, 16, Kind::Unsigned},
    {"RGBA2", 0x8055, 4, 1, Kind::Normalized},
    {"RGBA4", 0x8056, 4, 2, Kind::Normalized},
    {"R3_G3_B2", 0x2A10, 3, 1, Kind::Normalized},
    {"RGB5_A1", 0x8057, 4, 2, Kind::Normalized},
    {"RGB565", 0x8D62, 3, 2, Kind::Normalized},
    {"RGB10_A2", 0x8059, 4, 4, Kind::Normalized},
    {"RGB10_A2UI", 0x906F, 4, 4, Kind::Unsigned},
    {"R11F_G11F_B10F", 0x8C3A, 3, 4, Kind::Float},
    {"RGB9_E5", 0x8C3D, 3, 4, Kind::Float},
};

constexpr PixelFormat pixel_format_table[] = {
    {"RED", 0x1903, 1},         {"RG", 0x8227, 2},           {"RGB", 0x1907, 3},
    {"BGR", 0x80E0, 3},         {"RGBA", 0x1908, 4},         {"BGRA", 0x80E1, 4},
    {"RED_INTEGER", 0x8D94, 1}, {"RG_INTEGER", 0x8228, 2},   {"RGB_INTEGER", 0x8D98, 3},
    {"BGR_INTEGER", 0x8D9A, 3}, {"RGBA_INTEGER", 0x8D99, 4}, {"BGRA_INTEGER", 0x8D9B, 4},
};

constexpr PixelType pixel_type_table[] = {
    {"BYTE", 0x1400, 1, false},
    {"SHORT", 0x1402, 2, false},
    {"INT", 0x1404, 4, false},
    {"HALF_FLOAT", 0x140B, 2, false},
    {"FLOAT", 0x1406, 4, false},
    {"UNSIGNED_BYTE", 0x1401, 1, false},
    {"UNSIGNED_SHORT", 0x1403, 2, false},
    {"UNSIGNED_INT", 0x1405, 4, false},
    {"UNSIGNED_BYTE_3_3_2", 0x8032, 1, true},
    {"UNSIGNED_BYTE_2_3_3_REV", 0x8362, 1, true},
    {"UNSIGNED_SHORT_5_6_5", 0x8363, 2, true},
    {"UNSIGNED_SHORT_5_6_5_REV", 0x8364, 2, true},
    {"UNSIGNED_SHORT_4_4_4_4", 0x8033, 2, true},
    {"UNSIGNED_SHORT_4_4_4_4_REV", 0x8365, 2, true},
    {"UNSIGNED_SHORT_5_5_5_1", 0x8034, 2, true},
    {"UNSIGNED_SHORT_1_5_5_5_REV", 0x8366, 2, true},
    {"UNSIGNED_INT_8_8_8_8", 0x8035, 4, true},
    {"UNSIGNED_INT_8_8_8_8_REV", 0x8367, 4, true},
    {"UNSIGNED_INT_10_10_10_2", 0x8036, 4, true},
    {"UNSIGNED_INT_2_10_10_10_REV", 0x8368, 4, true},
    {"UNSIGNED_INT_10F_11F_11F_REV", 0x8C3B, 4, true},
    {"UNSIGNED_INT_5_9_9_9_REV", 0x8C3E, 4, true},
};

constexpr BlendFactor blend_factor_table[] = {
    {"ZERO", 0},
    {"ONE", 1},
    {"SRC_COLOR", 0x0300},
    {"ONE_MINUS_SRC_COLOR", 0x0301},
    {"DST_COLOR", 0x0306},
    {"ONE_MINUS_DST_COLOR", 0x0307},
    {"SRC_ALPHA", 0x0302},
    {"ONE_MINUS_SRC_ALPHA", 0x0303},
    {"DST_ALPHA", 0x0304},
    {"ONE_MINUS_DST_ALPHA", 0x0305},
    {"SRC_ALPHA_SATURATE", 0x0308},
};

}  // namespace

std::span<const TextureFormat> texture_formats() {
    return texture_format_table;
}

std::span<const PixelFormat> pixel_formats() {
    return pixel_format_table;
}

std::span<const PixelType> pixel_types() {
    return pixel_type_table;
}

std::span<const BlendFactor> blend_factors() {
    return blend_factor_table;
}

std::optional<int> color_buffer_index(std::string_view name) {
    for (std::size_t i = 0; i < legacy_buffer_names.size(); ++i) {
        if (name == legacy_buffer_names[i]) return static_cast<int>(i);
    }
    const auto index = consume(name, "colortex") ? parse_integer(name) : std::nullopt;
    if (!index || *index < 0 || *index > 99) return std::nullopt;
    return static_cast<int>(*index);
}

}  // namespace shaderpack
