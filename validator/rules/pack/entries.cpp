#include "validator/rules/pack/entries.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <tsl/robin_map.h>

#include "compiler/findings/edits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// The file's text from the start of an entry.
std::string_view text_from(const Property& entry, const SourceMap& sources) {
    const Location start = entry.key.location(0);
    if (!start) return {};
    const SourceFile& file = sources.file_at(start);
    return file.text().substr(start.offset - file.start().offset);
}

/// Makes a stray line part of the entry that ends just above it, if one does.
Fix continuing(const Property& entry, const Property& stray, const SourceMap& sources) {
    const Place start = sources.place(stray.key.location(0), 0);
    const LocatedText& last =
        entry.value.text().empty() && is_stray_line(entry, sources) ? entry.key : entry.value;
    const Place above =
        sources.place(last.location(std::max<std::size_t>(last.text().size(), 1) - 1), 0);
    if (above.line + 1 != start.line) return {};
    // The line goes on in the author's mind if it has a `\` of its own, or is set in.
    const std::string_view broken = continuation_of(above);
    const bool is_meant = !broken.empty() || !continuation_of(start).empty() || start.column > 1;
    const std::string_view end =
        broken.empty()
            ? std::string_view(above.line_text).substr(above.line_text.find_last_not_of(" \t") + 1)
            : broken;
    return {.edits = {{on_line_of(above, end), " \\"}},
            .safety = is_meant ? Safety::Safe : Safety::Unsafe,
            .title = "end the line above with `\\`"};
}

}  // namespace

bool is_more_conditional(const LexedFile& file, Location part, Location other) {
    const auto [first, last] = std::minmax(part, other);
    auto step =
        std::partition_point(file.steps.begin(), file.steps.end(),
                             [&, from = first](const Step& each) { return each.location < from; });
    int depth = 0;
    int shallowest = 0;
    for (; step != file.steps.end() && step->location < last; ++step) {
        if (step->opens_condition()) ++depth;
        if (step->kind == Step::Kind::Endif) shallowest = std::min(shallowest, --depth);
    }
    return part == first ? shallowest < 0 : depth > shallowest;
}

std::vector<Replacement> find_replacements(const Properties& properties, const LexedFile* file) {
    std::vector<Replacement> replacements;
    if (properties.replaced.empty()) return replacements;
    tsl::robin_map<std::string_view, const Property*> by_key(properties.entries.size() * 2);
    for (const Property& entry : properties.entries) by_key.emplace(entry.key.text(), &entry);
    for (const Property& lost : properties.replaced) {
        const Property& kept = *by_key.at(lost.key.text());
        if (lost.value.text().empty() ||
            split_words(lost.value.text()) == split_words(kept.value.text()))
            continue;
        if (file == nullptr ||
            !is_more_conditional(*file, kept.key.location(0), lost.key.location(0)))
            replacements.push_back({&lost, &kept});
    }
    return replacements;
}

Diagnostic describe_replacement(const Replacement& replacement, const SourceMap& sources) {
    Diagnostic diagnostic = warning(Rule::DuplicateKey, replacement.kept->key.place(sources),
                                    Message("`{}` is given twice, and only the later value counts",
                                            replacement.kept->key.text()));
    const Place lost = replacement.lost->key.place(sources);
    diagnostic.related.push_back({"this value is lost", lost});
    if (replacement.kept->key.text().ends_with(".columns")) diagnostic.severity = Severity::Note;
    // One of the two may have been meant for another key.
    if (continuation_of(lost).empty())
        diagnostic.offer("remove the earlier line", {remove_line(lost)}, Safety::Unsafe);
    return diagnostic;
}

void offer_to_end_entry(Diagnostic& diagnostic, Location key, const SourceMap& sources) {
    const Place start = sources.place(key, 0);
    if (!key || !trim(text_before(start)).empty()) return;
    const SourceFile& file = sources.file_at(key);
    for (std::size_t index = start.line - 1; index-- > 0;) {
        const std::string_view line = trim(file.lines()[index]);
        if (line.starts_with("#if") || line.starts_with("#el") || line.starts_with("#endif"))
            return;
        if (line.empty() || line.starts_with('#')) continue;
        const Place above = file.place_of(line);
        if (const std::string_view end = continuation_of(above); !end.empty())
            diagnostic.offer("remove the `\\`", {{on_line_of(above, end)}}, Safety::Safe);
        return;
    }
}

std::string_view written_key(const Property& entry, const SourceMap& sources) {
    const std::string_view text = text_from(entry, sources);
    const auto ends_key = [](char c) { return is_blank(c) || c == '=' || c == '\\'; };
    return {text.begin(), std::find_if(text.begin(), text.end(), ends_key)};
}

bool is_stray_line(const Property& entry, const SourceMap& sources) {
    const std::string_view key = written_key(entry, sources);
    const std::string_view rest = text_from(entry, sources).substr(key.size());
    const std::size_t separator = rest.find_first_not_of(" \t");
    // `oak_door:open=true` and `STEPS=4` are words of a list, although they hold a `=`.
    return separator == std::string_view::npos || rest[separator] != '=' || contains(key, ':') ||
           std::none_of(key.begin(), key.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

std::vector<StrayLine> find_stray_lines(const Properties& properties, const SourceMap& sources,
                                        bool (*is_known)(std::string_view key)) {
    std::vector<const Property*> lines;
    for (const Property& entry : properties.entries) lines.push_back(&entry);
    for (const Property& entry : properties.replaced) lines.push_back(&entry);
    std::sort(lines.begin(), lines.end(), [](const Property* a, const Property* b) {
        return a->key.location(0) < b->key.location(0);
    });

    std::vector<StrayLine> strays;
    const Property* owner = nullptr;
    for (const Property* line : lines) {
        if (is_known(line->key.text()) || !is_stray_line(*line, sources)) {
            owner = line;
            continue;
        }
        // Rules and banners without a `#` are harmless.
        const std::string_view key = written_key(*line, sources);
        const std::string text = line->key.text() + line->value.text();
        if (key.starts_with("//") || std::none_of(text.begin(), text.end(), is_word_character))
            continue;
        // So is a heading above the first entry.
        if (owner == nullptr) continue;
        if (strays.empty() || strays.back().owner != owner) {
            strays.push_back({line, owner});
        } else {
            strays.back().later.push_back(line);
        }
    }
    return strays;
}

Diagnostic describe_stray_line(const StrayLine& stray, const SourceMap& sources) {
    const std::string_view word = written_key(*stray.line, sources);
    const Location start = stray.line->key.location(0);
    Diagnostic diagnostic = warning(
        Rule::BrokenContinuation, sources.place(start, word.size()),
        Message(
            "Iris ignores the line that starts with `{}`: it is neither an entry nor part of `{}`",
            word, written_key(*stray.owner, sources)),
        "to continue an entry, end the line just above with `\\`; start a comment with `#`");
    diagnostic.fix = continuing(*stray.owner, *stray.line, sources);
    // A list that was written one name to a line lacks a `\` on each.
    const Property* above = stray.line;
    for (const Property* line : stray.later) {
        const Fix more = continuing(*std::exchange(above, line), *line, sources);
        if (!diagnostic.fix || !more || more.safety > diagnostic.fix.safety) break;
        diagnostic.fix.edits.push_back(more.edits[0]);
    }
    return diagnostic;
}

std::string advice_on_expanded_key(std::string_view written) {
    return fmt::format(
        "Iris puts an option's value in place of its name, even in `{}`; rename the option",
        written);
}

}  // namespace shaderpack
