#pragma once

#include <memory>
#include <vector>

#include "compiler/backend/verifier.h"
#include "validator/rules/rules.h"

namespace shaderpack {

struct ProgramResult {
    Diagnostics diagnostics;
    ProgramFacts facts;
};

/// Checks one program at a time, in every way that Iris patches it. Use one per thread.
class ProgramChecker {
public:
    explicit ProgramChecker(ProofLog& proofs) : verifier_(proofs) {}

    /// Where nothing that the program depends on has changed, an earlier result comes back.
    std::shared_ptr<const ProgramResult> check(const Configuration& configuration,
                                               const Program& program);

    /// Call between groups of programs, to free what only the last group needed.
    void end_group();

    const Verifier::Work& work() const { return verifier_.work(); }

private:
    struct Remembered {
        ParsedProgram parsed;
        Hash context;
        std::shared_ptr<const ProgramResult> result;
    };

    void compile(const ParsedProgram& parsed, const Configuration& configuration,
                 const Program& program, Hash context, ProgramResult& result);

    Frontend frontend_;
    Verifier verifier_;
    ProgramRules rules_;
    std::vector<Remembered> remembered_;
    tsl::robin_set<Hash>
        compiled_cleanly_;  ///< By content, so that equal text in other files counts.
};

}  // namespace shaderpack
