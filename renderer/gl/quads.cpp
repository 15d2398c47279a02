#include "renderer/gl/quads.h"

#include <bit>

#include <epoxy/gl.h>

namespace shaderpack {

void QuadDrawer::begin(const GlProgram& program, const VertexFormat& format, bool lines) {
    array_ = GlHandle(GlKind::VertexArray);
    stride_ = format.stride;
    lines_ = lines;
    patches_ = program.tessellates;
    for (const auto& [name, components, type, read, offset] : format.attributes) {
        const auto input = program.attributes.find(name);
        if (input == program.attributes.end()) continue;
        const int location = input->second;
        glEnableVertexArrayAttrib(array_.id(), location);
        glVertexArrayAttribBinding(array_.id(), location, 0);
        if (read == VertexAttribute::Read::AsInteger) {
            glVertexArrayAttribIFormat(array_.id(), location, components, type, offset);
        } else {
            glVertexArrayAttribFormat(array_.id(), location, components, type,
                                      read == VertexAttribute::Read::Normalized, offset);
        }
    }
    glVertexArrayElementBuffer(array_.id(), indices_[lines].buffer.id());
    glBindVertexArray(array_.id());
}

void QuadDrawer::draw(const QuadBuffer& quads) {
    if (quads.quads == 0) return;
    Indices& indices = indices_[lines_];
    if (indices.quads < quads.quads) {
        constexpr GLuint corners[2][6] = {{0, 1, 2, 2, 3, 0}, {0, 1, 2, 3, 2, 1}};
        indices.quads = std::bit_ceil(quads.quads);
        std::vector<GLuint> list(indices.quads * 6);
        for (std::size_t at = 0; at < list.size(); ++at)
            list[at] = at / 6 * 4 + corners[lines_][at % 6];
        indices.buffer = make_buffer_of(list);
        glVertexArrayElementBuffer(array_.id(), indices.buffer.id());
    }
    glVertexArrayVertexBuffer(array_.id(), 0, quads.buffer.id(), 0, static_cast<GLsizei>(stride_));
    glDrawElements(patches_ ? GL_PATCHES : GL_TRIANGLES, static_cast<GLsizei>(quads.quads * 6),
                   GL_UNSIGNED_INT, nullptr);
}

}  // namespace shaderpack
