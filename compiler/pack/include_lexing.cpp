#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "compiler/pack/include_graph.h"
#include "compiler/source/parallel.h"

namespace shaderpack {
namespace {

/// Lexes each file once, from any thread. A file waits for those that it includes, and the graph
/// has no cycles.
class GraphLexer {
public:
    explicit GraphLexer(const std::deque<GraphFile>& files) {
        for (const GraphFile& file : files) states_[&file];
    }

    /// `is_reached` is false for a file that may turn out to be included only inside comments.
    const LexedFile& lex(GraphFile& file, bool in_comment, bool is_reached) {
        State& state = states_.at(&file);
        const std::lock_guard lock(state.mutex);
        state.is_reached |= is_reached && !in_comment;
        std::unique_ptr<LexedFile>& lexed = in_comment ? file.lexed_in_comment : file.lexed;
        if (lexed) return *lexed;

        std::vector<MarkedLine> marks = file.option_lines;
        for (const auto& include : file.includes)
            marks.push_back({include.line, MarkedLine::Kind::Include, include.path});
        std::sort(marks.begin(), marks.end(),
                  [](const auto& a, const auto& b) { return a.line < b.line; });
        auto next = file.includes.begin();
        const auto lex_include = [&](const MarkedLine& line, bool commented) -> const LexedFile* {
            while (next->line != line.line) ++next;
            return next->target != nullptr ? &lex(*next->target, commented, true) : nullptr;
        };
        lexed = lex_glsl(*file.source, marks, lex_include, in_comment);
        return *lexed;
    }

    bool is_reached(const GraphFile& file) const { return states_.at(&file).is_reached; }

private:
    struct State {
        std::mutex mutex;
        bool is_reached = false;
    };
    std::unordered_map<const GraphFile*, State> states_;
};

}  // namespace

void IncludeGraph::lex(unsigned threads) {
    // Files without includes go first, or all threads would queue for the same ones.
    std::vector<GraphFile*> jobs;
    for (GraphFile& file : files_) {
        if (file.includes.empty()) jobs.push_back(&file);
    }
    const std::size_t leaves = jobs.size();
    jobs.insert(jobs.end(), roots_.begin(), roots_.end());

    GraphLexer lexer(files_);
    parallel_for(jobs.size(), threads,
                 [&](std::size_t job, unsigned) { lexer.lex(*jobs[job], false, job >= leaves); });
    for (GraphFile& file : files_) {
        if (!lexer.is_reached(file)) file.lexed.reset();
    }
}

}  // namespace shaderpack
