#include <algorithm>
#include <bitset>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/loader_names.h"

namespace shaderpack {
namespace {

/// It has no picture behind it to want, so it takes `colortex0` for its texture.
bool is_drawn_first(const Program& program) {
    return program.name.starts_with("gbuffers_terrain") || program.name.starts_with("gbuffers_sky");
}

class SamplerCheck {
public:
    SamplerCheck(const FrameContext& frame, const FramePlan& plan, FrameDiagnostics& diagnostics)
        : plan_(plan), pack_(*frame.configuration.pack), diagnostics_(diagnostics) {
        find_written_buffers(frame);
    }

    void check(const PlannedPass& pass, const ProgramFacts& facts, const UniformFact& sampler) {
        if (sampler.has_own_value) return;
        const Program& program = *pass.program;
        const Binding binding = plan_.bind(pass, sampler.name);
        if (binding.gap == Binding::Gap::UnknownName) return report_unknown(pass, facts, sampler);
        if (binding.gap != Binding::Gap::None) {
            report(program, sampler, Rule::UnboundSampler,
                   Message("`{}` is not bound {}", sampler.written.text(),
                           explain(binding.gap, program)),
                   what_is_read(program, sampler));
            if (sampler.name == "colortex0"_sym &&
                (is_drawn_first(program) || is_name_for_first_unit(pass, facts, sampler)))
                diagnostics_.back().second.severity = Severity::Note;
            return;
        }
        if (opaque_kind(sampler.type) == Opaque::Image || !binding.texture.is_color()) return;
        if (!is_written(binding.texture)) {
            report(program, sampler, Rule::UnwrittenBuffer,
                   Message("`{}` is read, but no program of this dimension writes it",
                           sampler.written.text()),
                   "it holds only its clear colour; check the RENDERTARGETS of the pass that "
                   "should write it");
            if (is_listed_anywhere(binding.texture))
                diagnostics_.back().second.severity = Severity::Note;
        } else if (program.draws_geometry && contains(pass.targets, binding.texture)) {
            report(
                program, sampler, Rule::FeedbackLoop,
                Message("`{}` is read by a program that also draws to it", sampler.written.text()),
                "geometry passes read and write the same texture, so the result differs between "
                "drivers; read a copy");
        }
    }

private:
    std::bitset<32>::reference is_written(TextureId buffer) {
        return written_[buffer.kind == TextureId::Kind::Color ? 0 : 1][buffer.index];
    }

    /// In any branch or dimension. The pack then counts on the clear colour while that is off.
    bool is_listed_anywhere(TextureId buffer) {
        if (!listed_) {
            listed_.emplace();
            for (const GraphFile& file : pack_.graph.files()) {
                add_listed(file.source->text(), "DRAWBUFFERS:", false);
                add_listed(file.source->text(), "RENDERTARGETS:", true);
            }
        }
        return buffer.kind == TextureId::Kind::Color && contains(*listed_, buffer.index);
    }

    void add_listed(std::string_view text, std::string_view label, bool has_commas) {
        for (auto at = text.find(label); at != std::string_view::npos; at = text.find(label)) {
            text.remove_prefix(at + label.size());
            const std::string_view list =
                trim(text.substr(0, text.find_first_not_of("0123456789, ")));
            if (has_commas) {
                for (const std::string_view part : split(list, ','))
                    add_once(*listed_, int(parse_integer(part).value_or(0)));
            } else {
                for (const char digit : list) add_once(*listed_, digit - '0');
            }
        }
    }

    void find_written_buffers(const FrameContext& frame) {
        // The game itself draws to the first of each. Voxy's buffers are listed in a file of its
        // own.
        written_ = {1, 1};
        bool is_known = !pack_.environment.has(Mod::Voxy);
        for (std::size_t i = 0; i < frame.facts.size(); ++i) {
            const Program& program = frame.programs.programs[i];
            const ProgramFacts* facts = frame.facts[i];
            is_known &= facts != nullptr && (facts->is_complete || program.patches.empty());
            if (facts == nullptr) continue;
            add_writes(program, *facts);
            // That output, already reported, was meant for some buffer. Geometry programs often
            // share code that has outputs to spare.
            is_known &=
                !facts->discards_output || program.draws_geometry || program.pass == Pass::Final;
            for (const OutputFact& output : facts->faulty_outputs)
                is_written({color_kind(program.pass), output.buffer}) = true;
        }
        if (!is_known) written_ = {~std::bitset<32>(), ~std::bitset<32>()};
    }

    /// Also of a program that does not run: its buffers are then no slip in a list.
    void add_writes(const Program& program, const ProgramFacts& facts) {
        const auto add = [&](TextureId buffer) {
            if (buffer.is_color()) is_written(buffer) = true;
        };
        if (!program.is_compute() && program.pass != Pass::Final) {
            for (const int index : render_targets(program, facts.directives))
                add({color_kind(program.pass), index});
        }
        for (const UniformFact& sampler : facts.samplers) {
            if (opaque_kind(sampler.type) == Opaque::Image) add(plan_.meaning_of(sampler.name));
        }
        // A buffer that is given a clear colour may be meant to hold just that.
        for (const ConstDirective& directive : facts.directives.constants) {
            constexpr std::string_view suffix = "ClearColor";
            if (directive.name.ends_with(suffix))
                add(plan_.meaning_of(Symbol::intern(
                    directive.name.substr(0, directive.name.size() - suffix.size()))));
        }
    }

    std::string explain(Binding::Gap gap, const Program& program) const {
        using enum Binding::Gap;
        const SamplerScope scope = sampler_scope(program);
        switch (gap) {
            case TooFewBuffers:
                return fmt::format("on this target, which has {} colour buffers",
                                   plan_.count_of(TextureId::Kind::Color));
            case NotOnThisLoader: return "by " + pack_.environment.loader().name;
            case NeedsHigherShadowColor: return "without the feature flag HIGHER_SHADOWCOLOR";
            case NeedsSeparateSamplers:
                return "without the feature flag SEPARATE_HARDWARE_SAMPLERS";
            case NeedsHardwareFiltering: return "without shadowHardwareFiltering";
            default:
                return scope == SamplerScope::World        ? "in programs that draw geometry"
                       : scope == SamplerScope::Fullscreen ? "in full-screen passes"
                                                           : "in the shadow passes";
        }
    }

    static std::string what_is_read(const Program& program, const UniformFact& sampler) {
        if (opaque_kind(sampler.type) == Opaque::Image) return "it uses whichever image has unit 0";
        return sampler_scope(program) == SamplerScope::Fullscreen
                   ? "it reads colortex0 instead"
                   : "it reads the albedo texture instead";
    }

    /// Packs give unit 0 a name of their own on purpose, but then have no other name for it.
    bool is_name_for_first_unit(const PlannedPass& pass, const ProgramFacts& facts,
                                const UniformFact& sampler) const {
        const SamplerScope scope = sampler_scope(*pass.program);
        const TextureId first =
            plan_.bind(pass, scope == SamplerScope::Fullscreen ? "colortex0"_sym : "gtexture"_sym)
                .texture;
        return sampler.type.text() == "sampler2D" && !pass.program->is_compute() &&

               std::ranges::none_of(facts.samplers, [&](const UniformFact& other) {
                   const Binding binding = plan_.bind(pass, other.name);
                   return &other != &sampler &&
                          (binding.gap == Binding::Gap::UnknownName ||
                           (binding.gap == Binding::Gap::None && binding.texture == first));
               });
    }

    void report_unknown(const PlannedPass& pass, const ProgramFacts& facts,
                        const UniformFact& sampler) {
        const Program& program = *pass.program;
        if (sampler.name.text().starts_with("vx") && pack_.environment.has(Mod::Voxy)) return;
        Suggestion nearest(sampler.written.text());
        for (const BuiltinSampler& each : builtin_samplers()) nearest.consider(each.name);
        for (const Symbol name : plan_.own_names()) nearest.consider(name.text());
        report(program, sampler, Rule::UnboundSampler,
               Message("nothing binds a texture to `{}`", sampler.written.text()),
               nearest.best().empty() ? what_is_read(program, sampler) : nearest.question());
        Diagnostic& added = diagnostics_.back().second;
        added.offer_renaming(sampler.written.text(), nearest.best());
        if (pack_.read_names().in_properties(sampler.written.text()))
            added.cause = "the unbound names of " + added.place.file;
        if (nearest.best().empty() && !pack_.read_names().in_properties(sampler.written.text()) &&
            is_name_for_first_unit(pass, facts, sampler))
            added.severity = Severity::Note;
    }

    void report(const Program& program, const UniformFact& sampler, Rule rule, Message message,
                std::string help) {
        diagnostics_.emplace_back(&program, warning(rule, sampler.place(pack_.sources),
                                                    std::move(message), std::move(help)));
        Diagnostic& added = diagnostics_.back().second;
        added.cause =
            rule == Rule::FeedbackLoop ? "the feedback of " + program.name : added.message.text();
    }

    const FramePlan& plan_;
    const Pack& pack_;
    FrameDiagnostics& diagnostics_;
    std::array<std::bitset<32>, 2> written_;  ///< colortex, then shadowcolor.
    std::optional<std::vector<int>> listed_;
};

}  // namespace

void check_samplers(const FrameContext& frame, const FramePlan& plan,
                    FrameDiagnostics& diagnostics) {
    SamplerCheck rule(frame, plan, diagnostics);
    for (const PlannedPass& pass : plan.passes) {
        const ProgramFacts* facts = frame.facts_of(*pass.program);
        if (facts == nullptr) continue;
        for (const UniformFact& sampler : facts->samplers) rule.check(pass, *facts, sampler);
    }
}

}  // namespace shaderpack
