#include "compiler/package/emit.h"

#include <atomic>

#include <fmt/core.h>

#include "compiler/frontend.h"
#include "compiler/source/disk.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"

namespace shaderpack {
namespace {

/// A profile's or dimension's name as one folder on any system.
std::string folder_name(std::string name) {
    for (char& c : name) {
        if (!is_word_character(c) && c != '-' && c != '+' && (c & 0x80) == 0) c = '_';
    }
    return name.empty() ? "_" : printable(name);
}

/// In the order of the program's stages; empty if the program does not get that far.
std::vector<std::string> stage_texts(Frontend& frontend, const ProgramUse& use, EmitKind kind) {
    const Configuration& configuration = use.setup->configuration;
    const Program& program = *use.program;
    if (program.is_incomplete() || program.patches.empty()) return {};
    const ParsedProgram parsed = frontend.parse(configuration, program);
    std::vector<std::string> texts;
    if (kind == EmitKind::Preprocessed) {
        for (const auto& stage : parsed)
            texts.push_back(print_preprocessed(*stage->source, configuration.pack->sources));
    } else {
        Diagnostics reported_by_check;
        for (const StageTree& tree : frontend.lower(parsed, configuration, program,
                                                    program.patches[0], reported_by_check)) {
            texts.push_back(print_glsl(tree));
        }
    }
    return texts;
}

}  // namespace

std::filesystem::path emitted_folder(const Setup& setup, const Dimension& dimension) {
    return std::filesystem::path(folder_name(setup.label())) / folder_name(dimension.name);
}

std::string emitted_name(const Program& program, std::size_t stage) {
    return fmt::format("{}.{}", program.name, info(program.stages[stage].stage).glslang_extension);
}

std::size_t emit_stages(const Plan& plan, EmitKind kind, const std::filesystem::path& folder,
                        unsigned threads) {
    const auto groups = group_programs(distinct_setups(plan));
    std::vector<Frontend> frontends(thread_count(threads));
    std::atomic<std::size_t> written = 0;
    parallel_for(groups.size(), threads, [&](std::size_t group, unsigned thread) {
        for (const ProgramUse& use : groups[group]) {
            const std::vector<std::string> texts = stage_texts(frontends[thread], use, kind);
            for (const Dimension& dimension : plan.dimensions) {
                if (dimension.folder != *use.folder) continue;
                const auto place = folder / emitted_folder(*use.setup, dimension);
                for (std::size_t i = 0; i < texts.size(); ++i, ++written)
                    write_file(place / emitted_name(*use.program, i), texts[i]);
            }
        }
        frontends[thread].forget_stages();
    });
    return written;
}

}  // namespace shaderpack
