#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/preprocessor_rules.h"
#include "validator/rules/rules.h"

namespace shaderpack {

ProgramRules::ProgramRules() : memory_(std::make_unique<RuleMemory>()) {}
ProgramRules::ProgramRules(ProgramRules&&) noexcept = default;
ProgramRules& ProgramRules::operator=(ProgramRules&&) noexcept = default;
ProgramRules::~ProgramRules() = default;

void ProgramRules::check_stage(const PackOutline& pack, const Program& /*program*/,
                               const ParsedStage& stage, Diagnostics& diagnostics) {
    report_oddities(*stage.source, TextKind::Glsl, pack, diagnostics);
}

void ProgramRules::check_program(const ProgramContext& context, ProgramFacts& facts,
                                 Diagnostics& diagnostics) {
    std::vector<StageView> stages;
    stages.reserve(context.lowered.size());
    for (std::size_t index = 0; index < context.lowered.size(); ++index) {
        const StageView& stage = stages.emplace_back(context, index, *memory_, diagnostics);
        if (stage.written.version > stage.target.gl)
            facts.unsupported_version = stage.written.version_location;
        check_required_extensions(stage, diagnostics);
        check_redefined_built_ins(stage, *memory_, diagnostics);
        check_driver_dialect(stage);
        check_unrepaired_text(stage, diagnostics);
        check_ambiguous_calls(stage);
        check_conversions(stage);
        check_reported_refusals(stage);
        check_uninitialised_reads(stage);
        check_unset_results(stage);
        check_memory_limits(stage, *memory_, facts);
        record_uniforms(stage, facts);
        if (context.compiles) record_level_reads(stage, facts);
        if (index > 0) check_stage_interface(stages[index - 1], stage);
    }
    check_shared_declarations(stages);
    check_sampler_limits(stages);
    if (context.compiles) {
        const StageDirectives& directives = context.written.back()->directives;
        if (!context.program.is_compute()) check_divergent_derivatives(stages, directives);
        check_storage_races(stages, directives);
    }
    if (!context.program.is_compute() && !context.program.is_voxys()) {
        check_attributes(stages.front());
        check_fragment_outputs(stages.back(), context.written.back()->directives, facts,
                               diagnostics);
    }
    facts.is_complete = true;
}

void check_frame_rules(const FrameContext& frame, FrameDiagnostics& diagnostics) {
    std::vector<ProgramUses> uses(frame.facts.size());
    for (std::size_t i = 0; i < uses.size(); ++i) {
        if (frame.facts[i] == nullptr) continue;
        uses[i].directives = &frame.facts[i]->directives;
        for (const UniformFact& sampler : frame.facts[i]->samplers)
            uses[i].samplers.push_back(sampler.name);
    }
    const FramePlan plan(frame.configuration, frame.programs, std::move(uses));
    find_frame_faults(plan, diagnostics);
    check_distant_programs(frame, diagnostics);
    check_uniforms(frame, diagnostics);
    check_samplers(frame, plan, diagnostics);
    check_storage_buffers(frame, diagnostics);
    check_unsupported_features(frame, diagnostics);
    check_mip_levels(frame, plan, diagnostics);
    check_faulty_outputs(frame, plan, diagnostics);
    check_unread_buffers(frame, plan, diagnostics);
}

Hash ProgramFacts::hash() const {
    // A new fact stops this compiling until it is named.
    const auto& [own_directives, complete, discards, version, values, textures, blocks, levels,
                 outputs] = *this;
    Hash result = combine(combine(complete ? 1 : 0, values.size()), textures.size());
    if (const auto& list = own_directives.targets)
        result = hash_of(std::span(list->buffers),
                         hash_of(list->place.file, combine(~result, list->place.line)));
    for (const ConstDirective& directive : own_directives.constants) {
        result = hash_of(std::span(directive.numbers),
                         hash_of(directive.name, combine(result, directive.location.offset)));
        if (directive.format != nullptr) result = hash_of(directive.format->name, result);
    }
    const auto add = [&](std::uint32_t high, std::uint32_t low) {
        result = combine(result, Hash{high} << 32 | low);
    };
    add(discards ? 1 : 0, version.offset);
    for (const auto* list : {&values, &textures, &levels}) {
        for (const UniformFact& uniform : *list) {
            add(uniform.name.id(), uniform.type.id());
            add(uniform.written.id() + (uniform.has_own_value ? 1U << 31 : 0),
                uniform.location.offset);
        }
    }
    for (const StorageBlockFact& block : blocks) {
        add(block.written.id(), block.location.offset);
        add(block.binding, block.bytes);
    }
    for (const auto& [buffer, diagnostic] : outputs) {
        result = hash_of(diagnostic.place.file, combine(result, diagnostic.message.hash()));
        add(buffer, diagnostic.place.offset);
    }
    return result;
}

}  // namespace shaderpack
