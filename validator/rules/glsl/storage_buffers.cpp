#include <algorithm>

#include <fmt/core.h>

#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/preprocessor_rules.h"

namespace shaderpack {

void check_storage_buffers(const FrameContext& frame, FrameDiagnostics& diagnostics) {
    const ShaderProperties& properties = frame.configuration.properties;
    const SourceMap& sources = frame.configuration.pack->sources;
    const auto& buffers = properties.storage_buffers;
    frame.for_each_program([&](const Program& program, const ProgramFacts& facts) {
        for (const StorageBlockFact& block : facts.storage_blocks) {
            const auto buffer = std::find_if(
                buffers.begin(), buffers.end(),
                [&](const StorageBuffer& each) { return each.index == block.binding; });
            if (buffer == buffers.end()) {
                diagnostics.emplace_back(
                    &program,
                    warning(
                        Rule::MissingStorageBuffer, block.place(sources),
                        Message("the block `{}` has binding {}, where there is no buffer",
                                block.written.text(), block.binding),
                        fmt::format(
                            "add `bufferObject.{}` to shaders.properties, with its size in bytes",
                            block.binding)));
            } else if (!buffer->scale && block.bytes > buffer->bytes) {
                Diagnostic diagnostic = warning(
                    Rule::StorageOverflow, block.place(sources),
                    Message("the block `{}` is larger than `bufferObject.{}`", block.written.text(),
                            block.binding),
                    fmt::format(
                        "it needs {} bytes and has {}; what lies past the end is lost or undefined",
                        block.bytes, buffer->bytes));
                diagnostic.related.push_back(
                    {"the buffer's size is here",
                     properties.all.entries[buffer->entry].value.place(sources)});
                diagnostic.cause = cause_at(diagnostic.related.back().place);

                diagnostics.emplace_back(&program, std::move(diagnostic));
            }
        }
    });
}

}  // namespace shaderpack
