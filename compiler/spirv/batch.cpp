#include "compiler/spirv/batch.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <stdexcept>

#include <fmt/core.h>

#include "compiler/backend/whole_compile.h"
#include "compiler/frontend.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "compiler/spirv/tools.h"
#include "compiler/spirv/vulkan_form.h"
#include "compiler/syntax/printer.h"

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

std::string_view one_like(Symbol number) {
    const std::string text = to_lower(number.text());
    if (number.kind() == SymbolKind::Integer) return text.ends_with('u') ? "1u" : "1";
    return text.ends_with("lf") ? "1.0lf" : "1.0";
}

/// A token to a line, so that glslang's line numbers lead back to tokens.
std::string print_for_glslang(const StageTree& tree, Tables tables) {
    constexpr int shortest_table = 2000;
    std::string text = print_header(tree);
    for (const Item& item : tree.items) {
        const std::span<const Symbol> tokens = item->tokens;
        const bool is_blank = tables == Tables::Blank &&
                              std::ranges::count_if(tokens, &Symbol::is_number) >= shortest_table;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            // A declaration does not end in a number.
            const bool is_entry = is_blank && tokens[at].is_number() &&
                                  (tokens[at + 1] == ","_k || tokens[at + 1] == ")"_k);
            (text += is_entry ? one_like(tokens[at]) : tokens[at].text()) += '\n';
        }
    }
    return text;
}

BatchStage stage_of_tree(const StageTree& tree, Tables tables) {
    std::string text = print_for_glslang(tree, tables);
    const LastingKey key = LastingKey::of(text, tree.stage);
    return {tree.stage, key, std::move(text), outline_of(tree)};
}

Site site_of_line(const StageTree& tree, std::size_t line) {
    const std::string header = print_header(tree);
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

void generate_module(BatchStage& stage) {
    GeneratedSpirv generated = generate_spirv(stage.text, stage.stage);
    stage.module = std::move(generated.words);
    if (!generated.errors.empty()) {
        stage.complaint = in_words(generated.errors[0]);
    } else if (has_overlong_instruction(stage.module)) {
        stage.complaint = "a table has more than 65,532 entries";
    }
}

void generate_optimized_module(BatchStage& stage, Memo& memo) {
    const LastingKey key = LastingKey::of("optimized", stage.key);
    if (const std::string* known = memo.find(key)) {
        stage.module = words_of(*known);
        return;
    }
    generate_module(stage);
    if (!stage.complaint.empty()) return;
    stage.complaint = stage.outline.tokens > most_inlined_tokens
                          ? "with its calls inlined it is over the limit of 20 million tokens"
                          : optimize_spirv(stage.module);
    if (stage.complaint.empty()) memo.add(key, std::string(bytes_of(stage.module)));
}

void read_interface(BatchStage& stage) {
    try {
        if (stage.complaint.empty()) stage.interface = reflect(stage.module);
    } catch (const std::runtime_error& problem) {
        stage.complaint = problem.what();
    }
    if (!stage.complaint.empty()) stage.module = {};
}

}  // namespace

SpirvBatch::SpirvBatch(std::span<const Setup* const> setups, unsigned threads, Tables tables)
    : threads_(threads) {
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
        if (is_new) entry->second = stage_of_tree(tree, tables);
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

void SpirvBatch::compile_plain(Programs wanted) {
    compile(wanted, generate_module);
}

void SpirvBatch::compile_optimized(Programs wanted, Memo& memo) {
    compile(wanted, [&](BatchStage& stage) { generate_optimized_module(stage, memo); });
}

void SpirvBatch::compile(Programs wanted, const std::function<void(BatchStage&)>& make_module) {
    std::set<const BatchStage*> used;
    for (const BatchProgram* program : wanted)
        used.insert(program->stages.begin(), program->stages.end());
    std::vector<BatchStage*> largest_first;
    for (auto& [hash, stage] : stages_) {
        if (used.contains(&stage) && stage.module.empty() && stage.complaint.empty())
            largest_first.push_back(&stage);
    }
    std::sort(largest_first.begin(), largest_first.end(),
              [](const BatchStage* a, const BatchStage* b) {
                  return a->outline.tokens > b->outline.tokens;
              });
    parallel_for(largest_first.size(), threads_, [&](std::size_t index, unsigned) {
        make_module(*largest_first[index]);
        read_interface(*largest_first[index]);
    });
}

std::vector<const BatchProgram*> SpirvBatch::all() const {
    std::vector<const BatchProgram*> all;
    all.reserve(programs_.size());
    for (const BatchProgram& program : programs_) all.push_back(&program);
    return all;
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
            Rule::Untranslatable,
            Message("this cannot be expressed in {}: {}", language, complaint),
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
