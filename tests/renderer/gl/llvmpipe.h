#pragma once

#include <array>

#include <epoxy/gl.h>

#include "renderer/gl/context.h"
#include "renderer/gl/program.h"

namespace shaderpack::testing {

/// Whether this Mesa ends long loops early, as 22 does. 25 runs them for as long as they take.
inline bool llvmpipe_cuts_loops() {
    const GlContext context(true);
    const StageText stage{Stage::Compute, R"(#version 430
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Count { uint wanted, made; };
void main() { while (made < wanted) atomicAdd(made, 1u); })"};
    const auto program = std::get<GlProgram>(link_program({&stage, 1}));
    std::array<GLuint, 2> count = {70'000, 0};
    const GlHandle buffer = make_buffer_of(count);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.id());
    glUseProgram(program.handle.id());
    glDispatchCompute(1, 1, 1);
    read_buffer(buffer, 0, std::as_writable_bytes(std::span(count)));
    return count[1] < count[0];
}

}  // namespace shaderpack::testing
