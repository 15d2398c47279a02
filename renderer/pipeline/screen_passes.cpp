#include "renderer/pipeline/screen_passes.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"

namespace shaderpack {
namespace {

constexpr GLbitfield pass_barrier = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                                    GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT;

/// The corners are their own UVs.
const VertexFormat& quad_format() {
    static const VertexFormat format{sizeof(vec3),
                                     {{"Position", 3, GL_FLOAT, VertexAttribute::Read::AsFloat, 0},
                                      {"UV0", 2, GL_FLOAT, VertexAttribute::Read::AsFloat, 0}}};
    return format;
}

ivec3 local_size(const LinkedProgram& program) {
    ivec3 size(1);
    glGetProgramiv(program.gl.handle.id(), GL_COMPUTE_WORK_GROUP_SIZE, &size.x);
    return size;
}

ivec3 work_groups(const LinkedProgram& program, const ivec2& area) {
    if (const ConstDirective* fixed = program.directives.find("workGroups")) {
        return {fixed->numbers[0], fixed->numbers[1], fixed->numbers[2]};
    }
    vec2 share(1);
    if (const ConstDirective* relative = program.directives.find("workGroupsRender")) {
        share = {relative->numbers[0], relative->numbers[1]};
    }
    return {glm::min(glm::ceil(glm::ceil(vec2(area) * share) / vec2(local_size(program))), 2e9F),
            1};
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

Blend blend_of(const LinkedProgram& program, const ShaderProperties& properties) {
    if (program.source->pass == Pass::Final || program.source->pass == Pass::ShadowComposite)
        return {};
    for (const BlendOverride& blend : properties.blends) {
        if (blend.program == program.name && !blend.buffer) return blend.factors;
    }
    return {};
}

void scale_viewport(const LinkedProgram& program, const ShaderProperties& properties,
                    const vec2& size) {
    const auto found = properties.scales.find(program.name);
    if (found == properties.scales.end() || program.source->pass == Pass::Final) return;
    const ivec2 origin(size * vec2(found->second.x, found->second.y));
    const ivec2 extent(size * static_cast<float>(found->second.scale));
    glViewport(origin.x, origin.y, extent.x, extent.y);
}

}  // namespace

ScreenPasses::ScreenPasses(Rig& rig)
    : rig_(rig), quad_(std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, 4) {
    for (const Program& program : rig.programs.set().programs) {
        if (!program.draws_geometry && !program.patches.empty()) rig.programs.for_pass(program);
    }
}

ColorBuffer& ScreenPasses::buffer(Pass pass, int index) const {
    return pass == Pass::ShadowComposite ? rig_.buffers.shadow_color(index)
                                         : rig_.buffers.color(index);
}

void ScreenPasses::run(Pass pass) {
    // `final` belongs to the composite stage.
    if (pass != Pass::Final) inputs_.flipped.clear();
    for (const FlipOverride& flip : rig_.configuration.properties.flips) {
        const bool is_for_stage = flip.pass == fmt::format("{}_pre", texture_stage(pass));
        if (is_for_stage && flip.flip && pass != Pass::Final) buffer(pass, flip.buffer).flip();
    }
    rig_.uniforms.set("renderStage", 0);
    rig_.uniforms.set("blendFunc", glm::ivec4(0));
    rig_.uniforms.set("atlasSize", ivec2(rig_.materials.atlas().albedo.size()));
    for (const Program& program : rig_.programs.set().programs) {
        if (program.pass != pass || program.draws_geometry || program.patches.empty()) continue;
        const LinkedProgram& linked = rig_.programs.for_pass(program);
        if (program.is_compute()) {
            dispatch(linked);
        } else {
            draw(linked);
        }
    }
    glMemoryBarrier(pass_barrier);
    if (pass == Pass::Final && rig_.programs.set().find("final") == nullptr) copy_to_screen();
}

void ScreenPasses::dispatch(const LinkedProgram& program) {
    const Pass pass = program.source->pass;
    const ivec2 area = pass == Pass::Setup    ? ivec2(1)
                       : pass == Pass::Shadow ? ivec2(rig_.buffers.shadow_resolution())
                                              : rig_.screen_size;
    ivec3 groups = work_groups(program, area);
    const auto& indirect = rig_.configuration.properties.indirect;
    const auto pointer = indirect.find(program.name);
    if (pointer != indirect.end()) {
        groups = ivec3(0);
        // A GPU would have to be waited for, and does not crash on wild counts.
        if (rig_.monitor.is_software())
            glGetNamedBufferSubData(rig_.resources.storage_buffer(pointer->second.buffer),
                                    pointer->second.offset, sizeof(groups), &groups);
    }
    check_work_groups(program, groups);
    rig_.monitor.run(program, rig_.use(program, inputs_, {}), [&] {
        glMemoryBarrier(pass_barrier | GL_COMMAND_BARRIER_BIT);
        if (pointer == indirect.end()) return glDispatchCompute(groups.x, groups.y, groups.z);
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER,
                     rig_.resources.storage_buffer(pointer->second.buffer));
        glDispatchComputeIndirect(pointer->second.offset);
    });
}

std::vector<const Texture*> ScreenPasses::targets_of(const LinkedProgram& program) const {
    if (program.source->pass == Pass::Final) return {&rig_.buffers.screen()};
    std::vector<const Texture*> targets;
    for (const int index : program.targets) {
        targets.push_back(&buffer(program.source->pass, index).other());
        if (targets.back()->size() == targets.front()->size()) continue;
        throw LoadError{{error(Rule::MixedBufferSizes, program.place(),
                               Message("{} draws to {} and {}, whose sizes differ", program.name,
                                       targets.front()->name(), targets.back()->name()))}};
    }
    return targets;
}

void ScreenPasses::draw(const LinkedProgram& program) {
    const ShaderProperties& properties = rig_.configuration.properties;
    const std::vector<const Texture*> targets = targets_of(program);

    const GlHandle framebuffer = draw_into(targets, nullptr, program.name);
    scale_viewport(program, properties, targets.front()->size());
    set_blend(blend_of(program, properties));
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    rig_.quads.begin(program.gl, quad_format());
    rig_.monitor.run(program, rig_.use(program, inputs_, targets), [&] {
        glMemoryBarrier(pass_barrier);
        for (int index = 0; index < rig_.buffers.color_count(); ++index) {
            if (!program.directives.flag(fmt::format("colortex{}MipmapEnabled", index), false))
                continue;
            const Texture& read = rig_.buffers.color(index).current();
            read.generate_mipmaps();
            read.set_filter(true, true);
        }
        rig_.quads.draw(quad_);
        // Before the monitor looks, so that a probe sees what the next pass will.
        if (program.source->pass != Pass::Final) flip_after(program);
    });
}

void ScreenPasses::flip_after(const LinkedProgram& program) {
    std::vector<int> flips = program.targets;
    for (const FlipOverride& flip : rig_.configuration.properties.flips) {
        if (flip.pass != program.name) continue;
        if (flip.flip) {
            flips.push_back(flip.buffer);
        } else {
            std::erase(flips, flip.buffer);
        }
    }
    for (const int index : flips) {
        buffer(program.source->pass, index).flip();
        inputs_.flipped.insert(index);
    }
}

void ScreenPasses::copy_to_screen() const {
    const Texture& picture = rig_.buffers.color(0).current();
    const GlHandle from = draw_into({&picture}, nullptr, "final");
    const GlHandle to = draw_into({&rig_.buffers.screen()}, nullptr, "final");
    glBlitNamedFramebuffer(from.id(), to.id(), 0, 0, picture.size().x, picture.size().y, 0, 0,
                           rig_.screen_size.x, rig_.screen_size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace shaderpack
