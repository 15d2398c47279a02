#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/loader_names.h"

namespace shaderpack {
namespace {

struct Use {
    const StageView* stage;
    const GlobalVariable* uniform;
};

/// Once for each element of an array, up to a little past any limit.
std::vector<Use> used(const StageView& stage, Opaque kind) {
    constexpr int plenty = 256;
    std::vector<Use> uses;
    for (const GlobalVariable& uniform : stage.uniforms) {
        if (stage.use_of(uniform.declarator.symbol()).is_used &&
            opaque_kind(uniform.type()) == kind)
            uses.insert(uses.end(), std::min(known_length(uniform), plenty), {&stage, &uniform});
    }
    return uses;
}

/// Points at the first of `uses` that does not fit.
void report(std::span<const Use> uses, std::size_t room, Rule rule, Message message) {
    std::vector<std::string> names;
    for (const Use& use : uses)
        add_once(names, use.stage->spelling(use.stage->site_of(*use.uniform)));
    const Use& first = uses[room];
    first.stage->report(
        first.stage->site_of(*first.uniform),
        error(rule, {}, std::move(message), "they are " + list_in_words(names, names.size())));
}

/// Whether Iris gives a sampler one of the units that it has not reserved.
bool takes_free_unit(const BuiltinSampler* sampler, SamplerScope scope) {
    if (sampler == nullptr) return true;
    const bool is_reserved = sampler->texture == BuiltinTexture::Albedo ||
                             sampler->texture == BuiltinTexture::Lightmap ||
                             (sampler->texture == BuiltinTexture::Color && sampler->index == 0);
    return sampler->bound_in(scope) && !is_reserved;
}

/// Iris keeps two units back. A third always holds the albedo texture, or colortex0.
void check_texture_units(std::span<const Use> samplers) {
    const StageView& any = *samplers[0].stage;
    const SamplerScope scope = sampler_scope(any.program);
    std::vector<Use> units;
    for (const Use& use : samplers) {
        const Symbol name = use.uniform->declarator.symbol();
        const BuiltinSampler* sampler = builtin_sampler(name);
        const auto shares_unit = [&](const Use& other) {
            const BuiltinSampler* alias = builtin_sampler(other.uniform->declarator.symbol());
            return other.uniform->declarator.symbol() == name ||
                   (sampler != nullptr && alias != nullptr && alias->texture == sampler->texture &&
                    alias->index == sampler->index);
        };
        if (takes_free_unit(sampler, scope) &&
            std::none_of(units.begin(), units.end(), shares_unit))
            units.push_back(use);
    }
    const int reserved = scope == SamplerScope::ShadowComposite ? 2 : 3;
    const int room = any.target.limits.samplers - reserved;
    if (std::ssize(units) <= room) return;
    const char* const besides = scope == SamplerScope::Fullscreen ? " besides colortex0"
                                : scope == SamplerScope::ShadowComposite
                                    ? ""
                                    : " besides gtexture and lightmap";
    report(units, room, Rule::TooManySamplers,
           Message("this program reads {} samplers{}, and Iris has texture units for {} on {}",
                   units.size(), besides, room, any.target.name));
}

}  // namespace

void check_sampler_limits(std::span<const StageView> stages) {
    const Target& target = stages[0].target;
    std::vector<Use> all;
    bool fits = true;
    for (const StageView& stage : stages) {
        const auto check = [&](const std::vector<Use>& uses, int limit, Rule rule,
                               const char* noun) {
            if (std::ssize(uses) <= limit) return true;
            report(uses, limit, rule,
                   Message("this {} stage uses {}, and {} allows {}", info(stage.tree.stage).name,
                           count_of(uses.size(), noun), target.name, limit));
            return false;
        };
        const std::vector<Use> samplers = used(stage, Opaque::Sampler);
        fits &= check(samplers, target.limits.samplers, Rule::TooManySamplers, "sampler");
        check(used(stage, Opaque::Image), target.limits.images, Rule::TargetLimit, "image");
        all.insert(all.end(), samplers.begin(), samplers.end());
    }
    if (fits && target.can(Capability::SharesTextureUnits) &&
        std::ssize(all) > target.limits.samplers - 3)
        check_texture_units(all);
}

}  // namespace shaderpack
