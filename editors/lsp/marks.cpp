#include "editors/lsp/marks.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/report/plain_text.h"

namespace shaderpack::lsp {

Mark mark_of(const Finding& finding, Texts& texts) {
    Mark mark{.level = finding.severity == Severity::Error     ? Mark::Level::Error
                       : finding.severity == Severity::Warning ? Mark::Level::Warning
                                                               : Mark::Level::Information,
              .rule = std::string(rule_name(finding.rule)),
              .message = finding_in_words(finding),
              .programs = finding.programs,
              .dimensions = finding.dimensions};
    if (const auto span = texts.span_of(finding.place)) {
        mark.range = span->range;
        mark.has_fix = static_cast<bool>(finding.fix);
    } else if (!finding.place.file.empty()) {
        mark.message = printable(finding.place.file) + ": " + mark.message;
    }
    const auto relate = [&](const std::string& message, const Place& place) {
        if (auto span = texts.span_of(place)) mark.related.emplace_back(message, std::move(*span));
    };
    for (const Related& related : finding.related) relate(related.message, related.place);
    for (const Place& place : finding.included_from) relate("included from here", place);
    return mark;
}

Marks inactive_marks(Analysis& analysis, const ActiveCode& active, const std::string& path) {
    const std::string settings = analysis.revision->describe_settings();
    const LexedFile* file = lexed_file(analysis.pack, path);
    if (kind_of_file(analysis.pack, path) == FileKind::Glsl &&
        (file == nullptr || !active.uses(*file))) {
        return {{.level = Mark::Level::Hint,
                 .rule = "inactive-file",
                 .message = fmt::format(
                     "the loader does not compile this file under {}, so it is not checked",
                     settings)}};
    }
    Marks marks;
    if (file == nullptr) return marks;
    const LineIndex& index = analysis.texts.get(path).index;
    for (const auto& [opening, closing] : active.inactive_branches(*file)) {
        const std::uint32_t first = analysis.texts.span_of(opening, 0).range.start.line;
        const std::uint32_t last = analysis.texts.span_of(closing, 0).range.start.line;
        if (last <= first + 1) continue;
        marks.push_back({.range = {index.range_of(index.lines()[first]).end, {last, 0}},
                         .level = Mark::Level::Hint,
                         .rule = "inactive-branch",
                         .message = "inactive under " + settings,
                         .is_dimmed = true});
    }
    return marks;
}

void follow_change(Marks& marks, const LineChange& change) {
    const auto is_changed = [&](Position position) {
        return change.first <= position.line && position.line <= change.old_last;
    };
    std::erase_if(marks, [&](const Mark& mark) {
        return mark.is_provisional ||
               (!mark.is_dimmed && (is_changed(mark.range.start) || is_changed(mark.range.end)));
    });
    for (Mark& mark : marks) {
        for (Position* position : {&mark.range.start, &mark.range.end}) {
            position->line = position->line > change.old_last
                                 ? position->line - change.old_last + change.new_last
                                 : std::min(position->line, change.new_last);
        }
    }
}

void merge_quick_marks(Marks& marks, Marks fresh, const Plan& plan, const StageUse* stage) {
    const auto has = [](const Marks& list, const Mark& mark) {
        return std::any_of(list.begin(), list.end(), [&](const Mark& each) {
            return each.range == mark.range && each.rule == mark.rule;
        });
    };
    const auto was_checked = [&](const Mark& mark) {
        return stage != nullptr && contains(mark.programs, stage->program->name) &&
               std::any_of(plan.dimensions.begin(), plan.dimensions.end(), [&](const auto& each) {
                   return each.folder == *stage->folder && contains(mark.dimensions, each.name);
               });
    };
    std::erase_if(marks, [&](const Mark& mark) {
        return mark.is_provisional ||
               (mark.level == Mark::Level::Error && was_checked(mark) && !has(fresh, mark));
    });
    std::erase_if(fresh, [&](const Mark& mark) { return has(marks, mark); });
    for (Mark& mark : fresh) marks.emplace_back(std::move(mark)).is_provisional = true;
}

Json diagnostic_of(const Mark& mark, const Abilities& abilities, const UriOf& uri_of) {
    constexpr int unnecessary_tag = 1;
    Json diagnostic = {{"range", mark.range},
                       {"severity", mark.level},
                       {"source", "shaderpack"},
                       {"message", mark.message}};
    if (!mark.rule.empty()) diagnostic["code"] = mark.rule;
    if (mark.is_dimmed) diagnostic["tags"] = Json::array({unnecessary_tag});
    for (const auto& [message, span] : mark.related) {
        if (!abilities.related_places) break;
        diagnostic["relatedInformation"].push_back(
            {{"location", {{"uri", uri_of(span.file)}, {"range", span.range}}},
             {"message", printable(message)}});
    }
    return diagnostic;
}

}  // namespace shaderpack::lsp
