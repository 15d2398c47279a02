#pragma once

#include <memory>
#include <vector>

#include "compiler/backend/verifier.h"
#include "compiler/source/lasting_key.h"
#include "validator/rules/rules.h"

namespace shaderpack {

/// What follows from a program's text.
struct ProgramResult {
    Diagnostics diagnostics;
    ProgramFacts facts;
};

struct CheckedProgram {
    ParsedProgram parsed;  ///< Its trees are valid until the next check.
    std::shared_ptr<const ProgramResult> result;
    Diagnostics of_directives;  ///< From its conditions and other directives, which leave no text.
};

/// Covers the ways that a program is patched.
LastingKey patching_context(const Configuration& configuration, const Program& program);

/// Covers all that a program's result depends on besides its stages' text.
Hash program_context(const Configuration& configuration, const Program& program);

/// Checks one program at a time, in every way that Iris patches it. Use one per thread.
class ProgramChecker {
public:
    /// `record_conditions` as for `Frontend`.
    explicit ProgramChecker(ProofLog& proofs, bool record_conditions)
        : proofs_(proofs), record_conditions_(record_conditions) {}

    /// `settings` as for `Frontend::parse`. Where the text is that of an earlier call, so is the
    /// result.
    CheckedProgram check(const Configuration& configuration, const Settings& settings,
                         const Program& program);

    /// Call between groups of programs, to free what only the last group needed.
    void end_group();

private:
    struct StageRules {
        std::weak_ptr<const ParsedStage> stage;
        Diagnostics diagnostics;
    };

    /// All that it has learnt. To keep memory flat over a long sweep, it is dropped as a whole. The
    /// proofs stay, so forgetting costs no compiling.
    struct Memory {
        Memory(ProofLog& proofs, bool record_conditions)
            : frontend(record_conditions), verifier(proofs) {}

        bool is_full() const;

        Frontend frontend;
        Verifier verifier;
        ProgramRules rules;
        std::vector<StageRules> stage_rules;
        tsl::robin_map<Hash, std::shared_ptr<const ProgramResult>> results;
        std::size_t programs = 0;
    };

    const Diagnostics& check_directives(const Pack& pack, const Program& program,
                                        const std::shared_ptr<const ParsedStage>& stage);
    void compile(const ParsedProgram& parsed, const Configuration& configuration,
                 const Program& program, ProgramResult& result);

    ProofLog& proofs_;
    bool record_conditions_;
    std::unique_ptr<Memory> memory_;
};

}  // namespace shaderpack
