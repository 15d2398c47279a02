#include "renderer/pipeline/rig.h"

#include <epoxy/gl.h>

#include "compiler/source/text.h"
#include "renderer/pipeline/bindings.h"

namespace shaderpack {
namespace {

/// Some drivers leave a target without an output alone, and others fill it with garbage. Here it is
/// reported, and a full-screen pass makes it magenta.
void mask_unwritten(Rig& rig, const LinkedProgram& program,
                    const std::vector<const Texture*>& targets) {
    const Program& source = *program.pass.program;
    for (int slot = 0; slot < std::ssize(targets); ++slot) {
        const bool written = contains(program.gl->outputs, slot);
        glColorMaski(slot, written, written, written, written);
        // Shadow programs get two targets without asking, and one with no output only discards.
        if (written || source.pass == Pass::Shadow || program.gl->outputs.empty()) continue;
        if (!source.draws_geometry) targets[slot]->clear({1, 0, 1, 1});
        rig.warn(Rule::UnwrittenTarget, program,
                 Message("draws to {} but has no output for it", targets[slot]->name()),
                 "what it then holds depends on the GPU");
    }
}

void add_if_new(Diagnostics& diagnostics, Diagnostic diagnostic) {
    if (std::ranges::find(diagnostics, diagnostic.message, &Diagnostic::message) ==
        diagnostics.end())
        diagnostics.push_back(std::move(diagnostic));
}

}  // namespace

void Rig::run(const LinkedProgram& program, const Inputs& inputs,
              std::vector<const Texture*> targets, const std::function<void()>& commands) {
    glUseProgram(program.gl->handle.id());
    uniforms.apply_to(*program.gl);
    mask_unwritten(*this, program, targets);
    bind_samplers(*this, program, inputs, targets);
    bind_images(*this, program, targets);

    const PassRun pass{program, targets};
    for (Observer* observer : observers) observer->before(pass);
    commands();
    std::for_each(observers.rbegin(), observers.rend(),
                  [&](Observer* observer) { observer->after(pass); });
    report_errors(program.name, program.place());
}

const Texture* Rig::texture(TextureId id, const Inputs& inputs) {
    using enum TextureId::Kind;
    MaterialTextures& materials = scenery.materials();
    const Material& material = inputs.material != nullptr ? *inputs.material : materials.atlas();
    switch (id.kind) {
        case None: return nullptr;
        case Albedo: return &material.albedo;
        case Normals: return &material.normals;
        case Specular: return &material.specular;
        case Lightmap: return inputs.has_light ? &materials.lightmap() : &materials.white();
        case Overlay: return &materials.overlay();
        case CenterDepth: return &center_depth;
        default: break;
    }
    // A depth buffer that nothing draws to is not made. It is all at the far plane.
    const bool is_absent =
        (id.kind == DistantDepth &&
         !plan.configuration.pack->environment.has(Mod::DistantHorizons)) ||
        ((id.kind == ShadowDepth || id.kind == ShadowColor) && !plan.has_shadow_map);
    return is_absent ? &materials.white() : buffers.find(id);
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

void Rig::warn(Rule rule, const LinkedProgram& program, const Message& message, std::string help) {
    add_if_new(diagnostics, warning(rule, program.place(), Message("{} {}", program.name, message),
                                    std::move(help)));
}

void Rig::report_errors(const std::string& where, const Place& place) {
    for (const std::string& message : context.take_errors())
        add_if_new(diagnostics, warning(Rule::GlError, place, Message("{}: {}", where, message)));
}

}  // namespace shaderpack
