#include "renderer/pipeline/rig.h"

#include <epoxy/gl.h>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/pipeline/bindings.h"

namespace shaderpack {
namespace {

/// Some drivers leave a target without an output alone, and others fill it with garbage. Here it is
/// reported, and a full-screen pass makes it magenta.
void mask_unwritten(Rig& rig, const LinkedProgram& program,
                    const std::vector<const Texture*>& targets) {
    for (int slot = 0; slot < std::ssize(targets); ++slot) {
        const bool written = contains(program.gl.outputs, slot);
        glColorMaski(slot, written, written, written, written);
        // Shadow programs get two targets without asking, and one with no output only discards.
        if (written || program.source->pass == Pass::Shadow || program.gl.outputs.empty()) continue;
        if (!program.source->draws_geometry) targets[slot]->clear({1, 0, 1, 1});
        rig.monitor.warn(Rule::UnwrittenTarget, program,
                         Message("draws to {} but has no output for it", targets[slot]->name()),
                         "what it then holds depends on the GPU");
    }
}

}  // namespace

Rig::Rig(GlContext& context, const Configuration& loaded, PackPrograms& pack_programs,
         GameTextures& textures, const RenderRequest& request, Diagnostics& diagnostics)
    : configuration(loaded),
      programs(pack_programs),
      screen_size(request.size),
      buffers(loaded, pack_programs, request.size),
      materials(textures),
      resources(loaded, pack_programs.directives(), request.size, materials, diagnostics),
      center_depth("centerDepthSmooth", texture_format("R32F"), {1, 1}),
      monitor(
          context, request, [this](const std::string& name) { return buffer_named(name); },
          diagnostics) {}

std::vector<const Texture*> Rig::use(const LinkedProgram& program, const Inputs& inputs,
                                     std::vector<const Texture*> targets) {
    glUseProgram(program.gl.handle.id());
    uniforms.apply_to(program.gl);
    mask_unwritten(*this, program, targets);
    bind_samplers(*this, program, inputs, targets);
    bind_images(*this, program, targets);
    return targets;
}

const Texture* Rig::buffer_named(const std::string& name) {
    if (name == screen_name) return &buffers.screen();
    const BuiltinSampler* builtin = find_builtin_sampler(name);
    for (const Texture* texture :
         {resources.image(name), resources.sampler(name),
          builtin ? builtin_buffer(*this, builtin->texture, builtin->index) : nullptr}) {
        if (texture != nullptr) return texture;
    }
    throw Failure(
        "the pack has no buffer called `{}`; name one such as colortex3, depthtex0, "
        "shadowtex0 or shadowcolor0, a custom image, or screen",
        name);
}

void Rig::set_fog(const Fog& fog, bool enabled) {
    uniforms.set("fogMode", !enabled ? 0 : fog.density > 0 ? GL_EXP2 : GL_LINEAR);
    uniforms.set("fogShape", !enabled ? -1 : fog.is_cylinder ? 1 : 0);
    for (const std::string prefix : {"fog", "iris_Fog"}) {
        uniforms.set(prefix + "Start", fog.start);
        uniforms.set(prefix + "End", fog.end);
        uniforms.set(prefix + "Density", fog.density);
    }
}

std::string_view Rig::setting(std::string_view key) const {
    const Property* property = configuration.properties.all.find(key);
    return property != nullptr ? trim(property->value.text()) : std::string_view();
}

}  // namespace shaderpack
