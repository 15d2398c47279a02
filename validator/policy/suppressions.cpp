#include "validator/policy/suppressions.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "compiler/pack/stage_file.h"
#include "compiler/source/text.h"
#include "validator/rules/catalogue.h"

namespace shaderpack {
namespace {

constexpr std::string_view marker = "shaderpack-ignore";

/// Every source is searched on every run, so this looks for the marker's rarest letters first.
bool has_marker(std::string_view text) {
    return has_text(text, marker.substr(marker.find('k')));
}

bool is_language_file(std::string_view path) {
    return path.starts_with("shaders/lang/") && to_lower(path).ends_with(".lang");
}

struct MarkedComment {
    std::string_view marker;
    std::vector<std::string_view> rules;
    bool is_for_file;
    bool is_alone;  ///< Nothing but the comment is on its line.
};

std::optional<MarkedComment> read_comment(std::string_view line, bool is_glsl) {
    const std::size_t at = line.find(marker);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view before = trim(line.substr(0, at));
    if (is_glsl ? !before.ends_with("//") && !before.ends_with("/*") : before != "#") return {};

    std::string_view rest = line.substr(at + marker.size());
    MarkedComment comment{line.substr(at, marker.size()), {}, consume(rest, "-file")};
    const std::size_t close = rest.find("*/");
    comment.is_alone =
        before.size() <= 2 && (close == std::string_view::npos || trim(rest.substr(close)) == "*/");
    // A colon starts the reason, and a bracket the values of an option.
    for (const std::string_view part :
         split(rest.substr(0, std::min(close, rest.find_first_of(":["))), ',')) {
        for (const std::string_view rule : split_words(part)) comment.rules.push_back(rule);
    }
    return comment;
}

/// The first and last line, from 1, of what follows a comment: one line and those that continue it.
std::pair<std::uint32_t, std::uint32_t> lines_after(const SourceFile& file, std::uint32_t index,
                                                    bool is_glsl) {
    const std::vector<std::string_view>& lines = file.lines();
    const auto is_passed_over = [&](std::string_view line) {
        const auto comment = read_comment(line, is_glsl);
        return trim(line).empty() || (comment && comment->is_alone);
    };
    while (index < lines.size() && is_passed_over(lines[index])) ++index;
    std::uint32_t last = index;
    while (last < lines.size() && trim(lines[last]).ends_with('\\')) ++last;
    return {index + 1, last + 1};
}

}  // namespace

Suppressions::Suppressions(const Pack& pack, Diagnostics& diagnostics) {
    for (const GraphFile& file : pack.graph.files()) read(*file.source, true, diagnostics);
    SourceMap others;
    for (const std::string_view path : pack.files.below("shaders")) {
        if (const LexedFile* properties = pack.properties_file(path.substr(path.find('/') + 1))) {
            read(*properties->source, false, diagnostics);
        } else if (is_language_file(path) ||
                   (stage_of_file(to_lower(path)) && pack.graph.find(path) == nullptr)) {
            std::string text = pack.files.read_text(path);
            if (!has_marker(text)) continue;
            read(others.add(std::string(path), std::move(text), Encoding::Utf8),
                 stage_of_file(to_lower(path)).has_value(), diagnostics);
        }
    }
}

void Suppressions::read(const SourceFile& file, bool is_glsl, Diagnostics& diagnostics) {
    if (!has_marker(file.text())) return;
    for (std::uint32_t index = 0; index < file.lines().size(); ++index) {
        const auto comment = read_comment(file.lines()[index], is_glsl);
        if (!comment) continue;
        if (comment->rules.empty()) {
            diagnostics.push_back(warning(Rule::InvalidSuppression, file.place_of(comment->marker),
                                          "this comment names no rule, so it silences nothing",
                                          "write `shaderpack-ignore RULE: reason`"));
        }
        const auto [first, last] = comment->is_for_file
                                       ? std::pair(0U, std::numeric_limits<std::uint32_t>::max())
                                   : comment->is_alone ? lines_after(file, index, is_glsl)
                                                       : std::pair(index + 1, index + 1);
        for (const std::string_view rule : comment->rules) {
            const std::optional<Rule> known = parse_rule(rule);
            if (!known) {
                diagnostics.push_back(warning(Rule::InvalidSuppression, file.place_of(rule),
                                              verbatim(describe_unknown_rule(rule)),
                                              "a reason goes after a colon"));
                break;
            }
            by_file_[file.path()].push_back({*known, first, last});
        }
    }
}

bool Suppressions::covers(const Diagnostic& diagnostic) const {
    const auto file = by_file_.find(diagnostic.place.file);
    return file != by_file_.end() &&
           std::any_of(file->second.begin(), file->second.end(), [&](const Comment& comment) {
               return comment.rule == diagnostic.rule &&
                      diagnostic.place.line >= comment.first_line &&
                      diagnostic.place.line <= comment.last_line;
           });
}

}  // namespace shaderpack
