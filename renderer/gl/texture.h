#pragma once

#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "compiler/frame/buffers.h"
#include "renderer/gl/handle.h"
#include "renderer/image/image.h"

namespace shaderpack {

/// One of the compiler's formats, by a name that is known to be there.
const TextureFormat& texture_format(std::string_view name);

class Texture {
public:
    /// Starts as zeros, clamped, and linear unless its format is an integer one. `name` is for
    /// messages. Throws `LoadError` if the driver cannot hold it.
    Texture(std::string name, TextureShape shape, const TextureFormat& format, glm::ivec3 size,
            int levels = 1);
    Texture(std::string name, const TextureFormat& format, glm::ivec2 size, int levels = 1)
        : Texture(std::move(name), TextureShape::Flat, format, {size, 1}, levels) {}
    /// Nearest and repeating, with the first row at v = 0.
    Texture(std::string name, const Image& image, int levels = 1);

    unsigned id() const { return handle_.id(); }
    const std::string& name() const { return name_; }
    const TextureFormat& format() const { return *format_; }
    const glm::ivec3& size() const { return size_; }
    /// From the sizes that the driver gives for its levels.
    std::int64_t allocated_bytes() const;

    /// Whether the constructor would make the same from these.
    bool is_like(std::string_view name, TextureShape shape, const TextureFormat& format,
                 glm::ivec3 size, int levels) const;

    /// To how it starts.
    void reset() const;
    void set_filter(bool linear, bool mipmapped = false) const;
    void set_repeat(bool repeat) const;
    void upload(const void* pixels, unsigned pixel_format, unsigned pixel_type) const;
    void upload(const Image& image, int level = 0, glm::ivec2 corner = {0, 0}) const;
    void clear(const glm::vec4& color) const;
    /// Of the first level, like the next.
    Texture copy() const;
    void copy_from(const Texture& source) const;
    void generate_mipmaps() const;

    /// Of the first layer, counting from the bottom left.
    glm::vec4 read(glm::ivec2 texel) const;
    /// The top row comes first. The layers of a volume are stacked, with the first at the bottom.
    FloatImage read() const;

private:
    unsigned transfer_format() const;
    FloatImage read(glm::ivec2 corner, glm::ivec3 size) const;

    std::string name_;
    unsigned target_;
    GlHandle handle_;
    const TextureFormat* format_;
    glm::ivec3 size_;
    int levels_;
};

/// The number of levels down to 1x1.
int full_mip_levels(glm::ivec2 size);

}  // namespace shaderpack
