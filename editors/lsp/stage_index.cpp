#include "editors/lsp/stage_index.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack::lsp {
namespace {

Keywords keywords_in(const Preprocessed& source) {
    for (const KeptStep& line : source.header) {
        const auto words = line.file->tokens_of(*line.step);
        if (line.step->kind == Step::Kind::VersionLine && !words.empty())
            return keywords_of(static_cast<int>(leading_integer(words[0].symbol)));
    }
    return Keywords::All;
}

/// The part of a file that an edit concerns.
struct Probe {
    /// A line with no tokens stands for the last one before it that has some.
    Probe(const LexedFile& file, Location line_start, Location line_end)
        : begin(line_start), end(line_end) {
        const auto after =
            std::partition_point(file.tokens.begin(), file.tokens.end(),
                                 [&](const Token& token) { return token.location < end; });
        if (after != file.tokens.begin()) begin = std::min(begin, std::prev(after)->location);
        for (const Step& step : file.steps) {
            if (step.location >= end) break;
            const bool leaves_text = step.kind == Step::Kind::Text ||
                                     step.kind == Step::Kind::OptionValue ||
                                     step.kind == Step::Kind::Define;
            if (step.kind != Step::Kind::Comment) is_text = leaves_text;
        }
    }

    bool holds(Location location) const { return begin <= location && location < end; }

    /// The first token that comes from there, whether it is spelt there or a macro is used there.
    std::optional<std::size_t> find_token(const Preprocessed& source) const {
        for (const Token& token : source.tokens) {
            if (holds(token.location) || (token.expansion != 0 && holds(source.site_of(token))))
                return &token - source.tokens.data();
        }
        return std::nullopt;
    }

    Location begin;
    Location end;
    bool is_text = false;  ///< Code or a macro, and not another directive.
};

bool runs(const Preprocessed& source, const GraphFile& file) {
    return std::any_of(
        source.inclusions.begin(), source.inclusions.end(),
        [&](const Inclusion& each) { return each.line->included->source == file.source; });
}

}  // namespace

StageIndex::StageIndex(const Revision& revision, std::string_view preferred) : revision_(revision) {
    std::set<const GraphFile*> seen = {&revision.pack.default_vertex_stage};
    for (const auto& [folder, set] : revision.setup().folders) {
        for (const Program& program : set.programs) {
            for (const ProgramStage& stage : program.stages) {
                if (seen.insert(stage.file).second)
                    stages_.push_back({stage.file, &program, &folder});
            }
        }
    }
    const auto rank = [&](const StageUse& stage) {
        return std::tuple(stage.program->patches.empty(), stage.file->source->path() != preferred,
                          *stage.folder != revision.plan.dimensions.front().folder,
                          stage.file->lexed->pasted_bytes);
    };
    std::stable_sort(stages_.begin(), stages_.end(),
                     [&](const StageUse& a, const StageUse& b) { return rank(a) < rank(b); });
    for (const GraphFile& file : revision.pack.graph.files()) {
        for (const GraphFile::Include& include : file.includes)
            included_by_.emplace(include.target, &file);
    }
}

const Preprocessed& StageIndex::source_of(const StageUse& stage) {
    auto& source = sources_[stage.file];
    const Configuration& configuration = revision_.setup().configuration;
    if (!source) {
        source = std::make_shared<const Preprocessed>(preprocessor_.run(
            {*stage.file->lexed, configuration.glsl_macros, configuration.settings}));
    }
    return *source;
}

StageTree StageIndex::parse(std::shared_ptr<const Preprocessed> source) {
    std::vector<Symbol> symbols;
    symbols.reserve(source->tokens.size());
    for (const Token& token : source->tokens) symbols.push_back(token.symbol);
    const Keywords keywords = keywords_in(*source);
    return {.keywords = keywords,
            .items = store_.parse_all(symbols, keywords),
            .source = std::move(source)};
}

const StageTree& StageIndex::tree_of(const StageUse& stage) {
    if (const auto known = trees_.find(stage.file); known != trees_.end()) return known->second;
    source_of(stage);
    return trees_.emplace(stage.file, parse(sources_[stage.file])).first->second;
}

const StageTree& StageIndex::as_written(const GraphFile& file) {
    if (const auto known = written_.find(&file); known != written_.end()) return known->second;
    auto source = std::make_shared<Preprocessed>();
    for (const Step& step : file.lexed ? std::span(file.lexed->steps) : std::span<Step>()) {
        if (step.kind != Step::Kind::Text && step.kind != Step::Kind::OptionValue) continue;
        const auto tokens = file.lexed->tokens_of(step);
        source->tokens.insert(source->tokens.end(), tokens.begin(), tokens.end());
    }
    return written_.emplace(&file, parse(std::move(source))).first->second;
}

const std::set<const GraphFile*>& StageIndex::includers(const GraphFile& file) {
    std::set<const GraphFile*>& found = includers_[&file];
    for (std::vector<const GraphFile*> pending = {&file}; !pending.empty();) {
        const GraphFile* next = pending.back();
        pending.pop_back();
        if (!found.insert(next).second) continue;
        for (auto [edge, end] = included_by_.equal_range(next); edge != end; ++edge)
            pending.push_back(edge->second);
    }
    return found;
}

bool StageIndex::meet(const GraphFile& a, const GraphFile& b) {
    const auto& of_a = includers(a);
    const auto& of_b = includers(b);
    return std::any_of(of_a.begin(), of_a.end(),
                       [&](const GraphFile* file) { return of_b.contains(file); });
}

const StageUse* StageIndex::stage_for(const GraphFile& file, Location line_start,
                                      Location line_end) {
    if (!file.lexed) return nullptr;
    const Probe probe(*file.lexed, line_start, line_end);
    const auto& reaching = includers(file);
    const StageUse* includes_file = nullptr;
    const StageUse* has_line = nullptr;
    for (const StageUse& stage : stages_) {
        if (!reaching.contains(stage.file)) continue;
        const Preprocessed& source = source_of(stage);
        if (stage.file != &file && !runs(source, file)) continue;
        if (!probe.is_text) return &stage;
        if (includes_file == nullptr) includes_file = &stage;
        const auto token = probe.find_token(source);
        if (!token) continue;
        const StageTree& tree = tree_of(stage);
        const Symbol function = tree.items[item_holding(tree, *token)]->function;
        if (!function || !contains(unused_function_names(tree), function)) return &stage;
        if (has_line == nullptr) has_line = &stage;
    }
    return has_line != nullptr ? has_line : includes_file;
}

std::size_t item_holding(const StageTree& tree, std::size_t token) {
    return std::partition_point(tree.items.begin(), tree.items.end(),
                                [&](const Item& item) { return item.first_token <= token; }) -
           tree.items.begin() - 1;
}

bool declares_global(const Declaration& declaration, const Name& name) {
    if (declaration.function) return name.token == declaration.root().token();
    return name.is_declaration() && contains(declaration.declares, declaration.tokens[name.token]);
}

}  // namespace shaderpack::lsp
