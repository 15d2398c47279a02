#include "compiler/spirv/linked_batch.h"

#include <map>

#include "compiler/source/parallel.h"
#include "compiler/spirv/link.h"
#include "compiler/spirv/tools.h"

namespace shaderpack {
namespace {

/// A distinct program, with the module of each stage that compiled.
struct Linking {
    const BatchProgram* program;
    std::shared_ptr<SpirvProgram> result;
    std::vector<Words> modules;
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
        const bool compiled = !stages[i]->module.empty();
        linking.modules.push_back(compiled ? with_layout(stages[i]->module, interfaces[i])
                                           : Words());
        result.stages.push_back({std::move(interfaces[i])});
        if (compiled) continue;
        if (const auto note = explain_complaint(*linking.program, i)) result.notes.push_back(*note);
    }
}

void finish(Finishing& finishing, Language language) {
    const Linking& linking = *finishing.first;
    const Words& module = linking.modules[finishing.stage];
    finishing.complaint = validate_spirv(module);
    if (!finishing.complaint.empty()) return;
    Translation translation = translate(module, linking.program->stages[finishing.stage]->stage,
                                        linking.result->interface, language);
    finishing.language = language == Language::Msl ? "MSL" : "HLSL";
    finishing.complaint = translation.complaint;
    if (translation.complaint.empty())
        finishing.contents = std::make_shared<std::string>(std::move(translation.text));
}

/// Metal's numbers for buffers depend on the program as well as on the module.
Hash key_of(const Linking& linking, std::size_t stage) {
    const auto& buffers = linking.result->interface.buffers;
    return hash_of(bytes_of(linking.modules[stage]), buffers.empty() ? 0 : buffers[0].number);
}

void finish_all(std::vector<Linking>& linkings, Language language, unsigned threads) {
    std::map<Hash, std::size_t> positions;
    std::vector<Finishing> finishings;
    const auto for_each_module = [&](const auto& visit) {
        for (Linking& linking : linkings) {
            for (std::size_t i = 0; i < linking.modules.size(); ++i) {
                if (!linking.modules[i].empty()) visit(linking, i);
            }
        }
    };
    for_each_module([&](const Linking& linking, std::size_t i) {
        if (positions.emplace(key_of(linking, i), finishings.size()).second)
            finishings.push_back({&linking, i});
    });
    parallel_for(finishings.size(), threads,
                 [&](std::size_t index, unsigned) { finish(finishings[index], language); });
    for_each_module([&](Linking& linking, std::size_t i) {
        const Finishing& done = finishings[positions[key_of(linking, i)]];
        linking.result->stages[i].contents = done.contents;
        if (!done.contents)
            linking.result->notes.push_back(
                untranslatable(*linking.program, i, done.language, done.complaint));
    });
}

}  // namespace

std::vector<std::shared_ptr<const SpirvProgram>> link_batch(const SpirvBatch& batch,
                                                            Language language) {
    // A note names a file, so programs are shared only under one name.
    std::map<std::pair<std::string_view, std::vector<const BatchStage*>>,
             std::shared_ptr<SpirvProgram>>
        known;
    std::vector<Linking> linkings;
    std::vector<std::shared_ptr<const SpirvProgram>> results;
    for (const BatchProgram& program : batch.programs()) {
        std::shared_ptr<SpirvProgram>& result = known[{program.use.program->name, program.stages}];
        if (!result && !program.stages.empty()) {
            result = std::make_shared<SpirvProgram>();
            linkings.push_back({&program, result});
        }
        results.push_back(result);
    }
    parallel_for(linkings.size(), batch.threads(),
                 [&](std::size_t index, unsigned) { link_program(linkings[index]); });
    finish_all(linkings, language, batch.threads());
    return results;
}

}  // namespace shaderpack
