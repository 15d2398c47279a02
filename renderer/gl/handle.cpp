#include "renderer/gl/handle.h"

#include <epoxy/gl.h>

namespace shaderpack {

GlHandle::GlHandle(GlKind kind, unsigned target) : kind_(kind) {
    switch (kind) {
        case GlKind::Buffer: glCreateBuffers(1, &id_); break;
        case GlKind::Framebuffer: glCreateFramebuffers(1, &id_); break;
        case GlKind::Program: id_ = glCreateProgram(); break;
        case GlKind::Query: glCreateQueries(target, 1, &id_); break;
        case GlKind::Sampler: glCreateSamplers(1, &id_); break;
        case GlKind::Shader: id_ = glCreateShader(target); break;
        case GlKind::Texture: glCreateTextures(target, 1, &id_); break;
        case GlKind::VertexArray: glCreateVertexArrays(1, &id_); break;
    }
}

GlHandle::~GlHandle() {
    if (id_ == 0) return;
    switch (kind_) {
        case GlKind::Buffer: glDeleteBuffers(1, &id_); break;
        case GlKind::Framebuffer: glDeleteFramebuffers(1, &id_); break;
        case GlKind::Program: glDeleteProgram(id_); break;
        case GlKind::Query: glDeleteQueries(1, &id_); break;
        case GlKind::Sampler: glDeleteSamplers(1, &id_); break;
        case GlKind::Shader: glDeleteShader(id_); break;
        case GlKind::Texture: glDeleteTextures(1, &id_); break;
        case GlKind::VertexArray: glDeleteVertexArrays(1, &id_); break;
    }
}

GlHandle make_buffer(std::span<const std::byte> contents) {
    GlHandle buffer(GlKind::Buffer);
    glNamedBufferData(buffer.id(), std::ssize(contents), contents.data(), GL_STATIC_DRAW);
    return buffer;
}

void read_buffer(const GlHandle& buffer, std::size_t offset, std::span<std::byte> contents) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    // llvmpipe does not wait by itself.
    glFinish();
    glGetNamedBufferSubData(buffer.id(), static_cast<GLintptr>(offset), std::ssize(contents),
                            contents.data());
}

}  // namespace shaderpack
