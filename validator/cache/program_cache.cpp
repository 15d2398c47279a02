#include "validator/cache/program_cache.h"

#include "validator/cache/archive.h"

namespace shaderpack {

// A symbol's id differs from run to run.
template <typename Archive>
std::string save_minimal(const Archive& /*archive*/, const Symbol& symbol) {
    return std::string(symbol.text());
}

template <typename Archive>
void load_minimal(const Archive& /*archive*/, Symbol& symbol, const std::string& text) {
    symbol = Symbol::intern(text);
}

template <typename Archive>
void serialize(Archive& archive, Location& location) {
    archive(location.offset);
}

template <typename Archive>
void serialize(Archive& archive, ConstDirective& directive) {
    auto& [name, numbers, format, location] = directive;
    std::string format_name(format != nullptr ? format->name : "");
    archive(name, numbers, format_name, location);
    if constexpr (Archive::is_loading::value) format = find_named(texture_formats(), format_name);
}

template <typename Archive>
void serialize(Archive& archive, RenderTargets& targets) {
    auto& [buffers, place] = targets;
    archive(buffers, place);
}

template <typename Archive>
void serialize(Archive& archive, UniformFact& fact) {
    archive(fact.written, fact.location, fact.name, fact.type, fact.has_own_value);
}

template <typename Archive>
void serialize(Archive& archive, StorageBlockFact& fact) {
    archive(fact.written, fact.location, fact.binding, fact.bytes);
}

template <typename Archive>
void serialize(Archive& archive, ProgramResult& result) {
    auto& [diagnostics, facts] = result;
    auto& [directives, is_complete, discards, version, uniforms, samplers, blocks, levels] = facts;
    auto& [constants, targets] = directives;
    archive(diagnostics, constants, targets, is_complete, discards, version, uniforms, samplers,
            blocks, levels);
}

template <typename Archive>
void serialize(Archive& archive, ProgramOutcome& outcome) {
    auto& [result, of_directives] = outcome;
    archive(result, of_directives);
}

namespace {

/// The path of each file, by where its locations start.
using FileStarts = std::map<Location, std::string>;

struct KeptPlan {
    FileStarts files;
    std::map<LastingKey, ProgramOutcome> outcomes;

    template <typename Archive>
    void serialize(Archive& archive) {
        archive(files, outcomes);
    }
};

FileStarts file_starts(const Pack& pack) {
    FileStarts starts;
    for (const GraphFile& file : pack.graph.files())
        starts[file.source->start()] = file.source->path();
    starts[pack.default_vertex_stage.source->start()] = "";
    return starts;
}

/// An edit to one file moves the locations in every file that was loaded after it.
std::shared_ptr<const ProgramResult> relocated(ProgramResult result, const FileStarts& before,
                                               const Pack& pack) {
    const auto relocate = [&](Location& location) {
        if (!location) return;
        const auto& [start, path] = *std::prev(before.upper_bound(location));
        const GraphFile* file = path.empty() ? &pack.default_vertex_stage : pack.graph.find(path);
        location = file->source->start() + (location.offset - start.offset);
    };
    ProgramFacts& facts = result.facts;
    relocate(facts.unsupported_version);
    for (ConstDirective& directive : facts.directives.constants) relocate(directive.location);
    for (UniformFact& uniform : facts.uniforms) relocate(uniform.location);
    for (UniformFact& sampler : facts.samplers) relocate(sampler.location);
    for (UniformFact& read : facts.level_reads) relocate(read.location);
    for (StorageBlockFact& block : facts.storage_blocks) relocate(block.location);
    return std::make_shared<const ProgramResult>(std::move(result));
}

LastingKey key_of_configuration(const Configuration& configuration) {
    LastingKey key;
    for (const Symbol name : configuration.glsl_macros->names()) {
        const auto& body = configuration.glsl_macros->find(name)->body;
        key.add(name.text(), std::ssize(body));
        for (const Token& token : body) key.add(token.symbol.text());
    }
    for (const Setting& setting : configuration.settings)
        key.add(setting.option.text(), setting.value.text());
    return key;
}

/// Of a file's path and text, and of all that it includes in any branch.
LastingKey key_with_includes(const GraphFile& file, std::map<const GraphFile*, LastingKey>& known) {
    if (const auto found = known.find(&file); found != known.end()) return found->second;
    LastingKey key = LastingKey::of(file.source->path(), file.source->text());
    // Whether a line is an option depends on the other files.
    for (const MarkedLine& line : file.option_lines) key.add(int(line.line));
    for (const GraphFile::Include& include : file.includes)
        key.add(include.target ? key_with_includes(*include.target, known) : LastingKey());
    return known[&file] = key;
}

}  // namespace

ProgramCache::ProgramCache(CacheEntry entry, std::span<const Plan* const> plans)
    : entry_(std::move(entry)) {
    std::map<const GraphFile*, LastingKey> files;
    for (const Plan* plan : plans) {
        PlanKeys& keys = plans_[PackOutline(*plan->pack).key()] = {plan->pack, {}};
        for (const Setup& setup : plan->setups) {
            const LastingKey configuration = key_of_configuration(setup.configuration);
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
