#include "editors/lsp/uncalled_functions.h"

#include <algorithm>

#include "compiler/backend/error_wording.h"
#include "compiler/backend/verifier.h"
#include "compiler/frontend.h"
#include "compiler/source/text.h"
#include "editors/lsp/stage_index.h"

namespace shaderpack::lsp {
namespace {

/// A function may suit only some of the stages that include it, so an error must show in several.
constexpr int most_stages_tried = 4;

/// The functions of a file whose names the pack has nowhere else.
std::vector<Symbol> uncalled_in(const Pack& pack, const StageTree& written) {
    std::vector<Symbol> names;
    SymbolMap<int> other_uses;
    for (const Item& item : written.items) {
        if (item->kind != NodeKind::Function || item->function == "main"_k) continue;
        add_once(names, item->function);
        --other_uses[item->function];
    }
    for (const GraphFile& other : pack.graph.files()) {
        for (const Token& token :
             other.lexed && !names.empty() ? other.lexed->tokens : std::span<const Token>())
            ++other_uses[token.symbol];
    }
    std::erase_if(names, [&](Symbol name) { return other_uses.get(name) > 0; });
    return names;
}

class Caller {
public:
    Caller(const Revision& revision, ProofLog& proofs) : revision_(revision), verifier_(proofs) {}

    /// Empty if the stage has none of the functions, or does not parse.
    std::optional<Diagnostics> errors_in(const StageUse& use, const std::vector<Symbol>& functions,
                                         const std::string& path) {
        const Configuration& configuration = revision_.setup().configuration;
        const Program& program = *use.program;
        if (program.is_incomplete() || program.patches.empty()) return {};
        ParsedProgram parsed = frontend_.parse(configuration, program);
        auto& stage = parsed[std::ranges::find(program.stages, use.file, &ProgramStage::file) -
                             program.stages.begin()];
        if (!stage->tree) return {};
        std::string mentions;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> lines;
        for (std::uint32_t index = 0; index < stage->tree->items.size(); ++index) {
            const Item& item = stage->tree->items[index];
            if (!contains(functions, item->function)) continue;
            mentions += fmt::format("{}();", item->function.text());
            const auto line_at = [&](std::size_t token) {
                return place_of(*stage->tree, {index, std::uint32_t(token)}, revision_.pack.sources)
                    .line;
            };
            lines.emplace_back(line_at(item->root().token()), line_at(item->tokens.size() - 1));
        }
        if (mentions.empty()) return {};
        // This keeps them, and is itself dropped.
        const auto changed = std::make_shared<ParsedStage>(*stage);
        changed->tree->items.push_back(frontend_.store().declarations(
            fmt::format("void callsTheUncalled() {{ {} }}", mentions))[0]);
        stage = changed;

        Diagnostics of_the_check;
        const auto lowered = frontend_.lower_for_glslang(parsed, configuration, program,
                                                         program.patches[0], of_the_check);
        if (lowered.empty()) return {};
        Diagnostics errors = describe_errors(verifier_.verify(lowered), lowered, revision_.pack);
        std::erase_if(errors, [&](const Diagnostic& error) {
            return error.place.file != path || std::ranges::none_of(lines, [&](const auto& range) {
                       return range.first <= error.place.line && error.place.line <= range.second;
                   });
        });
        return errors;
    }

private:
    const Revision& revision_;
    Frontend frontend_;
    Verifier verifier_;
};

}  // namespace

std::vector<Finding> errors_if_called(const Revision& revision, std::span<const std::string> paths,
                                      ProofLog& proofs, const std::stop_token& stop) {
    std::vector<Finding> findings;
    StageIndex index(revision, "");
    Caller caller(revision, proofs);
    for (const std::string& path : paths) {
        const GraphFile* file = revision.pack.graph.find(path);
        if (file == nullptr || !file->lexed) continue;
        const std::vector<Symbol> functions = uncalled_in(revision.pack, index.as_written(*file));
        std::optional<Diagnostics> common;
        int tried = 0;
        // The largest stages first, since they declare the most.
        for (auto use = index.stages().rbegin(); use != index.stages().rend() && !functions.empty();
             ++use) {
            if (stop.stop_requested() || tried == most_stages_tried || (common && common->empty()))
                break;
            const auto errors = index.includers(*file).contains(use->file)
                                    ? caller.errors_in(*use, functions, path)
                                    : std::nullopt;
            if (!errors) continue;
            if (tried++ == 0) common = errors;
            std::erase_if(*common, [&](const Diagnostic& error) {
                return std::ranges::count(*errors, error.place, &Diagnostic::place) == 0;
            });
        }
        for (Diagnostic& error : common.value_or(Diagnostics()))
            findings.push_back({std::move(error)});
    }
    return findings;
}

}  // namespace shaderpack::lsp
