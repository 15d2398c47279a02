#include "renderer/gl/saved_storage.h"

#include <epoxy/gl.h>

namespace shaderpack {

SavedStorage::SavedStorage(const GlProgram& program, std::span<const Texture* const> images) {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    for (const Texture* image : images) images_.emplace_back(image, image->copy());
    GLint blocks = 0;
    glGetProgramInterfaceiv(program.handle.id(), GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES,
                            &blocks);
    for (int block = 0; block < blocks; ++block) {
        constexpr GLenum property = GL_BUFFER_BINDING;
        GLint binding = 0;
        GLint bound = 0;
        glGetProgramResourceiv(program.handle.id(), GL_SHADER_STORAGE_BLOCK, block, 1, &property, 1,
                               nullptr, &binding);
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, binding, &bound);
        if (binding >= first_own_binding || bound == 0) continue;
        SavedBuffer& saved = buffers_.emplace_back(SavedBuffer{static_cast<unsigned>(bound)});
        glGetNamedBufferParameteri64v(saved.original, GL_BUFFER_SIZE, &saved.bytes);
        glNamedBufferStorage(saved.copy.id(), saved.bytes, nullptr, 0);
        glCopyNamedBufferSubData(saved.original, saved.copy.id(), 0, 0, saved.bytes);
    }
}

SavedStorage::~SavedStorage() {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    for (const auto& [image, copy] : images_) image->copy_from(copy);
    for (const SavedBuffer& saved : buffers_)
        glCopyNamedBufferSubData(saved.copy.id(), saved.original, 0, 0, saved.bytes);
}

}  // namespace shaderpack
