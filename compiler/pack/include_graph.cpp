#include "compiler/pack/include_graph.h"

#include <algorithm>
#include <utility>

#include "compiler/findings/edits.h"
#include "compiler/pack/include_reading.h"
#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::string_view from_shaders(std::string_view path) {
    return path.substr(std::string_view("shaders").size());
}

}  // namespace

class IncludeGraph::Builder {
public:
    Builder(IncludeGraph& graph, const PackFiles& files, ReadFiles read, const Loader& loader,
            SourceMap& sources, Diagnostics& diagnostics)
        : graph_(graph),
          files_(files),
          read_(std::move(read)),
          loader_(loader),
          sources_(sources),
          diagnostics_(diagnostics) {}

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
        // A file is not read ahead if only a guess at a faulty `#include` leads to it.
        ReadFile read =
            read_.contains(path) ? std::move(read_[path]) : read_source(files_, path, loader_);
        file.source = &sources_.add(std::move(read.source));
        if (read.invalid_utf8) report_encoding(*file.source, *read.invalid_utf8);
        open_.push_back(&file);
        for (std::size_t index = 0; index < read.includes.size(); ++index)
            follow(file, read.includes[index], std::move(read.included_paths[index]));
        open_.pop_back();
        return file;
    }

private:
    void report_encoding(const SourceFile& source, std::size_t invalid) {
        diagnostics_.push_back(
            error(Rule::InvalidEncoding, source.place_of(source.text().substr(invalid, 1)),
                  "this file is not valid UTF-8, which Iris refuses even inside a comment",
                  "save the file as UTF-8 without a byte-order mark (BOM)"));
    }

    void follow(GraphFile& file, GraphFile::Include include, std::string path) {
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
        diagnostics_.push_back(error(Rule::IncludeCycle, place,
                                     Message("this include closes a cycle: {}{}", chain,
                                             from_shaders(cycle[0]->source->path())),
                                     "Iris pastes includes before it reads conditions, so include "
                                     "guards do not break a cycle"));
    }

    /// Rewrites an include line as its quoted path alone. A comment moves to the line above.
    static Fix bare_include(const Place& written, std::string_view path) {
        const std::string_view line = trim(written.line_text);
        std::string_view rest = text_at(written);
        rest = {rest.data() + std::min(rest.find_first_of("\">';", 1), rest.size()), line.end()};
        rest.remove_prefix(std::min(rest.find_first_not_of("\">'; \t"), rest.size()));
        const bool is_comment =
            rest.starts_with("//") || (rest.starts_with("/*") && rest.ends_with("*/"));
        if (!rest.empty() && !is_comment) return {};
        const std::string above =
            rest.empty() ? ""
                         : fmt::format("{}\n{}", rest,
                                       std::string_view(written.line_text.data(), line.data()));
        return {{{on_line_of(written, line), fmt::format("{}#include \"{}\"", above, path)}},
                Safety::Safe,
                {},
                rest.empty() ? "leave only the quoted path" : "move the comment above the line"};
    }

    /// Returns the file that was plainly meant, so that checking can go on, or nothing.
    std::string report_missing(const SourceFile& source, std::string_view written) {
        const auto report = [&](Rule rule, Message message, std::string help) {
            diagnostics_.push_back(
                error(rule, source.place_of(written), std::move(message), std::move(help)));
        };
        std::string bare(trim(written.substr(0, written.find_first_of("\">';", 1))));
        if (bare.starts_with('<') || bare.starts_with('\'')) bare.erase(0, 1);
        std::replace(bare.begin(), bare.end(), '\\', '/');
        std::string path = resolve_include(source.path(), bare, false);
        if (files_.has(path)) {
            report(Rule::MalformedInclude, Message("Iris takes all of `{}` as the path", written),
                   fmt::format("write `#include \"{}\"` with nothing after it, not even a comment",
                               bare));
            diagnostics_.back().fix = bare_include(source.place_of(written), bare);
            return path;
        }

        if (std::string meant = resolve_include(source.path(), bare, true); files_.has(meant)) {
            report(
                Rule::MissingInclude,
                Message("`{}` leaves the `shaders` folder, and Iris does not follow it", written),
                fmt::format("write `{}`", from_shaders(meant)));
            diagnostics_.back().offer(from_shaders(meant), Safety::Safe);
            diagnostics_.back().cause = "includes through the parent folder";
            return meant;
        }

        const std::string folded = to_lower(path);
        const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
        Suggestion suggestion(from_shaders(path));
        std::string elsewhere;
        for (const std::string_view candidate : files_.below("shaders")) {
            if (to_lower(candidate) == folded) {
                report(Rule::IncludeCase,
                       Message("`{}` differs from the file's name in letter case", written),
                       fmt::format("write `{}`: case must match in a zip and on Linux",
                                   from_shaders(candidate)));
                diagnostics_.back().offer(from_shaders(candidate), Safety::Safe);
                diagnostics_.back().cause = fmt::format("the name of {}", candidate);
                return std::string(candidate);
            }
            if (candidate.substr(candidate.rfind('/') + 1) == name)
                elsewhere = from_shaders(candidate);
            suggestion.consider(from_shaders(candidate));
        }
        const std::string& guess = elsewhere.empty() ? suggestion.best() : elsewhere;
        report(Rule::MissingInclude, Message("the included file `{}` does not exist", written),
               guess.empty()
                   ? "Iris reads every `#include` line, even in a comment or an inactive branch"
                   : fmt::format("did you mean `{}`?", guess));
        diagnostics_.back().offer(guess);
        return "";
    }

    IncludeGraph& graph_;
    const PackFiles& files_;
    ReadFiles read_;
    const Loader& loader_;
    SourceMap& sources_;
    Diagnostics& diagnostics_;
    std::vector<GraphFile*> open_;
    /// The longest chain of includes below each.
    std::map<const GraphFile*, std::size_t> heights_;
};

void IncludeGraph::load(std::span<const std::string> roots, const PackFiles& files,
                        const Loader& loader, SourceMap& sources, Diagnostics& diagnostics,
                        unsigned threads) {
    Builder builder(*this, files, read_ahead(roots, files, loader, threads), loader, sources,
                    diagnostics);
    for (const std::string& root : roots) roots_.push_back(&builder.visit(root));
}

const GraphFile* IncludeGraph::find(std::string_view path) const {
    const auto found = by_path_.find(path);
    return found != by_path_.end() ? found->second : nullptr;
}

}  // namespace shaderpack
