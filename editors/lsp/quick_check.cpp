#include "editors/lsp/quick_check.h"

#include "validator/findings.h"
#include "validator/program_checker.h"

namespace shaderpack::lsp {

std::vector<Finding> check_quickly(const Revision& revision, const StageUse* stage,
                                   ProofLog& proofs) {
    Findings findings;
    findings.add(revision.pack.diagnostics, {&revision.plan});
    if (stage != nullptr && !stage->program->is_incomplete() && !revision.pack.unsupported) {
        Program program = *stage->program;
        if (program.patches.size() > 1) program.patches.resize(1);
        const Configuration& configuration = revision.setup().configuration;
        ProgramChecker checker(proofs, /*record_conditions=*/false);
        const CheckedProgram checked =
            checker.check(configuration, configuration.settings, program);
        const Sighting where{&revision.plan, &revision.setup(), stage->folder, &program,
                             Source::Program};
        findings.add(checked.result->diagnostics, where);
        findings.add(checked.of_directives, where);
    }
    const Plan* const plans[] = {&revision.plan};
    Report report =
        Policy(revision.pack, revision.request.baseline).apply({findings.finish()}, {plans});
    // One program cannot tell which settings and dimensions a fault needs.
    for (Finding& finding : report.findings) finding.when.clear();
    return report.findings;
}

}  // namespace shaderpack::lsp
