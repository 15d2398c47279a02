#pragma once

#include <map>

#include "compiler/findings/archive.h"
#include "validator/program_checker.h"

/// What it takes to keep a program's result for a later run: its key, its bytes and its places.
namespace shaderpack {

/// Of the loader's macros and the options' values.
LastingKey key_of_macros(const Configuration& configuration, const Settings& settings);
/// Of a file's path and text, and of all that it includes in any branch.
LastingKey key_with_includes(const GraphFile& file, std::map<const GraphFile*, LastingKey>& known);

/// The path of each file, by where its locations start.
using FileStarts = std::map<Location, std::string>;

FileStarts file_starts(const Pack& pack);
/// An edit to one file moves the locations in every file that was loaded after it.
Location relocated(Location location, const FileStarts& before, const Pack& pack);
std::shared_ptr<const ProgramResult> relocated(ProgramResult result, const FileStarts& before,
                                               const Pack& pack);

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
void serialize(Archive& archive, OutputFact& fact) {
    archive(fact.buffer, fact.diagnostic);
}

template <typename Archive>
void serialize(Archive& archive, ProgramResult& result) {
    auto& [diagnostics, facts] = result;
    auto& [directives, is_complete, discards, version, uniforms, samplers, blocks, levels,
           outputs] = facts;
    auto& [constants, targets] = directives;
    archive(diagnostics, constants, targets, is_complete, discards, version, uniforms, samplers,
            blocks, levels, outputs);
}

}  // namespace shaderpack
