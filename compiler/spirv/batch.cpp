#include "compiler/spirv/batch.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <stdexcept>

#include <fmt/core.h>

#include "compiler/backend/whole_compile.h"
#include "compiler/frontend.h"
#include "compiler/source/parallel.h"
#include "compiler/spirv/tools.h"
#include "compiler/spirv/vulkan_form.h"

namespace shaderpack {
namespace {

/// Inlining more than this would take minutes and gigabytes.
constexpr std::uint64_t most_inlined_tokens = 20'000'000;

std::vector<StageTree> lower_main(Frontend& frontend, const ParsedProgram& parsed,
                                  const ProgramUse& use) {
    if (use.program->patches.empty()) return {};
    Diagnostics reported_by_check;
    return frontend.lower(parsed, use.setup->configuration, *use.program, use.program->patches[0],
                          reported_by_check);
}

void convert(StageTree& tree, const ProgramUse& use, SyntaxStore& store) {
    Diagnostics never_any;
    const LoweringContext context{*use.program, use.program->patches[0], use.setup->configuration,
                                  store, never_any};
    Editor editor(tree, context);
    to_vulkan_form(editor);
}

/// A token to a line, so that glslang's line numbers lead back to tokens.
std::string print_for_glslang(const StageTree& tree) {
    std::string text = glslang_header(tree);
    for (const Item& item : tree.items) {
        for (const Symbol token : item->tokens) (text += token.text()) += '\n';
    }
    return text;
}

Site site_of_line(const StageTree& tree, std::size_t line) {
    const std::string header = glslang_header(tree);
    std::size_t first = std::count(header.begin(), header.end(), '\n') + 1;
    for (std::uint32_t item = 0; item < tree.items.size() && line >= first; ++item) {
        const std::size_t end = first + tree.items[item]->tokens.size();
        if (line < end) return {item, static_cast<std::uint32_t>(line - first)};
        first = end;
    }
    return {};
}

std::string in_words(const GlslangError& error) {
    return error.subject.empty() ? error.text : fmt::format("`{}`: {}", error.subject, error.text);
}

void compile_one(BatchStage& stage, SpirvBatch::Level level) {
    GeneratedSpirv generated = generate_spirv(stage.text, stage.stage);
    if (!generated.errors.empty()) {
        stage.complaint = in_words(generated.errors[0]);
    } else if (level == SpirvBatch::Level::Optimized) {
        stage.complaint = stage.outline.tokens > most_inlined_tokens
                              ? "with its calls inlined it is over the limit of 20 million tokens"
                              : optimize_spirv(generated.words);
    }
    if (!stage.complaint.empty()) return;
    try {
        stage.interface = reflect(generated.words);
        stage.module = std::move(generated.words);
    } catch (const std::runtime_error& problem) {
        stage.complaint = problem.what();
    }
}

}  // namespace

SpirvBatch::SpirvBatch(std::span<const Setup* const> setups, unsigned threads) : threads_(threads) {
    std::map<const Program*, std::size_t> positions;
    for (const Setup* setup : setups) {
        for (const auto& [folder, set] : setup->folders) {
            for (const Program& program : set.programs) {
                positions[&program] = programs_.size();
                programs_.push_back({{setup, &folder, &program}});
            }
        }
    }
    std::mutex mutex;
    const auto add_stage = [&](const StageTree& tree) {
        const Hash hash = tree.hash();
        std::unique_lock lock(mutex);
        const auto [entry, is_new] = stages_.try_emplace(hash);
        lock.unlock();
        if (is_new) entry->second = {tree.stage, hash, print_for_glslang(tree), outline_of(tree)};
        return &entry->second;
    };
    const auto groups = group_programs(setups);
    std::vector<Frontend> frontends(thread_count(threads));
    std::vector<SyntaxStore> stores(frontends.size());
    parallel_for(groups.size(), threads, [&](std::size_t group, unsigned thread) {
        for (const ProgramUse& use : groups[group]) {
            if (use.program->is_incomplete()) continue;
            BatchProgram& program = programs_[positions.at(use.program)];
            const ParsedProgram parsed =
                frontends[thread].parse(use.setup->configuration, *use.program);
            program.directives = parsed.back()->directives;
            for (StageTree& tree : lower_main(frontends[thread], parsed, use)) {
                convert(tree, use, stores[thread]);
                program.stages.push_back(add_stage(tree));
            }
        }
        frontends[thread].forget_stages();
    });
}

void SpirvBatch::compile(Level level) {
    std::vector<const BatchProgram*> all;
    all.reserve(programs_.size());
    for (const BatchProgram& program : programs_) all.push_back(&program);
    compile(level, all);
}

void SpirvBatch::compile(Level level, std::span<const BatchProgram* const> wanted) {
    std::set<BatchStage*> distinct;
    for (const BatchProgram* program : wanted) {
        for (const BatchStage* stage : program->stages) {
            if (stage->module.empty() && stage->complaint.empty())
                distinct.insert(&stages_.at(stage->hash));
        }
    }
    std::vector<BatchStage*> largest_first(distinct.begin(), distinct.end());
    std::sort(largest_first.begin(), largest_first.end(),
              [](const BatchStage* a, const BatchStage* b) {
                  return a->outline.tokens > b->outline.tokens;
              });
    parallel_for(largest_first.size(), threads_,
                 [&](std::size_t index, unsigned) { compile_one(*largest_first[index], level); });
}

std::span<const BatchProgram> SpirvBatch::frame(const Setup& setup,
                                                const std::string& folder) const {
    const std::vector<Program>& listed = setup.folders.at(folder).programs;
    const auto first =
        std::find_if(programs_.begin(), programs_.end(),
                     [&](const BatchProgram& each) { return each.use.program == listed.data(); });
    return {first, listed.size()};
}

Diagnostic untranslatable(const BatchProgram& program, std::size_t stage, std::string_view language,
                          std::string_view complaint) {
    return {Severity::Note,
            "untranslatable",
            fmt::format("this cannot be expressed in {}: {}", language, complaint),
            {program.use.program->stages[stage].file->source->path()},
            "the game is not affected"};
}

std::optional<Diagnostic> explain_complaint(const BatchProgram& program, std::size_t stage) {
    const ProgramUse& use = program.use;
    Frontend frontend;
    const Configuration& configuration = use.setup->configuration;
    const ParsedProgram parsed = frontend.parse(configuration, *use.program);
    Diagnostics reported_by_check;
    if (!compile_program(frontend.lower_for_glslang(parsed, configuration, *use.program,
                                                    use.program->patches[0], reported_by_check))
             .empty())
        return std::nullopt;
    std::vector<StageTree> trees = lower_main(frontend, parsed, use);

    const BatchStage& failed = *program.stages[stage];
    Diagnostic note = untranslatable(program, stage, "SPIR-V", failed.complaint);
    const std::vector<GlslangError> errors = generate_spirv(failed.text, failed.stage).errors;
    SyntaxStore store;
    convert(trees[stage], use, store);
    if (!errors.empty())
        point_at(note, trees[stage], site_of_line(trees[stage], errors[0].line),
                 configuration.pack->sources);
    return note;
}

}  // namespace shaderpack
