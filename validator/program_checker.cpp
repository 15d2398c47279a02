#include "validator/program_checker.h"

#include "compiler/backend/error_wording.h"

namespace shaderpack {
namespace {

/// What lowering depends on besides the stages' text.
Hash lowering_context(const Configuration& configuration, const Program& program) {
    const Target& target = configuration.pack->environment.target;
    Hash hash = hash_of(target.name, combine(target.iris, static_cast<Hash>(program.pass)));
    for (const CustomTexture& texture : configuration.properties.textures) {
        if (texture.lowered_name.empty() || texture.stage != texture_stage(program.pass)) continue;
        hash = hash_of(texture.sampler + ' ' + texture.lowered_name,
                       combine(hash, static_cast<Hash>(texture.raw->shape)));
    }
    return hash;
}

Hash with_patch(Hash seed, const Patch& patch) {
    return combine(seed, Hash(patch.family) << 32 | Hash(patch.alpha_test) << 16 | patch.traits);
}

}  // namespace

std::shared_ptr<const ProgramResult> ProgramChecker::check(const Configuration& configuration,
                                                           const Program& program) {
    ParsedProgram parsed = frontend_.parse(configuration, program);
    const Hash lowering = lowering_context(configuration, program);
    Hash context = lowering;
    for (const Patch& patch : program.patches) context = with_patch(context, patch);
    for (const Remembered& earlier : remembered_) {
        if (earlier.context == context && earlier.parsed == parsed) return earlier.result;
    }

    auto result = std::make_shared<ProgramResult>();
    for (const auto& stage : parsed) {
        result->diagnostics.insert(result->diagnostics.end(), stage->diagnostics.begin(),
                                   stage->diagnostics.end());
        rules_.check_stage(*configuration.pack, program, *stage, result->diagnostics);
    }
    result->facts.directives = parsed.back()->directives;
    compile(parsed, configuration, program, lowering, *result);
    remembered_.push_back({std::move(parsed), context, result});
    return result;
}

void ProgramChecker::compile(const ParsedProgram& parsed, const Configuration& configuration,
                             const Program& program, Hash context, ProgramResult& result) {
    for (const auto& stage : parsed) {
        if (!stage->tree) return;
        context = combine(context, stage->tree->hash());
    }
    const Pack& pack = *configuration.pack;
    for (const Patch& patch : program.patches) {
        const Hash key = with_patch(context, patch);
        const bool is_main = &patch == program.patches.data();
        const bool is_proven = compiled_cleanly_.contains(key);
        if (is_proven && !is_main) continue;
        const std::vector<StageTree> lowered =
            frontend_.lower(parsed, configuration, program, patch, result.diagnostics);
        if (lowered.empty()) continue;
        const std::vector<CompilerError> errors =
            is_proven ? std::vector<CompilerError>() : verifier_.verify(lowered);
        if (errors.empty()) compiled_cleanly_.insert(key);
        for (Diagnostic& each : describe_errors(errors, lowered, pack))
            result.diagnostics.push_back(std::move(each));
        if (is_main)
            rules_.check_program({pack, program, parsed, lowered, errors.empty()}, result.facts,
                                 result.diagnostics);
    }
}

void ProgramChecker::end_group() {
    constexpr std::size_t most_syntax_bytes = std::size_t{64} << 20;
    remembered_.clear();
    frontend_.forget_stages();
    if (frontend_.store().bytes() > most_syntax_bytes) frontend_ = Frontend();
}

}  // namespace shaderpack
