#include "validator/cache/sweep_cache.h"

#include "validator/cache/kept_result.h"

namespace shaderpack {

template <typename Archive>
void serialize(Archive& archive, Change& change) {
    archive(change.option, change.value);
}

template <typename Archive>
void serialize(Archive& archive, SweptProgram::Seen& seen) {
    auto& [diagnostic, changes, source, is_tentative] = seen;
    archive(diagnostic, changes, source, is_tentative);
}

template <typename Archive>
void serialize(Archive& archive, SweptProgram::Facts& facts) {
    auto& [change, values, result] = facts;
    archive(change, values, result);
}

template <typename Archive>
void serialize(Archive& archive, TakenBranches& branches) {
    auto& [directives, is_solved] = branches;
    archive(directives, is_solved);
}

template <typename Archive>
void serialize(Archive& archive, SweptProgram& swept) {
    auto& [seen, start_result, changed_facts, read_at_start, branches, setups, runs, read_others] =
        swept;
    archive(seen, start_result, changed_facts, read_at_start, branches, setups, runs, read_others);
}

namespace {

/// Of all that decides which settings are tried, and how a program is patched under them.
LastingKey key_of_sweep(const PlanSweep& sweep) {
    const Pack& pack = *sweep.plan.pack;
    LastingKey key = PackOutline(pack).key();
    if (const LexedFile* properties = pack.properties_file("shaders.properties"))
        key.add(properties->source->text());
    for (const GraphFile& file : pack.graph.files()) key.add(file.source->path());
    for (const Profile& profile : pack.profiles) {
        key.add(profile.name, profile.disabled_programs, profile.is_preset);
        for (const auto& [name, value] : profile.values) key.add(name, value);
    }
    for (const OptionSpace::Axis& axis : sweep.space.axes()) {
        key.add(axis.name.text(), axis.is_fixed);
        for (const Setting& each : axis.values) key.add(each.value.text());
    }
    // A value is placed at its option's first declaration, which a program need not include.
    for (const Option& option : pack.options.all()) {
        if (option.is_boolean || option.declarations.size() == 1) continue;
        const Place place = pack.sources.place(option.declarations[0], 0);
        key.add(place.file, std::int64_t(place.line), std::int64_t(place.offset), place.line_text);
    }
    return key.add(key_of_macros(sweep.plan.setups.front().configuration, sweep.start));
}

}  // namespace

SweptProgram relocated(SweptProgram swept, const FileStarts& before, const Pack& pack) {
    if (swept.start_result) swept.start_result = relocated(*swept.start_result, before, pack);
    for (SweptProgram::Facts& facts : swept.changed_facts)
        facts.result = relocated(*facts.result, before, pack);
    for (TakenBranches& stage : swept.branches) {
        for (Location& directive : stage.directives) directive = relocated(directive, before, pack);
    }
    return swept;
}

SweepCache::SweepCache(const PlanSweep& sweep, Memo& memo)
    : sweep_(sweep), memo_(memo), files_(file_starts(*sweep.plan.pack)) {
    const LastingKey shared = key_of_sweep(sweep);
    std::map<const GraphFile*, LastingKey> files;
    for (const ProgramSeed& seed : sweep.seeds) {
        const Configuration& configuration = seed.setup->configuration;
        LastingKey& key = keys_[&seed] = LastingKey::of(
            shared, key_of_macros(configuration, seed.settings), seed.depth, *seed.folder,
            seed.program->name, patching_context(configuration, *seed.program));
        for (const ProgramStage& stage : seed.program->stages)
            key.add(key_with_includes(*stage.file, files));
    }
}

std::optional<SweptProgram> SweepCache::recall(const ProgramSeed& seed, bool is_own) const {
    const std::string* bytes = memo_.find(LastingKey::of(keys_.at(&seed), is_own));
    if (bytes == nullptr) return std::nullopt;
    FileStarts before;
    SweptProgram swept;
    from_bytes(*bytes, before, swept);
    return relocated(std::move(swept), before, *sweep_.plan.pack);
}

void SweepCache::keep(const ProgramSeed& seed, bool is_own, const SweptProgram& swept) const {
    if (!swept.read_other_programs)
        memo_.add(LastingKey::of(keys_.at(&seed), is_own), to_bytes(files_, swept));
}

}  // namespace shaderpack
