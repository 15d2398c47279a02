#include "compiler/pack/include_graph.h"

#include <algorithm>

#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::string_view keyword = "#include";

/// The path of an include line as Iris reads it: everything after the keyword, less two quotes.
std::string_view included_path(std::string_view line) {
    std::string_view path = trim(line.substr(std::min(line.size(), keyword.size() + 1)));
    consume(path, "\"");
    if (path.ends_with('"')) path.remove_suffix(1);
    return path;
}

/// The path from the pack's root. `..` stops at `shaders/`.
std::string resolve(std::string_view including_file, std::string_view path) {
    std::vector<std::string_view> parts = {"shaders"};
    if (!path.starts_with('/'))
        parts = split(including_file.substr(0, including_file.rfind('/')), '/');
    for (const std::string_view part : split(path, '/')) {
        if (part == ".." && parts.size() > 1) parts.pop_back();
        if (part != ".." && part != "." && !part.empty()) parts.push_back(part);
    }
    return join(std::vector<std::string>(parts.begin(), parts.end()), "/");
}

std::string_view from_shaders(std::string_view path) {
    return path.substr(std::string_view("shaders").size());
}

const LexedFile& lex_file(GraphFile& file, Location open_comment) {
    std::unique_ptr<LexedFile>& lexed = open_comment ? file.lexed_in_comment : file.lexed;
    if (lexed) return *lexed;
    std::vector<MarkedLine> marks = file.option_lines;
    for (const auto& include : file.includes) {
        marks.push_back({include.line, MarkedLine::Kind::Include, include.path});
    }
    std::sort(marks.begin(), marks.end(),
              [](const auto& a, const auto& b) { return a.line < b.line; });

    auto next = file.includes.begin();
    const auto lex_include = [&](const MarkedLine& line, Location comment) -> const LexedFile* {
        while (next->line != line.line) ++next;
        return next->target != nullptr ? &lex_file(*next->target, comment) : nullptr;
    };
    lexed = lex_glsl(*file.source, marks, lex_include, open_comment);

    return *lexed;
}

}  // namespace

class IncludeGraph::Loader {
public:
    Loader(IncludeGraph& graph, const PackFiles& files, SourceMap& sources,
           Diagnostics& diagnostics)
        : graph_(graph), files_(files), sources_(sources), diagnostics_(diagnostics) {}

    GraphFile& visit(const std::string& path) {
        const auto known = graph_.by_path_.find(path);
        const std::size_t below = known != graph_.by_path_.end() ? heights_[known->second] : 0;
        if (open_.size() + below > limits::include_depth) {
            throw Failure("{}: includes are nested past the limit of 200",
                          open_[0]->source->path());
        }
        if (known != graph_.by_path_.end()) return *known->second;

        GraphFile& file = graph_.files_.emplace_back();
        graph_.by_path_[path] = &file;
        file.source = &sources_.add(path, files_.read_text(path), Encoding::Utf8);
        check_encoding(*file.source);
        open_.push_back(&file);
        const auto& lines = file.source->lines();
        for (std::size_t index = 0; index < lines.size(); ++index) {
            const std::string_view line = trim(lines[index]);
            if (line.starts_with(keyword)) follow(file, {index, included_path(line), nullptr});
        }
        open_.pop_back();
        return file;
    }

private:
    void check_encoding(const SourceFile& source) {
        const auto invalid = find_invalid_utf8(source.text());
        if (!invalid) return;
        diagnostics_.push_back(
            error("invalid-encoding", source.place_of(source.text().substr(*invalid, 1)),
                  "this file is not valid UTF-8, which Iris refuses even inside a comment",
                  "save the file as UTF-8 without a byte-order mark (BOM)"));
    }

    void follow(GraphFile& file, GraphFile::Include include) {
        std::string path = resolve(file.source->path(), include.path);
        if (!files_.has(path)) path = report_missing(*file.source, include.path);
        const auto cycle = std::find_if(open_.begin(), open_.end(), [&](const GraphFile* open) {
            return open->source->path() == path;
        });
        if (cycle != open_.end()) {
            report_cycle({cycle, open_.end()}, file.source->place_of(include.path));
        } else if (!path.empty()) {
            include.target = &visit(path);
            heights_[&file] = std::max(heights_[&file], heights_[include.target] + 1);
        }
        file.incomplete |= include.target == nullptr || include.target->incomplete;
        file.includes.push_back(include);
    }

    void report_cycle(std::span<GraphFile* const> cycle, const Place& place) {
        std::string chain;
        for (const GraphFile* file : cycle) {
            chain += fmt::format("{} -> ", from_shaders(file->source->path()));
        }
        diagnostics_.push_back(error("include-cycle", place,
                                     fmt::format("this include closes a cycle: {}{}", chain,
                                                 from_shaders(cycle[0]->source->path())),
                                     "Iris pastes includes before it reads conditions, so include "
                                     "guards do not break a cycle"));
    }

    /// Returns the file that was plainly meant, so that checking can go on, or nothing.
    std::string report_missing(const SourceFile& source, std::string_view written) {
        const auto report = [&](const char* rule, std::string message, std::string help) {
            diagnostics_.push_back(
                error(rule, source.place_of(written), std::move(message), std::move(help)));
        };
        std::string bare(trim(written.substr(0, written.find_first_of("\">';", 1))));
        if (bare.starts_with('<') || bare.starts_with('\'')) bare.erase(0, 1);
        std::replace(bare.begin(), bare.end(), '\\', '/');
        std::string path = resolve(source.path(), bare);
        if (files_.has(path)) {
            report("malformed-include", fmt::format("Iris takes all of `{}` as the path", written),
                   fmt::format("write `#include \"{}\"` with nothing after it, not even a comment",
                               bare));
            return path;
        }

        if (has_text(bare, "../") && path.starts_with("shaders/shaders/") &&
            files_.has(path.substr(path.find('/') + 1))) {
            std::string meant = path.substr(path.find('/') + 1);
            report("missing-include",
                   fmt::format("`{}` leaves the `shaders` folder, and Iris does not follow it",
                               written),
                   fmt::format("write `{}`", from_shaders(meant)));
            diagnostics_.back().replacement = from_shaders(meant);
            return meant;
        }

        const std::string folded = to_lower(path);
        const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
        Suggestion suggestion(from_shaders(path));
        std::string elsewhere;
        for (const std::string_view candidate : files_.below("shaders")) {
            if (to_lower(candidate) == folded) {
                report("include-case",
                       fmt::format("`{}` differs from the file's name in letter case", written),
                       fmt::format("write `{}`: case must match in a zip and on Linux",
                                   from_shaders(candidate)));
                diagnostics_.back().replacement = from_shaders(candidate);
                return std::string(candidate);
            }
            if (candidate.substr(candidate.rfind('/') + 1) == name)
                elsewhere = from_shaders(candidate);
            suggestion.consider(from_shaders(candidate));
        }
        const std::string& guess = elsewhere.empty() ? suggestion.best() : elsewhere;
        report("missing-include", fmt::format("the included file `{}` does not exist", written),
               guess.empty()
                   ? "Iris reads every `#include` line, even in a comment or an inactive branch"
                   : fmt::format("did you mean `{}`?", guess));
        diagnostics_.back().replacement = guess;
        return "";
    }

    IncludeGraph& graph_;
    const PackFiles& files_;
    SourceMap& sources_;
    Diagnostics& diagnostics_;
    std::vector<GraphFile*> open_;
    std::map<const GraphFile*, std::size_t>
        heights_;  ///< The longest chain of includes below each.
};

void IncludeGraph::load(std::span<const std::string> roots, const PackFiles& files,
                        SourceMap& sources, Diagnostics& diagnostics) {
    Loader loader(*this, files, sources, diagnostics);
    for (const std::string& root : roots) roots_.push_back(&loader.visit(root));
}

void IncludeGraph::lex() {
    for (GraphFile* root : roots_) lex_file(*root, {});
}

const GraphFile* IncludeGraph::find(std::string_view path) const {
    const auto found = by_path_.find(path);
    return found != by_path_.end() ? found->second : nullptr;
}

}  // namespace shaderpack
