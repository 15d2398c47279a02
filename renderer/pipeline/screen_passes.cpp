#include "renderer/pipeline/screen_passes.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"
#include "renderer/glsl/glsl.h"

namespace shaderpack {
namespace {

/// The corners are their own UVs.
const VertexFormat& quad_format() {
    static const VertexFormat format{sizeof(vec3),
                                     {{"Position", 3, GL_FLOAT, VertexAttribute::Read::AsFloat, 0},
                                      {"UV0", 2, GL_FLOAT, VertexAttribute::Read::AsFloat, 0}}};
    return format;
}

ivec3 local_size(const LinkedProgram& program) {
    ivec3 size(1);
    glGetProgramiv(program.gl->handle.id(), GL_COMPUTE_WORK_GROUP_SIZE, &size.x);
    return size;
}

ivec3 work_groups(const LinkedProgram& program, const ivec2& area) {
    const ivec3 size = local_size(program);
    const auto [x, y, z] = program.pass.work_groups({area.x, area.y}, {size.x, size.y, size.z});
    return {x, y, z};
}

void check_work_groups(const LinkedProgram& program, const ivec3& groups) {
    for (int axis = 0; axis < 3; ++axis) {
        GLint limit = 0;
        glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis, &limit);
        if (groups[axis] >= 0 && groups[axis] <= limit) continue;
        throw over_limit(
            Message("{} has {} work groups along {}; the driver takes {} "
                    "(GL_MAX_COMPUTE_WORK_GROUP_COUNT)",
                    program.name, groups[axis], "xyz"[axis], limit));
    }
    // No frame has time for more, and llvmpipe's counters overflow.
    constexpr double most_invocations = 2e9;
    const dvec3 extent = dvec3(groups) * dvec3(local_size(program));
    if (const double count = extent.x * extent.y * extent.z; count > most_invocations) {
        throw LoadError{{error(
            Rule::DriverLimit, program.place(),
            Message("{} has {}x{}x{} work groups, which is {} invocations; the limit is 2 billion",
                    program.name, groups.x, groups.y, groups.z, fmt::format("{:.3g}", count)))}};
    }
}

}  // namespace

void memory_barrier() {
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                    GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

ScreenPasses::ScreenPasses(Rig& rig)
    : rig_(rig), quad_(std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, 4) {}

void ScreenPasses::run(const PlannedPass& pass) {
    rig_.uniforms.set("renderStage", 0);
    rig_.uniforms.set("blendFunc", glm::ivec4(0));
    rig_.uniforms.set("atlasSize", ivec2(rig_.scenery.materials().atlas().albedo.size()));
    const LinkedProgram& program = rig_.programs.for_pass(pass);
    memory_barrier();
    pass.program->is_compute() ? dispatch(program) : draw(program);
    memory_barrier();
}

void ScreenPasses::dispatch(const LinkedProgram& program) {
    const Pass part = program.pass.program->pass;
    const ivec2 area = part == Pass::Setup ? ivec2(1)
                       : part == Pass::Shadow
                           ? ivec2(rig_.texture({TextureId::Kind::ShadowDepth})->size())
                           : rig_.screen_size;
    const std::optional<IndirectDispatch>& indirect = program.pass.indirect;
    ivec3 groups = indirect ? ivec3(0) : work_groups(program, area);
    if (indirect) {
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, rig_.buffers.storage_buffer(indirect->buffer));
        // A GPU would have to be waited for, and does not crash on wild counts.
        if (rig_.context.driver().is_software)
            glGetBufferSubData(GL_DISPATCH_INDIRECT_BUFFER, indirect->offset, sizeof(groups),
                               &groups);
    }
    check_work_groups(program, groups);
    rig_.run(program, {}, {}, [&](const GlProgram& /*current*/) {
        indirect ? glDispatchComputeIndirect(indirect->offset)
                 : glDispatchCompute(groups.x, groups.y, groups.z);
    });
}

void ScreenPasses::draw(const LinkedProgram& program) {
    const PlannedPass& pass = program.pass;
    std::vector<const Texture*> targets;
    targets.reserve(pass.targets.size());
    for (const TextureId id : pass.targets)
        targets.push_back(id.is_color() ? &rig_.buffers.at(id).other() : rig_.texture(id));
    rig_.framebuffers.draw_into(targets, nullptr, program.name);
    const vec2 size = targets.front()->size();
    const ivec2 origin(size * vec2(pass.viewport.x, pass.viewport.y));
    const ivec2 extent(size * static_cast<float>(pass.viewport.scale));
    glViewport(origin.x, origin.y, extent.x, extent.y);
    set_blend(pass.blend.value_or(Blend()));
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    const auto commands = [&](const GlProgram& current) {
        for (const TextureId id : pass.mipmapped) {
            // Iris builds none for a buffer that nothing uses, and reads none of a shadow colour.
            const Buffer* buffer = rig_.buffers.find_made(id);
            if (buffer == nullptr || !buffer->planned().has_mipmaps) continue;
            buffer->current().generate_mipmaps();
            buffer->current().set_filter(true, true);
        }
        rig_.quads.begin(current, quad_format());
        rig_.quads.draw(quad_);
    };
    rig_.run(program, {}, targets, commands, pass.flips);
}

void ScreenPasses::merge_depth(const Texture& depths, const mat4& reprojection) {
    if (!depth_merger_) {
        const std::string vertex =
            "#version 430\n#define VERTEX\n" + renderer_glsl_named("merge_depth");
        const std::string fragment = "#version 430\n" + renderer_glsl_named("merge_depth");
        const StageText stages[] = {{Stage::Vertex, vertex}, {Stage::Fragment, fragment}};
        depth_merger_ = std::get<GlProgram>(link_program(stages));
    }
    rig_.framebuffers.draw_into({}, rig_.texture({TextureId::Kind::Depth}), "Voxy");
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glDisable(GL_CULL_FACE);
    glUseProgram(depth_merger_->handle.id());
    glUniformMatrix4fv(0, 1, GL_FALSE, &reprojection[0].x);
    glBindTextureUnit(0, depths.id());
    glBindSampler(0, 0);
    rig_.quads.begin(*depth_merger_, quad_format());
    rig_.quads.draw(quad_);
}

}  // namespace shaderpack
