#include "compiler/spirv/linked_batch.h"

#include <map>

#include "compiler/source/parallel.h"
#include "compiler/spirv/link.h"
#include "compiler/spirv/tools.h"

namespace shaderpack {
namespace {

/// A distinct program.
struct Linking {
    const BatchProgram* program;
    std::shared_ptr<SpirvProgram> result;
    std::map<std::size_t, LastingKey>
        modules;  ///< The key of each stage that compiled, by position.
};

/// A distinct module, and what became of it.
struct Finishing {
    const Linking* first;
    std::size_t stage;
    std::shared_ptr<const std::string> contents;
    std::string_view language = "SPIR-V";
    std::string complaint;
};

void link_program(Linking& linking) {
    const std::vector<const BatchStage*>& stages = linking.program->stages;
    std::vector<Interface> interfaces;
    interfaces.reserve(stages.size());
    for (const BatchStage* stage : stages) interfaces.push_back(stage->interface);
    SpirvProgram& result = *linking.result;
    result.interface = link_interfaces(interfaces, stages.back()->outline.outputs);
    for (std::size_t i = 0; i < stages.size(); ++i) {
        result.stages.push_back({std::move(interfaces[i])});
        if (!stages[i]->module.empty()) {
            // Metal's numbers for buffers depend on the program as well as on the module.
            const auto& buffers = result.interface.buffers;
            linking.modules[i] =
                LastingKey::of(layout_key(stages[i]->module, result.stages[i].interface),
                               buffers.empty() ? 0 : int(buffers[0].number));
        } else if (const auto note = explain_complaint(*linking.program, i)) {
            result.notes.push_back(*note);
        }
    }
}

void finish(Finishing& finishing, Language language, Memo& memo) {
    const Linking& linking = *finishing.first;
    const BatchStage& stage = *linking.program->stages[finishing.stage];
    const Words module =
        with_layout(stage.module, linking.result->stages[finishing.stage].interface);
    const LastingKey is_valid = LastingKey::of("valid module", linking.modules.at(finishing.stage));
    if (memo.find(is_valid) == nullptr) {
        finishing.complaint = validate_spirv(module);
        if (!finishing.complaint.empty()) return;
        memo.add(is_valid, {});
    }
    Translation translation = translate(module, stage.stage, linking.result->interface, language);
    finishing.language = language == Language::Msl ? "MSL" : "HLSL";
    finishing.complaint = translation.complaint;
    if (translation.complaint.empty())
        finishing.contents = std::make_shared<std::string>(std::move(translation.text));
}

void finish_all(std::span<const Linking> linkings, Language language, unsigned threads,
                Memo& memo) {
    std::map<LastingKey, std::size_t> positions;
    std::vector<Finishing> finishings;
    for (const Linking& linking : linkings) {
        for (const auto& [stage, key] : linking.modules) {
            if (positions.emplace(key, finishings.size()).second)
                finishings.push_back({&linking, stage});
        }
    }
    parallel_for(finishings.size(), threads,
                 [&](std::size_t index, unsigned) { finish(finishings[index], language, memo); });
    for (const Linking& linking : linkings) {
        for (const auto& [stage, key] : linking.modules) {
            const Finishing& done = finishings[positions[key]];
            linking.result->stages[stage].contents = done.contents;
            if (!done.contents)
                linking.result->notes.push_back(
                    untranslatable(*linking.program, stage, done.language, done.complaint));
        }
    }
}

}  // namespace

std::vector<std::shared_ptr<const SpirvProgram>> link_programs(SpirvBatch::Programs programs,
                                                               Language language, unsigned threads,
                                                               Memo& memo) {
    // A note names a file, so programs are shared only under one name.
    std::map<std::pair<std::string_view, std::vector<const BatchStage*>>,
             std::shared_ptr<SpirvProgram>>
        known;
    std::vector<Linking> linkings;
    std::vector<std::shared_ptr<const SpirvProgram>> results;
    for (const BatchProgram* program : programs) {
        std::shared_ptr<SpirvProgram>& result =
            known[{program->use.program->name, program->stages}];
        if (!result && !program->stages.empty()) {
            result = std::make_shared<SpirvProgram>();
            linkings.push_back({program, result});
        }
        results.push_back(result);
    }
    parallel_for(linkings.size(), threads,
                 [&](std::size_t index, unsigned) { link_program(linkings[index]); });
    finish_all(linkings, language, threads, memo);
    return results;
}

}  // namespace shaderpack
