#include "renderer/pipeline/bindings.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"

namespace shaderpack {
namespace {

struct Binding {
    const Texture* texture = nullptr;
    unsigned sampler = 0;

    bool operator==(const Binding&) const = default;
};

SamplerScope scope_of(const Program& program) {
    if (program.draws_geometry) return SamplerScope::World;
    if (program.pass == Pass::Shadow) return SamplerScope::ShadowCompute;
    return program.pass == Pass::ShadowComposite ? SamplerScope::ShadowComposite
                                                 : SamplerScope::Fullscreen;
}

/// Finds the texture for each sampler of one program.
class SamplerResolver {
public:
    SamplerResolver(Rig& rig, const LinkedProgram& program, const Inputs& inputs)
        : rig_(rig), program_(program), inputs_(inputs), scope_(scope_of(*program.source)) {}

    /// What a sampler reads that Iris does not set.
    Binding unit_zero() const {
        return resolve(scope_ == SamplerScope::Fullscreen ? "colortex0" : "gtexture");
    }

    Binding resolve(std::string_view name) const {
        if (const Texture* custom = rig_.resources.sampler(name)) return {custom};
        if (name == "iris_overlay") return {&rig_.materials.overlay()};
        if (name == "iris_centerDepthSmooth") return {&rig_.center_depth};
        if (name == "shadow" && uses("watershadow")) name = "shadowtex1";
        const BuiltinSampler* builtin = find_builtin_sampler(name);
        if (builtin == nullptr || builtin->is_image || !builtin->bound_in(scope_)) return {};
        if (const Texture* replacement = replacement_for(*builtin)) return {replacement};
        if (const Texture* own = from_draw(builtin->texture)) return {own};
        return with_comparison(*builtin);
    }

private:
    bool uses(std::string_view name) const {
        const auto& samplers = program_.gl.samplers;
        return std::ranges::find(samplers, name, &GlProgram::Resource::name) != samplers.end();
    }

    /// Aliases share a unit, so a PNG under any of them replaces all.
    const Texture* replacement_for(const BuiltinSampler& builtin) const {
        if (builtin.texture == BuiltinTexture::Color && inputs_.flipped.contains(builtin.index))
            return nullptr;
        for (const BuiltinSampler& alias : builtin_samplers()) {
            if (alias.texture != builtin.texture || alias.index != builtin.index) continue;
            const std::string_view stage = texture_stage(program_.source->pass);
            if (const Texture* png = rig_.resources.replacement(stage, alias.name)) return png;
        }
        return nullptr;
    }

    const Texture* from_draw(BuiltinTexture kind) const {
        const Material* material = inputs_.material;
        if (material == nullptr) return nullptr;
        if (kind == BuiltinTexture::Albedo) return &material->albedo;
        if (kind == BuiltinTexture::Normals) return &material->normals;
        if (kind == BuiltinTexture::Specular) return &material->specular;
        return kind == BuiltinTexture::Lightmap && !inputs_.has_light ? &rig_.materials.white()
                                                                      : nullptr;
    }

    Binding with_comparison(const BuiltinSampler& builtin) const {
        const Texture* texture = builtin_buffer(rig_, builtin.texture, builtin.index);
        const bool is_separate_name = builtin.texture == BuiltinTexture::ShadowCompare;
        if (!is_separate_name && builtin.texture != BuiltinTexture::ShadowDepth) return {texture};
        const bool separates =
            rig_.configuration.pack->declares_feature("SEPARATE_HARDWARE_SAMPLERS");
        if (rig_.buffers.compares_shadow(builtin.index) && separates == is_separate_name) {
            return {texture, rig_.buffers.shadow_comparison(builtin.index)};
        }
        return {is_separate_name ? nullptr : texture};
    }

    Rig& rig_;
    const LinkedProgram& program_;
    const Inputs& inputs_;
    SamplerScope scope_;
};

void check_binding(Rig& rig, const LinkedProgram& program, const GlProgram::Resource& sampler,
                   const Binding& binding, const std::vector<const Texture*>& targets) {
    if (contains(targets, binding.texture)) {
        rig.monitor.warn(Rule::FeedbackLoop, program,
                         Message("reads {} while it draws to it", sampler.name),
                         "OpenGL leaves the result undefined, so it can differ between GPUs");
    }
    if (sampler.type == GL_SAMPLER_2D_SHADOW && binding.sampler == 0) {
        rig.monitor.warn(
            Rule::ShadowSamplerMismatch, program,
            Message("declares {} as sampler2DShadow, but it does not compare", sampler.name),
            "OpenGL leaves the result undefined; set shadowHardwareFiltering");
    }
}

}  // namespace

const Texture* builtin_buffer(Rig& rig, BuiltinTexture kind, int index) {
    Buffers& buffers = rig.buffers;
    switch (kind) {
        case BuiltinTexture::Color:
            return index < buffers.color_count() ? &buffers.color(index).current() : nullptr;
        case BuiltinTexture::ShadowColor:
            return index < buffers.shadow_color_count() ? &buffers.shadow_color(index).current()
                                                        : nullptr;
        case BuiltinTexture::Depth: return &buffers.depth(index);
        case BuiltinTexture::DistantDepth: return &buffers.distant_depth(index);
        case BuiltinTexture::ShadowDepth:
        case BuiltinTexture::ShadowCompare: return &buffers.shadow_depth(index);
        case BuiltinTexture::Noise: return &rig.resources.noise();
        case BuiltinTexture::Lightmap: return &rig.materials.lightmap();
        case BuiltinTexture::Albedo: return &rig.materials.atlas().albedo;
        case BuiltinTexture::Normals: return &rig.materials.atlas().normals;
        case BuiltinTexture::Specular: return &rig.materials.atlas().specular;
    }
    return nullptr;
}

void bind_samplers(Rig& rig, const LinkedProgram& program, const Inputs& inputs,
                   const std::vector<const Texture*>& targets) {
    const SamplerResolver resolver(rig, program, inputs);
    // Iris keeps units 1 and 2 for the game's overlay and lightmap.
    std::vector<Binding> units = {
        resolver.unit_zero(), {&rig.materials.overlay()}, {&rig.materials.lightmap()}};
    for (const GlProgram::Resource& sampler : program.gl.samplers) {
        const Binding binding = resolver.resolve(sampler.name);
        if (binding.texture == nullptr) {
            // The patcher's names for `texture` and `gcolor` mean unit 0 wherever they stand.
            if (sampler.name.starts_with("iris_") || sampler.name == "gtexture") continue;
            if (rig.resources.is_dropped(sampler.name)) continue;
            rig.monitor.warn(Rule::UnboundSampler, program,
                             Message("uses {}, which Iris does not bind there", sampler.name),
                             "it reads unit 0: the albedo texture for geometry, or colortex0");
            continue;
        }
        check_binding(rig, program, sampler, binding, targets);
        add_once(units, binding);
        glProgramUniform1i(program.gl.handle.id(), sampler.location,
                           static_cast<GLint>(std::ranges::find(units, binding) - units.begin()));
    }
    const int limit = gl_limit(GL_MAX_TEXTURE_IMAGE_UNITS);
    if (std::ssize(units) > limit) {
        throw over_limit(
            Message("{} needs {} texture units with those that Iris reserves; the "
                    "driver has {} (GL_MAX_TEXTURE_IMAGE_UNITS)",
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
    const int limit = gl_limit(GL_MAX_IMAGE_UNITS);
    if (std::ssize(program.gl.images) > limit) {
        throw over_limit(Message("{} uses {} images; the driver has {} units (GL_MAX_IMAGE_UNITS)",
                                 program.name, program.gl.images.size(), limit));
    }
    glBindImageTextures(0, limit, nullptr);
    int unit = 0;
    for (const GlProgram::Resource& image : program.gl.images) {
        const Texture* texture = rig.resources.image(image.name);
        const BuiltinSampler* builtin = find_builtin_sampler(image.name);
        if (builtin != nullptr && builtin->is_image &&
            builtin->bound_in(scope_of(*program.source))) {
            texture = builtin_buffer(rig, builtin->texture, builtin->index);
        }
        if (texture == nullptr) {
            rig.monitor.warn(
                Rule::UnboundSampler, program,
                Message("uses the image {}, which Iris does not bind there", image.name));
            continue;
        }
        const GLenum format = texture->format().gl;
        glBindImageTexture(unit, texture->id(), 0, GL_TRUE, 0, GL_READ_WRITE,
                           format == GL_RGBA ? GL_RGBA8 : format);
        glProgramUniform1i(program.gl.handle.id(), image.location, unit++);
        add_once(outputs, texture);
    }
}

}  // namespace shaderpack
