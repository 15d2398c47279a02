#pragma once

#include "renderer/gl/program.h"

namespace shaderpack {

/// One field of a vertex, under the name that patched shaders know it by.
struct VertexAttribute {
    enum class Read : std::uint8_t { AsFloat, Normalized, AsInteger };

    std::string_view name;
    int components;
    unsigned type;  ///< Such as GL_UNSIGNED_BYTE.
    Read read;
    std::size_t offset;
};

struct VertexFormat {
    std::size_t stride;
    std::vector<VertexAttribute> attributes;
};

/// Quads in a buffer, four vertices each.
struct QuadBuffer {
    QuadBuffer() = default;
    template <typename Item>
    QuadBuffer(const std::vector<Item>& items, std::size_t items_per_quad)
        : buffer(items.empty() ? GlHandle() : make_buffer_of(items)),
          quads(items.size() / items_per_quad) {}

    GlHandle buffer;
    std::size_t quads = 0;
};

/// Draws quads as the game does, as two triangles each.
class QuadDrawer {
public:
    /// Feeds `program` from vertices of `format`. An input that the format lacks reads (0, 0, 0,
    /// 1). Lines have their own order of indices, which keeps odd and even vertices on opposite
    /// sides.
    void begin(const GlProgram& program, const VertexFormat& format, bool lines = false);
    void draw(const QuadBuffer& quads);

private:
    struct Indices {
        GlHandle buffer;
        std::size_t quads = 0;
    };

    GlHandle array_;
    Indices indices_[2];
    std::size_t stride_ = 0;
    bool lines_ = false;
    bool patches_ = false;
};

}  // namespace shaderpack
