#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <tsl/robin_map.h>

#include "compiler/backend/proofs.h"
#include "compiler/backend/stage_keys.h"
#include "compiler/backend/whole_compile.h"

namespace shaderpack {

class Excerpt;

/// Gives the verdict of `compile_program` while showing glslang only what it has not yet accepted.
/// An excerpt is trusted to pass, and to fail inside bodies and initial values. Any other errors
/// come from the whole stage. Use one per thread, all on the same log.
class Verifier {
public:
    explicit Verifier(ProofLog& log) : proofs_(log) {}

    std::vector<CompilerError> verify(std::span<const StageTree> stages);

    struct Work {
        std::size_t excerpts = 0;
        std::size_t excerpt_bytes = 0;
        std::size_t whole_stages = 0;
    };
    /// Its view of the log, to which a caller may add keys of its own.
    Proofs& proofs() { return proofs_; }
    const Work& work() const { return work_; }

private:
    struct StageVerdict {
        std::vector<CompilerError> errors;
        std::vector<InterfaceEntry> interface;
    };
    struct Unproven;

    const StageVerdict& verify_stage(const StageTree& tree, Hash hash);
    StageSummary find_unproven(const StageTree& tree, Unproven& unproven);
    bool passes(const StageTree& tree, const Unproven& unproven);
    std::vector<CompilerError> find_errors(const StageTree& tree, const Unproven& unproven);
    void learn(const StageTree& tree, const Unproven& unproven,
               std::span<const CompilerError> errors);
    bool links(std::span<const StageTree> stages, std::span<const StageVerdict* const> verdicts);
    GlslangSource counted(std::string excerpt, const StageTree& tree);

    Proofs proofs_;
    tsl::robin_map<Hash, std::shared_ptr<const StageVerdict>> stages_;
    tsl::robin_map<Hash, std::vector<CompilerError>> programs_;
    /// The errors inside a declaration, by its exact text and key.
    tsl::robin_map<Hash, std::vector<CompilerError>> failed_pieces_;
    /// Where the last errors were. Its next variant is likely to fail too.
    const SourceFile* failing_file_ = nullptr;
    Work work_;
};

}  // namespace shaderpack
