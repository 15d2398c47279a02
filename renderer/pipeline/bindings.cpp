#include "renderer/pipeline/bindings.h"

#include <epoxy/gl.h>

#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"

namespace shaderpack {
namespace {

struct Unit {
    const Texture* texture = nullptr;
    unsigned sampler = 0;

    bool operator==(const Unit&) const = default;
};

Unit unit_for(Rig& rig, const Binding& binding, const Inputs& inputs) {
    const Texture* texture = rig.texture(binding.texture, inputs);
    if (texture == nullptr) texture = rig.texture(binding.otherwise, inputs);
    return {texture, binding.compares && rig.plan.has_shadow_map
                         ? rig.buffers.shadow_comparison(binding.texture.index)
                         : 0};
}

void check_unit(Rig& rig, const LinkedProgram& program, const GlProgram::Resource& sampler,
                const Unit& unit, const std::vector<const Texture*>& targets) {
    if (contains(targets, unit.texture)) {
        rig.warn(Rule::FeedbackLoop, program,
                 Message("reads {} while it draws to it", sampler.name),
                 "OpenGL leaves the result undefined, so it can differ between GPUs");
    }
    if (sampler.type == GL_SAMPLER_2D_SHADOW && unit.sampler == 0) {
        rig.warn(Rule::ShadowSamplerMismatch, program,
                 Message("declares {} as sampler2DShadow, but it does not compare", sampler.name),
                 "OpenGL leaves the result undefined; set shadowHardwareFiltering");
    }
}

}  // namespace

void bind_samplers(Rig& rig, const LinkedProgram& program, const Inputs& inputs,
                   const std::vector<const Texture*>& targets) {
    const GlProgram& gl = *program.gl;
    // Iris keeps units 1 and 2 for the game's overlay and lightmap.
    std::vector<Unit> units = {unit_for(rig,
                                        {.texture = rig.plan.unit_zero(program.pass),
                                         .otherwise = {TextureId::Kind::Color}},
                                        inputs),
                               {rig.texture({TextureId::Kind::Overlay})},
                               {rig.texture({TextureId::Kind::Lightmap})}};
    if (sampler_scope(*program.pass.program) == SamplerScope::ShadowComposite) units[0] = {};
    for (std::size_t index = 0; index < gl.samplers.size(); ++index) {
        const GlProgram::Resource& sampler = gl.samplers[index];
        int number = sampler.first_unit;
        if (program.samplers[index].gap != Binding::Gap::None) {
            rig.warn(Rule::UnboundSampler, program,
                     Message("uses {}, which Iris does not bind there", sampler.name),
                     "it reads unit 0: the albedo texture for geometry, or colortex0");
        } else {
            const Unit unit = unit_for(rig, program.samplers[index], inputs);
            check_unit(rig, program, sampler, unit, targets);
            add_once(units, unit);
            number = static_cast<int>(std::ranges::find(units, unit) - units.begin());
        }
        glProgramUniform1i(gl.handle.id(), sampler.location, number);
    }
    const int limit = gl_limit(GL_MAX_TEXTURE_IMAGE_UNITS);
    if (std::ssize(units) > limit) {
        throw over_limit(
            Message("{} needs {} texture units with those that Iris reserves; the driver has {} "
                    "(GL_MAX_TEXTURE_IMAGE_UNITS)",
                    program.name, units.size(), limit));
    }
    glBindTextures(0, limit, nullptr);
    glBindSamplers(0, limit, nullptr);
    for (std::size_t unit = 0; unit < units.size(); ++unit) {
        if (units[unit].texture != nullptr) glBindTextureUnit(unit, units[unit].texture->id());
        glBindSampler(unit, units[unit].sampler);
    }
}

void bind_images(Rig& rig, const LinkedProgram& program, std::vector<const Texture*>& outputs) {
    const GlProgram& gl = *program.gl;
    const int limit = gl_limit(GL_MAX_IMAGE_UNITS);
    if (std::ssize(gl.images) > limit) {
        throw over_limit(Message("{} uses {} images; the driver has {} units (GL_MAX_IMAGE_UNITS)",
                                 program.name, gl.images.size(), limit));
    }
    glBindImageTextures(0, limit, nullptr);
    int unit = 0;
    for (std::size_t index = 0; index < gl.images.size(); ++index) {
        const GlProgram::Resource& image = gl.images[index];
        const TextureId id = program.images[index].texture;
        const bool is_made =
            id.kind == TextureId::Kind::ShadowColor
                ? rig.plan.has_shadow_map
                : id.kind == TextureId::Kind::Color || id.kind == TextureId::Kind::StorageImage;
        if (program.images[index].gap != Binding::Gap::None || !is_made) {
            glProgramUniform1i(gl.handle.id(), image.location, image.first_unit);
            rig.warn(Rule::UnboundSampler, program,
                     Message("uses the image {}, which Iris does not bind there", image.name));
            continue;
        }
        const Texture* texture = rig.texture(id);
        const GLenum format = texture->format().gl;
        glBindImageTexture(unit, texture->id(), 0, GL_TRUE, 0, GL_READ_WRITE,
                           format == GL_RGBA ? GL_RGBA8 : format);
        glProgramUniform1i(gl.handle.id(), image.location, unit++);
        add_once(outputs, texture);
    }
}

}  // namespace shaderpack
