#include "validator/cache/kept_result.h"

namespace shaderpack {

FileStarts file_starts(const Pack& pack) {
    FileStarts starts;
    for (const GraphFile& file : pack.graph.files())
        starts[file.source->start()] = file.source->path();
    starts[pack.default_vertex_stage.source->start()] = "";
    return starts;
}

Location relocated(Location location, const FileStarts& before, const Pack& pack) {
    if (!location) return location;
    const auto& [start, path] = *std::prev(before.upper_bound(location));
    const GraphFile* file = path.empty() ? &pack.default_vertex_stage : pack.graph.find(path);
    return file->source->start() + (location.offset - start.offset);
}

std::shared_ptr<const ProgramResult> relocated(ProgramResult result, const FileStarts& before,
                                               const Pack& pack) {
    const auto relocate = [&](Location& location) { location = relocated(location, before, pack); };
    ProgramFacts& facts = result.facts;
    relocate(facts.unsupported_version);
    for (ConstDirective& directive : facts.directives.constants) relocate(directive.location);
    for (UniformFact& uniform : facts.uniforms) relocate(uniform.location);
    for (UniformFact& sampler : facts.samplers) relocate(sampler.location);
    for (UniformFact& read : facts.level_reads) relocate(read.location);
    for (StorageBlockFact& block : facts.storage_blocks) relocate(block.location);
    return std::make_shared<const ProgramResult>(std::move(result));
}

LastingKey key_of_macros(const Configuration& configuration, const Settings& settings) {
    LastingKey key;
    for (const Symbol name : configuration.glsl_macros->names()) {
        const auto& body = configuration.glsl_macros->find(name)->body;
        key.add(name.text(), std::ssize(body));
        for (const Token& token : body) key.add(token.symbol.text());
    }
    for (const Setting& setting : settings) key.add(setting.option.text(), setting.value.text());
    return key;
}

LastingKey key_with_includes(const GraphFile& file, std::map<const GraphFile*, LastingKey>& known) {
    if (const auto found = known.find(&file); found != known.end()) return found->second;
    LastingKey key = LastingKey::of(file.source->path(), file.source->text());
    // Whether a line is an option depends on the other files.
    for (const MarkedLine& line : file.option_lines) key.add(int(line.line));
    for (const GraphFile::Include& include : file.includes)
        key.add(include.target ? key_with_includes(*include.target, known) : LastingKey());
    return known[&file] = key;
}

}  // namespace shaderpack
