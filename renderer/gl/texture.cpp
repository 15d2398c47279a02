#include "renderer/gl/texture.h"

#include <algorithm>
#include <bit>

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "renderer/gl/context.h"
#include "renderer/gl/load_error.h"

namespace shaderpack {
namespace {

/// Above any real pack's needs; a software driver would take it from the machine's memory.
constexpr double max_texture_bytes = 4.0 * (1U << 30U);

// In the order of TextureShape.
constexpr GLenum targets[] = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE};

void check_size(const std::string& name, GLenum target, const TextureFormat& format,
                glm::ivec3 size) {
    const bool is_volume = target == GL_TEXTURE_3D;
    const int limit = gl_limit(is_volume ? GL_MAX_3D_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE);
    const std::string extent = fmt::format("`{}` is {}x{}{}", name, size.x, size.y,
                                           is_volume ? fmt::format("x{}", size.z) : "");
    if (std::min({size.x, size.y, size.z}) < 1 || std::max({size.x, size.y, size.z}) > limit) {
        throw over_limit(fmt::format("{}; the driver takes 1 to {} a side ({})", extent, limit,
                                     is_volume ? "GL_MAX_3D_TEXTURE_SIZE" : "GL_MAX_TEXTURE_SIZE"));
    }
    if (1.0 * size.x * size.y * size.z * format.bytes > max_texture_bytes) {
        throw over_limit(extent + ", which is over the limit of 4 GiB for a texture");
    }
}

/// Where the exponent and the fraction of each float lie in 32 bits of a texture's data.
struct FloatBits {
    GLenum type;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> fields;
};

std::optional<FloatBits> float_bits(const TextureFormat& format) {
    if (format.gl == GL_R11F_G11F_B10F) {
        return FloatBits{GL_UNSIGNED_INT_10F_11F_11F_REV,
                         {{0x7C0, 0x3F}, {0x3E0000, 0x1F800}, {0xF8000000, 0x7C00000}}};
    }
    if (format.kind != TextureFormat::Kind::Float || format.gl == GL_RGB9_E5) return std::nullopt;
    if (format.bytes == 4 * format.components) return FloatBits{GL_FLOAT, {{0x7F800000, 0x7FFFFF}}};
    return FloatBits{GL_HALF_FLOAT, {{0x7C00, 0x3FF}, {0x7C000000, 0x3FF0000}}};
}

}  // namespace

const TextureFormat depth_format{"DEPTH24", GL_DEPTH_COMPONENT24, 1, 4,
                                 TextureFormat::Kind::Normalized};

const TextureFormat& texture_format(std::string_view name) {
    return *find_named(texture_formats(), name);
}

int full_mip_levels(glm::ivec2 size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
}

Texture::Texture(std::string name, TextureShape shape, const TextureFormat& format, glm::ivec3 size,
                 int levels)
    : name_(std::move(name)),
      target_(targets[static_cast<int>(shape)]),
      handle_(GlKind::Texture, target_),
      format_(&format),
      size_(size) {
    check_size(name_, target_, format, size);
    const GLenum sized = format.gl == GL_RGBA ? GL_RGBA8 : format.gl;
    if (shape == TextureShape::Line) {
        glTextureStorage1D(id(), levels, sized, size.x);
    } else if (shape == TextureShape::Volume) {
        glTextureStorage3D(id(), levels, sized, size.x, size.y, size.z);
    } else {
        glTextureStorage2D(id(), levels, sized, size.x, size.y);
    }
    GLint allocated = 0;
    glGetTextureParameteriv(id(), GL_TEXTURE_IMMUTABLE_FORMAT, &allocated);
    if (allocated == 0) throw over_limit(fmt::format("the driver has no memory for `{}`", name_));
    for (int level = 0; level < levels; ++level) {
        glClearTexImage(id(), level, transfer_format(), GL_UNSIGNED_BYTE, nullptr);
    }
    set_filter(true);
    set_repeat(false);
}

Texture::Texture(std::string name, const Image& image, int levels)
    : Texture(std::move(name), texture_format("RGBA8"), {image.width, image.height}, levels) {
    upload(image);
    set_filter(false);
    set_repeat(true);
}

unsigned Texture::transfer_format() const {
    if (format_ == &depth_format) return GL_DEPTH_COMPONENT;
    return format_->is_integer() ? GL_RGBA_INTEGER : GL_RGBA;
}

void Texture::set_filter(bool linear, bool mipmapped) const {
    linear = linear && !format_->is_integer();
    const GLint plain = linear ? GL_LINEAR : GL_NEAREST;
    const GLint with_levels = linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
    glTextureParameteri(id(), GL_TEXTURE_MIN_FILTER, mipmapped ? with_levels : plain);
    glTextureParameteri(id(), GL_TEXTURE_MAG_FILTER, plain);
}

void Texture::set_repeat(bool repeat) const {
    repeat = repeat && target_ != GL_TEXTURE_RECTANGLE;
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
        glTextureParameteri(id(), axis, repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
}

void Texture::upload(const void* pixels, unsigned pixel_format, unsigned pixel_type) const {
    if (target_ == GL_TEXTURE_1D) {
        glTextureSubImage1D(id(), 0, 0, size_.x, pixel_format, pixel_type, pixels);
    } else if (target_ == GL_TEXTURE_3D) {
        glTextureSubImage3D(id(), 0, 0, 0, 0, size_.x, size_.y, size_.z, pixel_format, pixel_type,
                            pixels);
    } else {
        glTextureSubImage2D(id(), 0, 0, 0, size_.x, size_.y, pixel_format, pixel_type, pixels);
    }
}

void Texture::upload(const Image& image, int level) const {
    glTextureSubImage2D(id(), level, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                        image.pixels.data());
}

void Texture::clear(const glm::vec4& color) const {
    // Iris clears with glClearColor, whose floats an integer buffer takes as raw bits.
    const GLenum integer = format_->kind == TextureFormat::Kind::Signed ? GL_INT : GL_UNSIGNED_INT;
    glClearTexImage(id(), 0, transfer_format(), format_->is_integer() ? integer : GL_FLOAT, &color);
}

void Texture::copy_from(const Texture& source) const {
    glCopyImageSubData(source.id(), target_, 0, 0, 0, 0, id(), target_, 0, 0, 0, 0, size_.x,
                       size_.y, size_.z);
}

void Texture::generate_mipmaps() const {
    glGenerateTextureMipmap(id());
}

FloatImage Texture::read() const {
    FloatImage image(size_.x, size_.y * size_.z);
    const auto read_as = [&](auto zero, GLenum type) {
        std::vector<decltype(zero)> texels(image.pixels.size());
        glGetTextureImage(id(), 0, transfer_format(), type,
                          static_cast<GLsizei>(texels.size() * sizeof(zero)), texels.data());
        for (int y = 0; y < image.height; ++y) {
            const auto row = texels.begin() + std::ptrdiff_t{image.height - 1 - y} * image.width;
            std::transform(row, row + image.width, &image.at(0, y),
                           [](const auto& texel) { return glm::vec4(texel); });
        }
    };
    if (format_ == &depth_format) {
        read_as(0.0F, GL_FLOAT);
    } else if (format_->kind == TextureFormat::Kind::Signed) {
        read_as(glm::ivec4(), GL_INT);
    } else if (format_->kind == TextureFormat::Kind::Unsigned) {
        read_as(glm::uvec4(), GL_UNSIGNED_INT);
    } else {
        read_as(glm::vec4(), GL_FLOAT);
    }
    return image;
}

// This runs after every pass, so it reads the texture's own bits and converts nothing.
std::optional<NonFinite> Texture::find_non_finite() const {
    const auto bits = float_bits(*format_);
    if (!bits) return std::nullopt;
    const bool is_packed = format_->gl == GL_R11F_G11F_B10F;
    const bool is_narrow = format_->components <= 2;
    const std::size_t words_per_texel =
        is_packed ? 1 : (is_narrow ? 1 : 2) * (bits->type == GL_FLOAT ? 2 : 1);
    std::vector<std::uint32_t> words(words_per_texel * size_.x * size_.y * size_.z);
    glGetTextureImage(id(), 0,
                      is_packed   ? GL_RGB
                      : is_narrow ? GL_RG
                                  : GL_RGBA,
                      bits->type, static_cast<GLsizei>(words.size() * 4), words.data());

    std::vector<std::pair<std::size_t, bool>> hits;  // Texels, and whether with a NaN.
    for (const auto& [exponent, fraction] : bits->fields) {
        for (std::size_t at = 0; at < words.size(); ++at) {
            if ((words[at] & exponent) != exponent) continue;
            hits.emplace_back(at / words_per_texel, (words[at] & fraction) != 0);
        }
    }
    if (hits.empty()) return std::nullopt;
    std::ranges::sort(hits);
    const auto [first, is_nan] = hits.front();
    const auto end = std::unique(hits.begin(), hits.end(),
                                 [](const auto& a, const auto& b) { return a.first == b.first; });
    return NonFinite{
        glm::ivec3(first % size_.x, first / size_.x % size_.y, first / size_.x / size_.y), is_nan,
        static_cast<std::size_t>(end - hits.begin())};
}

}  // namespace shaderpack
