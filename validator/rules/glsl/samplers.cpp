#include <algorithm>
#include <bitset>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/loader_names.h"

namespace shaderpack {
namespace {

using enum BuiltinTexture;

BuiltinTexture drawn_by(const Program& program) {
    return program.draws_to_shadows() ? ShadowColor : Color;
}

bool is_same_texture(const BuiltinSampler* a, const BuiltinSampler* b) {
    return a != nullptr && b != nullptr && a->texture == b->texture && a->index == b->index &&
           a->is_image == b->is_image;
}

class SamplerCheck {
public:
    SamplerCheck(const FrameContext& frame, FrameDiagnostics& diagnostics)
        : frame_(frame),
          pack_(*frame.configuration.pack),
          properties_(frame.configuration.properties),
          diagnostics_(diagnostics) {
        find_custom_names();
        find_written_buffers();
    }

    void check(const Program& program, const ProgramFacts& facts, const UniformFact& sampler) {
        const BuiltinSampler* builtin = builtin_sampler(sampler.name);
        if (sampler.has_own_value || contains(custom_names_, sampler.name) ||
            is_replaced(program, sampler, builtin))
            return;
        if (builtin == nullptr) return report_unknown(program, sampler);
        if (const std::string reason = why_unbound(program, *builtin); !reason.empty())
            return report(program, sampler, Rule::UnboundSampler,
                          Message("`{}` is not bound {}", sampler.written.text(), reason),
                          what_is_read(program, sampler));
        if (builtin->is_image || (builtin->texture != Color && builtin->texture != ShadowColor))
            return;

        if (!written(builtin->texture)[builtin->index]) {
            report(program, sampler, Rule::UnwrittenBuffer,
                   Message("`{}` is read, but no program of this dimension writes it",
                           sampler.written.text()),
                   "it holds only its clear colour; check the RENDERTARGETS of the pass that "
                   "should write it");
        } else if (program.draws_geometry && drawn_by(program) == builtin->texture &&
                   contains(render_targets(program, facts.directives), builtin->index)) {
            report(
                program, sampler, Rule::FeedbackLoop,
                Message("`{}` is read by a program that also draws to it", sampler.written.text()),
                "geometry passes read and write the same texture, so the result differs between "
                "drivers; read a copy");
        }
    }

private:
    std::bitset<32>& written(BuiltinTexture kind) { return written_[kind == Color ? 0 : 1]; }

    void find_custom_names() {
        const auto add = [&](const std::string& name) {
            if (!name.empty()) custom_names_.push_back(Symbol::intern(name));
        };
        const bool has_resources = pack_.environment.target.can(Capability::CustomResources);
        for (const CustomTexture& texture : properties_.textures) {
            add(texture.lowered_name);
            if (texture.stage.empty() && has_resources) add(texture.sampler);
            if (!texture.stage.empty() && !texture.raw)
                replacements_.push_back({&texture, find_builtin_sampler(texture.sampler)});
        }
        for (const CustomImage& image : properties_.images) {
            if (!has_resources) break;
            add(image.name);
            add(image.sampler);
        }
    }

    void find_written_buffers() {
        // The game itself draws to the first of each. Voxy's buffers are listed in a file of its
        // own.
        written_ = {1, 1};
        bool is_known = !pack_.environment.has(Mod::Voxy);
        for (std::size_t i = 0; i < frame_.facts.size(); ++i) {
            const Program& program = frame_.programs.programs[i];
            const ProgramFacts* facts = frame_.facts[i];
            is_known &= facts != nullptr && (facts->is_complete || program.patches.empty());
            if (facts == nullptr) continue;
            add_writes(program, *facts);
            // That output, already reported, was meant for some buffer. Geometry programs often
            // share code that has outputs to spare.
            is_known &=
                !facts->discards_output || program.draws_geometry || program.pass == Pass::Final;
        }
        if (!is_known) written_ = {~std::bitset<32>(), ~std::bitset<32>()};
    }

    void add_writes(const Program& program, const ProgramFacts& facts) {
        if (!program.is_compute() && program.pass != Pass::Final) {
            for (const int buffer : render_targets(program, facts.directives))
                written(drawn_by(program)).set(buffer);
        }
        for (const UniformFact& sampler : facts.samplers) {
            const BuiltinSampler* image = builtin_sampler(sampler.name);
            if (image != nullptr && image->is_image) written(image->texture).set(image->index);
        }
        // A buffer that is given a clear colour may be meant to hold just that.
        for (const ConstDirective& directive : facts.directives.constants) {
            constexpr std::string_view suffix = "ClearColor";
            if (!directive.name.ends_with(suffix)) continue;
            const BuiltinSampler* buffer = find_builtin_sampler(
                directive.name.substr(0, directive.name.size() - suffix.size()));
            if (buffer != nullptr) written(buffer->texture).set(buffer->index);
        }
    }

    bool is_replaced(const Program& program, const UniformFact& sampler,
                     const BuiltinSampler* builtin) const {
        return std::any_of(replacements_.begin(), replacements_.end(), [&](const auto& each) {
            return (is_same_texture(each.second, builtin) ||
                    each.first->sampler == sampler.name.text()) &&
                   each.first->stage == texture_stage(program.pass);
        });
    }

    /// Empty if it is bound, or if unit 0 holds what the name means anyway.
    std::string why_unbound(const Program& program, const BuiltinSampler& sampler) const {
        const Environment& environment = pack_.environment;
        const SamplerScope scope = sampler_scope(program);
        if (sampler.texture == Albedo && scope == SamplerScope::Fullscreen) return "";
        if (!sampler.bound_in(scope))
            return fmt::format("in {}", scope == SamplerScope::World ? "programs that draw geometry"
                                        : scope == SamplerScope::Fullscreen ? "full-screen passes"
                                                                            : "the shadow passes");
        if (sampler.texture == Color && sampler.index >= environment.color_buffers())
            return fmt::format("on this target, which has {} colour buffers",
                               environment.color_buffers());
        const char* feature = sampler.texture == ShadowCompare ? "SEPARATE_HARDWARE_SAMPLERS"
                              : sampler.texture == ShadowColor && sampler.index > 1
                                  ? "HIGHER_SHADOWCOLOR"
                                  : nullptr;
        const Loader& loader = environment.loader();
        if ((feature != nullptr && !loader.can(Capability::FeatureFlags)) ||
            (sampler.texture == DistantDepth && !loader.can(Capability::Mods)))
            return "by " + loader.name;
        return feature != nullptr && !pack_.declares_feature(feature)
                   ? fmt::format("without the feature flag {}", feature)
                   : "";
    }

    static std::string what_is_read(const Program& program, const UniformFact& sampler) {
        if (opaque_kind(sampler.type) == Opaque::Image) return "it uses whichever image has unit 0";
        return sampler_scope(program) == SamplerScope::Fullscreen
                   ? "it reads colortex0 instead"
                   : "it reads the albedo texture instead";
    }

    void report_unknown(const Program& program, const UniformFact& sampler) {
        if (sampler.name.text().starts_with("vx") && pack_.environment.has(Mod::Voxy)) return;
        Suggestion nearest(sampler.written.text());
        for (const BuiltinSampler& each : builtin_samplers()) nearest.consider(each.name);
        for (const Symbol name : custom_names_) nearest.consider(name.text());
        report(program, sampler, Rule::UnboundSampler,
               Message("nothing binds a texture to `{}`", sampler.written.text()),
               nearest.best().empty() ? what_is_read(program, sampler) : nearest.question());
        diagnostics_.back().second.offer(nearest.best());
    }

    void report(const Program& program, const UniformFact& sampler, Rule rule, Message message,
                std::string help) {
        diagnostics_.emplace_back(&program, warning(rule, sampler.place(pack_.sources),
                                                    std::move(message), std::move(help)));
    }

    const FrameContext& frame_;
    const Pack& pack_;
    const ShaderProperties& properties_;
    FrameDiagnostics& diagnostics_;
    std::vector<Symbol> custom_names_;
    /// The pictures that stand in for a sampler in one stage.
    std::vector<std::pair<const CustomTexture*, const BuiltinSampler*>> replacements_;
    std::array<std::bitset<32>, 2> written_;  ///< colortex, then shadowcolor.
};

}  // namespace

void check_samplers(const FrameContext& frame, FrameDiagnostics& diagnostics) {
    SamplerCheck rule(frame, diagnostics);
    frame.for_each_program([&](const Program& program, const ProgramFacts& facts) {
        for (const UniformFact& sampler : facts.samplers) rule.check(program, facts, sampler);
    });
}

}  // namespace shaderpack
