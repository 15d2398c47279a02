#include "renderer/pipeline/rig.h"

#include <epoxy/gl.h>

#include "compiler/source/text.h"
#include "renderer/gl/saved_storage.h"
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

/// Returns the program's targets and then its images.
std::vector<const Texture*> make_current(Rig& rig, const LinkedProgram& program,
                                         const Inputs& inputs,
                                         std::vector<const Texture*> targets) {
    glUseProgram(program.gl->handle.id());
    rig.uniforms.apply_to(*program.gl);
    bind_samplers(rig, program, inputs, targets);
    bind_images(rig, program, targets);
    return targets;
}

/// While it lasts, draws write neither colour nor depth, and pass where the same surface was drawn.
class NoTrace {
public:
    NoTrace() : was_lifted_(glIsEnabled(GL_POLYGON_OFFSET_FILL) == GL_TRUE) {
        glGetBooleanv(GL_DEPTH_WRITEMASK, &wrote_depth_);
        glGetIntegerv(GL_DEPTH_FUNC, &depth_test_);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glDepthMask(GL_FALSE);
        glDepthFunc(GL_LEQUAL);
        // A twin's depths can differ in their last bits.
        glEnable(GL_POLYGON_OFFSET_FILL);
    }
    ~NoTrace() {
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthMask(wrote_depth_);
        glDepthFunc(depth_test_);
        set_enabled(GL_POLYGON_OFFSET_FILL, was_lifted_);
    }
    NoTrace(const NoTrace&) = delete;
    NoTrace& operator=(const NoTrace&) = delete;

private:
    bool was_lifted_;
    GLboolean wrote_depth_ = GL_FALSE;
    GLint depth_test_ = 0;
};

void rehearse(Rig& rig, const LinkedProgram& real, const Twin& twin, const Inputs& inputs,
              const std::vector<const Texture*>& targets, const Commands& commands) {
    for (Observer* observer : rig.observers) observer->before_rehearsal();
    // A twin can keep samplers that the real program loses, and is not warned about them.
    const std::size_t warnings = rig.diagnostics.size();
    const std::vector<const Texture*> outputs =
        make_current(rig, rig.programs.in_place_of(real, twin.gl), inputs, targets);
    rig.diagnostics.resize(warnings);
    std::optional<SavedStorage> saved;
    if (twin.writes_storage) saved.emplace(*twin.gl, std::span(outputs).subspan(targets.size()));
    const NoTrace no_trace;
    commands(*twin.gl);
}

void add_if_new(Diagnostics& diagnostics, Diagnostic diagnostic) {
    if (std::ranges::find(diagnostics, diagnostic.message, &Diagnostic::message) ==
        diagnostics.end())
        diagnostics.push_back(std::move(diagnostic));
}

}  // namespace

void Rig::run(const LinkedProgram& program, const Inputs& inputs,
              const std::vector<const Texture*>& targets, const Commands& commands,
              std::span<const TextureId> flips) {
    const std::vector<const Texture*> outputs = make_current(*this, program, inputs, targets);
    bool has_run = false;
    bool is_current = true;
    const auto flip = [&] {
        for (const TextureId id : flips) buffers.flip(id);
    };
    const PassRun pass{
        program, outputs, targets, uniforms, inputs.asked_for, [&](const Twin& twin) {
            if (has_run) flip();
            rehearse(*this, program, twin, inputs, targets, commands);
            if (has_run) flip();
            is_current = false;
        }};
    for (Observer* observer : observers) observer->before(pass);
    if (!is_current) make_current(*this, program, inputs, targets);
    mask_unwritten(*this, program, targets);
    commands(*program.gl);
    flip();
    has_run = true;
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
