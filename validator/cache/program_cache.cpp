#include "validator/cache/program_cache.h"

#include "validator/cache/kept_result.h"

namespace shaderpack {

template <typename Archive>
void serialize(Archive& archive, ProgramOutcome& outcome) {
    auto& [result, of_directives] = outcome;
    archive(result, of_directives);
}

namespace {

struct KeptPlan {
    FileStarts files;
    std::map<LastingKey, ProgramOutcome> outcomes;

    template <typename Archive>
    void serialize(Archive& archive) {
        archive(files, outcomes);
    }
};

}  // namespace

ProgramCache::ProgramCache(CacheEntry entry, std::span<const Plan* const> plans)
    : entry_(std::move(entry)) {
    std::map<const GraphFile*, LastingKey> files;
    for (const Plan* plan : plans) {
        PlanKeys& keys = plans_[PackOutline(*plan->pack).key()] = {plan->pack, {}};
        for (const Setup& setup : plan->setups) {
            const LastingKey configuration =
                key_of_macros(setup.configuration, setup.configuration.settings);
            for (const auto& [folder, set] : setup.folders) {
                for (const Program& program : set.programs) {
                    LastingKey key = LastingKey::of(configuration,
                                                    patching_context(setup.configuration, program));
                    for (const ProgramStage& stage : program.stages)
                        key.add(key_with_includes(*stage.file, files));
                    keys.programs.emplace_back(&program, key);
                }
            }
        }
    }
}

ProgramOutcomes ProgramCache::recall() const {
    std::map<LastingKey, KeptPlan> kept;
    if (std::string bytes = entry_.read(); !bytes.empty()) from_bytes(std::move(bytes), kept);
    ProgramOutcomes outcomes;
    for (const auto& [shared, keys] : plans_) {
        const KeptPlan& plan = kept[shared];
        std::map<const ProgramResult*, std::shared_ptr<const ProgramResult>> results;
        for (const auto& [program, key] : keys.programs) {
            const auto found = plan.outcomes.find(key);
            if (found == plan.outcomes.end()) continue;
            auto& result = results[found->second.result.get()];
            if (!result) result = relocated(*found->second.result, plan.files, *keys.pack);
            outcomes[program] = {result, found->second.of_directives};
        }
    }
    return outcomes;
}

void ProgramCache::keep(const ProgramOutcomes& outcomes) const {
    std::map<LastingKey, KeptPlan> kept;
    for (const auto& [shared, keys] : plans_) {
        KeptPlan& plan = kept[shared] = {file_starts(*keys.pack), {}};
        for (const auto& [program, key] : keys.programs) {
            if (const auto found = outcomes.find(program); found != outcomes.end())
                plan.outcomes[key] = found->second;
        }
    }
    entry_.write(to_bytes(kept));
}

}  // namespace shaderpack
