#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace shaderpack {

enum class GlKind : std::uint8_t {
    Buffer,
    Framebuffer,
    Program,
    Query,
    Sampler,
    Shader,
    Texture,
    VertexArray
};

/// Owns one OpenGL object. It must not outlive its context.
class GlHandle {
public:
    GlHandle() = default;
    /// `target` is the texture's or query's target, or the shader's stage.
    explicit GlHandle(GlKind kind, unsigned target = 0);
    ~GlHandle();
    GlHandle(GlHandle&& other) noexcept : kind_(other.kind_), id_(std::exchange(other.id_, 0)) {}
    GlHandle& operator=(GlHandle&& other) noexcept {
        std::swap(kind_, other.kind_);
        std::swap(id_, other.id_);
        return *this;
    }

    /// 0 if it is empty.
    unsigned id() const { return id_; }

private:
    GlKind kind_ = GlKind::Buffer;
    unsigned id_ = 0;
};

GlHandle make_buffer(std::span<const std::byte> contents);

/// Waits for whatever shaders are still writing to it.
void read_buffer(const GlHandle& buffer, std::size_t offset, std::span<std::byte> contents);

template <typename Container>
GlHandle make_buffer_of(const Container& items) {
    return make_buffer(std::as_bytes(std::span(items)));
}

}  // namespace shaderpack
