#include "validator/program_checker.h"

#include <fmt/core.h>

#include "compiler/backend/error_wording.h"
#include "compiler/source/crash_report.h"

namespace shaderpack {
namespace {

/// What lowering depends on besides the stages' text and the patch.
LastingKey lowering_context(const Configuration& configuration, const Program& program) {
    const Target& target = configuration.pack->environment.target;
    LastingKey key = LastingKey::of(target.name, target.loader->version, program.pass);
    if (program.is_voxys()) {
        key.add(program.name, target.minecraft);
        for (const CustomUniform& uniform : configuration.properties.uniforms)
            key.add(uniform.type, uniform.name);
    }
    for (const CustomTexture& texture : configuration.properties.textures) {
        if (!texture.lowered_name.empty() && texture.stage == texture_stage(program.pass))
            key.add(texture.sampler, texture.lowered_name, texture.raw->shape);
    }
    return key;
}

LastingKey key_of(const Patch& patch) {
    return LastingKey::of(patch.family, patch.alpha_test, int(patch.traits));
}

/// Of all that a verdict depends on. A number counts by its type, unless the compiler may need it.
Hash verdict_hash(const StageTree& tree) {
    std::vector<Hash> hashes;
    hashes.reserve(tree.items.size());
    for (const Item& item : tree.items)
        hashes.push_back(item->storage ? item->hash : item->shape_hash);
    return hash_of(std::span(hashes), tree.header_hash());
}

std::string describe_work(const Program& program, const Settings& settings) {
    std::string text = "checking " + program.stages.back().file->source->path();
    for (const Setting& setting : settings)
        text += fmt::format(" --set {}={}", setting.option.text(), setting.value.text());
    return text;
}

void append(Diagnostics& to, const Diagnostics& more) {
    to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

LastingKey patching_context(const Configuration& configuration, const Program& program) {
    LastingKey key = lowering_context(configuration, program);
    for (const Patch& patch : program.patches) key.add(key_of(patch));
    return key;
}

Hash program_context(const Configuration& configuration, const Program& program) {
    Hash hash = combine(patching_context(configuration, program).hash(),
                        reinterpret_cast<std::uintptr_t>(configuration.glsl_macros.get()));
    for (const ProgramStage& stage : program.stages)
        hash = combine(hash, reinterpret_cast<std::uintptr_t>(stage.file));
    return hash;
}

bool ProgramChecker::Memory::is_full() const {
    // Past these, starting afresh costs less than the memory is worth.
    constexpr std::size_t most_syntax_bytes = std::size_t{32} << 20;
    constexpr std::size_t most_programs = 2048;
    return frontend.store().bytes() > most_syntax_bytes || programs > most_programs;
}

CheckedProgram ProgramChecker::check(const Configuration& configuration, const Settings& settings,
                                     const Program& program) {
    if (!memory_ || memory_->is_full())
        memory_ = std::make_unique<Memory>(proofs_, record_conditions_);

    CheckedProgram checked{memory_->frontend.parse(configuration, settings, program)};
    Hash key = program_context(configuration, program);
    for (const auto& stage : checked.parsed) {
        key = combine(key, stage->content);
        append(checked.of_directives, check_directives(*configuration.pack, program, stage));
    }
    if (const auto known = memory_->results.find(key); known != memory_->results.end()) {
        checked.result = known->second;
        return checked;
    }
    ++memory_->programs;
    auto result = std::make_shared<ProgramResult>();
    for (const auto& stage : checked.parsed) append(result->diagnostics, stage->diagnostics);
    result->facts.directives = checked.parsed.back()->directives;
    const Activity activity(describe_work(program, settings));
    compile(checked.parsed, configuration, program, *result);
    checked.result = memory_->results[key] = std::move(result);
    return checked;
}

const Diagnostics& ProgramChecker::check_directives(
    const Pack& pack, const Program& program, const std::shared_ptr<const ParsedStage>& stage) {
    std::erase_if(memory_->stage_rules,
                  [](const StageRules& known) { return known.stage.expired(); });
    for (const StageRules& known : memory_->stage_rules) {
        if (!known.stage.owner_before(stage) && !stage.owner_before(known.stage))
            return known.diagnostics;
    }
    Diagnostics& diagnostics = memory_->stage_rules.emplace_back(StageRules{stage, {}}).diagnostics;
    memory_->rules.check_stage(pack, program, *stage, diagnostics);
    return diagnostics;
}

void ProgramChecker::compile(const ParsedProgram& parsed, const Configuration& configuration,
                             const Program& program, ProgramResult& result) {
    Hash text = lowering_context(configuration, program).hash();
    for (const auto& stage : parsed) {
        if (!stage->tree) return;
        text = combine(text, verdict_hash(*stage->tree));
    }
    const PackOutline pack(*configuration.pack);
    for (const Patch& patch : program.patches) {
        const Hash key = combine(text, key_of(patch).hash());
        const bool is_main = &patch == program.patches.data();
        const bool is_proven = memory_->verifier.proofs().contains(key);
        if (is_proven && !is_main) continue;
        const std::vector<StageTree> lowered = memory_->frontend.lower_for_glslang(
            parsed, configuration, program, patch, result.diagnostics);
        if (lowered.empty()) continue;
        const std::vector<CompilerError> errors =
            is_proven ? std::vector<CompilerError>() : memory_->verifier.verify(lowered);
        if (errors.empty() && !is_proven) memory_->verifier.proofs().exchange({&key, 1});
        append(result.diagnostics, describe_errors(errors, lowered, pack));
        if (is_main)
            memory_->rules.check_program({pack, program, parsed, lowered, errors.empty()},
                                         result.facts, result.diagnostics);
    }
}

void ProgramChecker::end_group() {
    if (!memory_) return;
    memory_->results.clear();
    memory_->frontend.forget_stages();
}

}  // namespace shaderpack
