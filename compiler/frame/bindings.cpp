#include <algorithm>

#include "compiler/frame/frame_plan.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

TextureId texture_of(const BuiltinSampler& sampler) {
    using enum TextureId::Kind;
    // In the order of `BuiltinTexture`.
    constexpr TextureId::Kind kinds[] = {Albedo,      Lightmap,    Normals,      Specular,
                                         Color,       Depth,       DistantDepth, ShadowDepth,
                                         ShadowDepth, ShadowColor, Noise};
    return {kinds[static_cast<int>(sampler.texture)], sampler.index};
}

}  // namespace

SamplerScope sampler_scope(const Program& program) {
    if (program.draws_geometry) return SamplerScope::World;
    if (program.pass == Pass::Shadow) return SamplerScope::ShadowCompute;
    return program.pass == Pass::ShadowComposite ? SamplerScope::ShadowComposite
                                                 : SamplerScope::Fullscreen;
}

void FramePlan::name_custom_textures() {
    const ShaderProperties& properties = configuration.properties;
    const bool has_resources =
        configuration.pack->environment.target.can(Capability::CustomResources);
    const auto add = [&](const std::string& name, TextureId texture) {
        if (!name.empty()) own_names_.emplace_back(Symbol::intern(name), texture);
    };
    for (int index = 0; index < std::ssize(properties.textures); ++index) {
        const CustomTexture& custom = properties.textures[index];
        const TextureId texture{TextureId::Kind::Custom, index};
        if (!custom.lowered_name.empty()) {
            add(custom.lowered_name, texture);
        } else if (custom.stage.empty() && custom.sampler != "noisetex") {
            if (has_resources) add(custom.sampler, texture);
        } else if (const BuiltinSampler* replaced =
                       builtin_sampler(Symbol::intern(custom.sampler))) {
            // That of one stage wins over `texture.noise`.
            replacements_.insert(custom.stage.empty() ? replacements_.end() : replacements_.begin(),
                                 {custom.stage, texture_of(*replaced), texture});
        }
    }
    for (int index = 0; configuration.pack->environment.has(Mod::Voxy) && index < 2; ++index)
        add(name_of({TextureId::Kind::VoxyDepth, index}), {TextureId::Kind::VoxyDepth, index});
    for (int index = 0; has_resources && index < std::ssize(properties.images); ++index) {
        add(properties.images[index].name, {TextureId::Kind::StorageImage, index});
        add(properties.images[index].sampler, {TextureId::Kind::StorageImage, index});
    }
}

std::vector<Symbol> FramePlan::own_names() const {
    std::vector<Symbol> names;
    names.reserve(own_names_.size());
    for (const auto& [name, texture] : own_names_) names.push_back(name);
    return names;
}

TextureId FramePlan::meaning_of(Symbol name) const {
    for (const auto& [own, texture] : own_names_) {
        if (own == name) return texture;
    }
    const BuiltinSampler* sampler = builtin_sampler(name);
    if (sampler == nullptr) return {};
    const TextureId texture = texture_of(*sampler);
    for (const Replacement& each : replacements_) {
        if (each.replaced == texture && each.stage.empty()) return each.picture;
    }
    return texture.is_color() && texture.index >= count_of(texture.kind) ? TextureId() : texture;
}

TextureId FramePlan::unit_zero(const PlannedPass& pass) const {
    const SamplerScope scope = sampler_scope(*pass.program);
    if (scope == SamplerScope::Fullscreen) return bind(pass, "colortex0"_sym).texture;
    return {scope == SamplerScope::ShadowComposite ? TextureId::Kind::None
                                                   : TextureId::Kind::Albedo};
}

Binding::Gap FramePlan::find_gap(const BuiltinSampler& sampler, SamplerScope scope) const {
    using enum Binding::Gap;
    const Pack& pack = *configuration.pack;
    const Target& target = pack.environment.target;
    if (!sampler.bound_in(scope)) return NotInThisPass;
    const bool is_past_last = texture_of(sampler).is_color() && sampler.index >= 2 &&
                              sampler.index >= count_of(texture_of(sampler).kind);
    switch (sampler.texture) {
        case BuiltinTexture::Color: return is_past_last ? TooFewBuffers : None;
        case BuiltinTexture::DistantDepth:
            return target.can(Capability::Mods) ? None : NotOnThisLoader;
        case BuiltinTexture::ShadowColor:
            if (sampler.index >= 2 && !target.can(Capability::FeatureFlags)) return NotOnThisLoader;
            return is_past_last ? NeedsHigherShadowColor : None;
        case BuiltinTexture::ShadowCompare:
            if (!target.can(Capability::FeatureFlags)) return NotOnThisLoader;
            if (!pack.declares_feature("SEPARATE_HARDWARE_SAMPLERS")) return NeedsSeparateSamplers;
            return filters_in_hardware(sampler.index) ? None : NeedsHardwareFiltering;
        default: return None;
    }
}

Binding FramePlan::bind(const PlannedPass& pass, Symbol name) const {
    using Kind = TextureId::Kind;
    for (const auto& [own, texture] : own_names_) {
        if (own == name)
            return {
                .texture = texture,
                .otherwise = name != "colortex0"_sym ? unit_zero(pass) : TextureId{Kind::Color}};
    }
    if (name == "iris_nearDepth"_sym) return {{Kind::Depth}};
    if (name == "iris_overlay"_sym) return {{Kind::Overlay}};
    if (name == "iris_centerDepthSmooth"_sym) return {{Kind::CenterDepth}};
    if (name == "shadow"_sym && contains(pass.uses.samplers, "watershadow"_sym))
        name = "shadowtex1"_sym;

    const BuiltinSampler* sampler = builtin_sampler(name);
    const SamplerScope scope = sampler_scope(*pass.program);
    if (sampler == nullptr)
        return {unit_zero(pass),
                name.text().starts_with("iris_") ? Binding::Gap::None : Binding::Gap::UnknownName};
    const TextureId texture = texture_of(*sampler);
    // `gcolor` is lowered to `gtexture` in every pass, and unit 0 is what both mean.
    if (texture.kind == Kind::Albedo && scope == SamplerScope::Fullscreen) return {unit_zero(pass)};
    if (const Binding::Gap gap = find_gap(*sampler, scope); gap != Binding::Gap::None)
        return {unit_zero(pass), gap};

    // A picture cannot take the place of an image, nor of the textures that come with a draw.
    const bool can_be_replaced = !sampler->is_image && texture.is_the_packs() &&
                                 !(texture.kind == Kind::Color && pass.lapsed[texture.index]);
    for (const Replacement& each : replacements_) {
        if (can_be_replaced && each.replaced == texture &&
            (each.stage.empty() || each.stage == texture_stage(pass.program->pass)))
            return {.texture = each.picture, .otherwise = texture};
    }
    const bool compares =
        sampler->texture == BuiltinTexture::ShadowCompare ||
        (texture.kind == Kind::ShadowDepth && filters_in_hardware(texture.index) &&
         !configuration.pack->declares_feature("SEPARATE_HARDWARE_SAMPLERS"));
    return {.texture = texture, .compares = compares};
}

}  // namespace shaderpack
