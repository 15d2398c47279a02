#include <fmt/core.h>

#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

// A pack written for OpenGL 4.3 has each of these faults in every program, so each is reported
// once.

Message with_others(Message message, std::span<const std::string> programs) {
    if (programs.size() > 1)
        message += Message("; the same goes for {}", plain_names(programs.subspan(1)));
    return message.also_about(programs.first(1));
}

std::string how_to_disable(const Arrangement& configuration, const SourceFile& file) {
    std::string_view path = std::string_view(file.path()).substr(0, file.path().rfind('.'));
    consume(path, "shaders/");
    const auto& switches = configuration.properties.program_switches;
    const auto own = switches.find(path);
    const std::string remedy = fmt::format(
        "set `program.{}.enabled = false` under `#ifndef IRIS_FEATURE_COMPUTE_SHADERS`", path);
    return own != switches.end() && !parse_flag(own->second)
               ? fmt::format("it runs while `{}` holds; {}", own->second, remedy)
               : remedy;
}

void check_compute(const FrameContext& frame, const Target& target, FrameDiagnostics& diagnostics) {
    const Program* first = nullptr;
    std::vector<std::string> names;
    frame.for_each_program([&](const Program& program, const ProgramFacts&) {
        if (!program.is_compute() || program.patches.empty()) return;
        if (first == nullptr) first = &program;
        names.push_back(program.name);
    });
    if (first == nullptr) return;
    const SourceFile& file = *first->stages[0].file->source;
    diagnostics.emplace_back(
        first, error(Rule::UnsupportedFeature, file.place_of(file.lines()[0]),
                     with_others(Message("`{}` is a compute pass, which {} cannot run", first->name,
                                         target.name),
                                 names),
                     how_to_disable(frame.configuration, file)));
}

void check_versions(const FrameContext& frame, const Target& target,
                    FrameDiagnostics& diagnostics) {
    const Program* first = nullptr;
    Location line;
    std::vector<std::string> names;
    frame.for_each_program([&](const Program& program, const ProgramFacts& facts) {
        if (!facts.unsupported_version) return;
        if (first == nullptr)
            std::tie(first, line) = std::pair(&program, facts.unsupported_version);
        names.push_back(program.name);
    });
    if (first == nullptr) return;
    diagnostics.emplace_back(
        first,
        error(Rule::InvalidVersion, place_of_directive(line, frame.configuration.pack->sources),
              with_others(Message("this `#version` is past GLSL {}, the last that {} has",
                                  target.gl, target.name),
                          names),
              "lower it, or name what the pack needs in `iris.features.required`"));
}

void check_storage(const Arrangement& configuration, const Target& target,
                   FrameDiagnostics& diagnostics) {
    const ShaderProperties& properties = configuration.properties;
    if (properties.storage_buffers.empty()) return;
    const LocatedText& key = properties.all.entries[properties.storage_buffers[0].entry].key;
    diagnostics.emplace_back(
        nullptr,
        error(Rule::UnsupportedFeature, key.place(configuration.pack->sources),
              Message("`{}` asks for a storage buffer, which {} does not have", key.text(),
                      target.name),
              "put it under `#ifdef IRIS_FEATURE_SSBO`, or move SSBO to `iris.features.required`"));
}

}  // namespace

void check_unsupported_features(const FrameContext& frame, FrameDiagnostics& diagnostics) {
    const Target& target = frame.configuration.pack->environment.target;
    check_versions(frame, target, diagnostics);
    if (target.limits.group_invocations == 0) check_compute(frame, target, diagnostics);
    if (target.limits.storage_bindings == 0)
        check_storage(frame.configuration, target, diagnostics);
}

}  // namespace shaderpack
