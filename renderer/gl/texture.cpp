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
        throw over_limit(Message("{}; the driver takes 1 to {} a side ({})", extent, limit,
                                 is_volume ? "GL_MAX_3D_TEXTURE_SIZE" : "GL_MAX_TEXTURE_SIZE"));
    }
    if (1.0 * size.x * size.y * size.z * format.bytes > max_texture_bytes) {
        throw over_limit(Message("{}, which is over the limit of 4 GiB for a texture", extent));
    }
}

}  // namespace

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
      size_(size),
      levels_(levels) {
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
    if (allocated == 0) throw over_limit(Message("the driver has no memory for `{}`", name_));
    reset();
}

void Texture::reset() const {
    for (int level = 0; level < levels_; ++level) {
        glClearTexImage(id(), level, transfer_format(), GL_UNSIGNED_BYTE, nullptr);
    }
    set_filter(true);
    set_repeat(false);
}

bool Texture::is_like(std::string_view name, TextureShape shape, const TextureFormat& format,
                      glm::ivec3 size, int levels) const {
    return name == name_ && targets[static_cast<int>(shape)] == target_ && &format == format_ &&
           size == size_ && levels == levels_;
}

Texture::Texture(std::string name, const Image& image, int levels)
    : Texture(std::move(name), texture_format("RGBA8"), {image.width, image.height}, levels) {
    upload(image);
    set_filter(false);
    set_repeat(true);
}

std::int64_t Texture::allocated_bytes() const {
    std::int64_t bytes = 0;
    for (int level = 0; level < levels_; ++level) {
        std::int64_t texels = 1;
        for (const GLenum axis : {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH}) {
            GLint side = 0;
            glGetTextureLevelParameteriv(id(), level, axis, &side);
            texels *= side;
        }
        bytes += texels * format_->bytes;
    }
    return bytes;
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

void Texture::upload(const Image& image, int level, glm::ivec2 corner) const {
    glTextureSubImage2D(id(), level, corner.x, corner.y, image.width, image.height, GL_RGBA,
                        GL_UNSIGNED_BYTE, image.pixels.data());
}

void Texture::clear(const glm::vec4& color) const {
    // Iris clears with glClearColor, whose floats an integer buffer takes as raw bits.
    const GLenum integer = format_->kind == TextureFormat::Kind::Signed ? GL_INT : GL_UNSIGNED_INT;
    glClearTexImage(id(), 0, transfer_format(), format_->is_integer() ? integer : GL_FLOAT, &color);
}

Texture Texture::copy() const {
    const auto shape = static_cast<TextureShape>(std::ranges::find(targets, target_) - targets);
    Texture copy(name_, shape, *format_, size_);
    copy.copy_from(*this);
    return copy;
}

void Texture::copy_from(const Texture& source) const {
    glCopyImageSubData(source.id(), target_, 0, 0, 0, 0, id(), target_, 0, 0, 0, 0, size_.x,
                       size_.y, size_.z);
}

void Texture::generate_mipmaps() const {
    glGenerateTextureMipmap(id());
}

glm::vec4 Texture::read(glm::ivec2 texel) const {
    return read(texel, glm::ivec3(1)).pixels.front();
}

FloatImage Texture::read() const {
    return read({0, 0}, size_);
}

FloatImage Texture::read(glm::ivec2 corner, glm::ivec3 size) const {
    FloatImage image(size.x, size.y * size.z);
    const auto read_as = [&](auto zero, GLenum type) {
        std::vector<decltype(zero)> texels(image.pixels.size());
        glGetTextureSubImage(id(), 0, corner.x, corner.y, 0, size.x, size.y, size.z,
                             transfer_format(), type,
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

}  // namespace shaderpack
