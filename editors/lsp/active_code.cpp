#include "editors/lsp/active_code.h"

#include "compiler/source/text.h"
#include "editors/lsp/stage_index.h"

namespace shaderpack::lsp {

ActiveCode::ActiveCode(const Revision& revision, std::span<const std::string> paths) {
    const Pack& pack = revision.pack;
    const Configuration& configuration = revision.setup().configuration;
    StageIndex index(revision, "");
    Preprocessor preprocessor;
    std::set<const GraphFile*> wanted;
    for (const std::string& path : paths) {
        const LexedFile* lexed = lexed_file(pack, path);
        if (const GraphFile* file = pack.graph.find(path)) {
            wanted.insert(index.includers(*file).begin(), index.includers(*file).end());
        } else if (lexed != nullptr && path == "shaders/shaders.properties") {
            add(*lexed, configuration.preprocessed);
        } else if (lexed != nullptr && path != "shaders/dimension.properties") {
            add(*lexed,
                preprocessor.run({*lexed, pack.id_map_macros, configuration.settings, true}));
        }
    }
    for (const StageUse& stage : index.stages()) {
        if (!wanted.contains(stage.file) || stage.program->patches.empty()) continue;
        const LexedFile& file = *stage.file->lexed;
        add(file,
            preprocessor.run({file, configuration.glsl_macros, configuration.settings, true}));
    }
}

void ActiveCode::add(const LexedFile& file, const Preprocessed& run) {
    used_.insert(file.source);
    for (const Inclusion& inclusion : run.inclusions)
        used_.insert(inclusion.line->included->source);
    for (const Condition& condition : run.conditions) {
        if (condition.taken) taken_.insert(condition.step->location);
    }
}

std::vector<InactiveBranch> ActiveCode::inactive_branches(const LexedFile& file) const {
    std::vector<InactiveBranch> branches;
    for (std::size_t index = 0; uses(file) && index < file.steps.size(); ++index) {
        const Step& step = file.steps[index];
        if (step.branch_end == 0 || taken_.contains(step.location)) continue;
        const auto tokens = file.tokens_of(step);
        branches.push_back({tokens.empty() ? step.location : tokens.back().location,
                            file.steps[step.branch_end].location});
        index = step.branch_end - 1;
    }
    return branches;
}

const LexedFile* lexed_file(const Pack& pack, std::string_view path) {
    if (const GraphFile* file = pack.graph.find(path)) return file->lexed.get();
    return consume(path, "shaders/") ? pack.properties_file(path) : nullptr;
}

}  // namespace shaderpack::lsp
