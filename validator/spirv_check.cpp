#include "validator/spirv_check.h"

#include <algorithm>

#include "validator/findings.h"

namespace shaderpack {
namespace {

LastingKey validity_key(const BatchProgram& program) {
    LastingKey key = LastingKey::of("valid program");
    for (const BatchStage* stage : program.stages) key.add(stage->key);
    return key;
}

}  // namespace

SpirvTally check_spirv(const Plan& plan, unsigned threads, Memo& memo, Report& report) {
    SpirvBatch batch(distinct_setups(plan), threads, Tables::Blank);
    SpirvTally tally;
    std::vector<const BatchProgram*> unproven;
    for (const BatchProgram& program : batch.programs()) {
        tally.stages += program.stages.size();
        if (!program.stages.empty() && memo.find(validity_key(program)) == nullptr)
            unproven.push_back(&program);
    }
    // Optimising cannot make a module valid, and is most of the work.
    batch.compile_plain(unproven);
    const auto linked = link_programs(unproven, Language::Spirv, threads, memo);
    tally.valid = tally.stages;
    for (std::size_t i = 0; i < unproven.size(); ++i) {
        const auto failed = std::count_if(linked[i]->stages.begin(), linked[i]->stages.end(),
                                          [](const SpirvStage& stage) { return !stage.contents; });
        tally.valid -= failed;
        if (failed == 0) memo.add(validity_key(*unproven[i]), {});
    }
    add_spirv_notes(plan, unproven, linked, report);
    return tally;
}

void add_spirv_notes(const Plan& plan, SpirvBatch::Programs programs,
                     std::span<const std::shared_ptr<const SpirvProgram>> linked, Report& report) {
    Findings notes;
    for (std::size_t i = 0; i < linked.size(); ++i) {
        const ProgramUse& use = programs[i]->use;
        if (linked[i]) notes.add(linked[i]->notes, {&plan, use.setup, use.folder, use.program});
    }
    for (Finding& note : notes.finish()) {
        note.reproduce.clear();  // It would name `check`, which does not show these.
        report.findings.push_back(std::move(note));
    }
}

}  // namespace shaderpack
