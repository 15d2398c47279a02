#include "validator/report/text_report.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/policy/policy.h"
#include "validator/report/condense.h"
#include "validator/severity.h"

namespace shaderpack {
namespace {

constexpr std::size_t widest_line = 160;

/// A source line with tabs as spaces, cut to a window around the span if it is very long.
struct Snippet {
    std::string text;
    std::size_t offset = 0;
    std::size_t width = 0;
};

Snippet snippet_of(const Place& place) {
    const std::size_t first = place.column > widest_line ? place.column - widest_line / 4 : 1;
    Snippet snippet{first > 1 ? "..." : ""};
    snippet.offset = snippet.text.size();
    std::size_t column = 0;
    for (const char c : printable(place.line_text)) {
        const bool starts_character = (c & 0xC0) != 0x80;
        column += starts_character ? 1 : 0;
        if (column < first) continue;
        if (column > first + widest_line + widest_line / 4) {
            snippet.text += "...";
            break;
        }
        snippet.text += c == '\t' ? "    " : std::string(1, c);
        const std::size_t cells = c == '\t' ? 4 : starts_character ? 1 : 0;
        if (column < place.column + place.length)
            (column < place.column ? snippet.offset : snippet.width) += cells;
    }
    return snippet;
}

std::string position(const Place& place) {
    return printable(place.line == 0
                         ? place.file
                         : fmt::format("{}:{}:{}", place.file, place.line, place.column));
}

/// "every profile", "profile low", "profiles low and high".
std::string which(const std::vector<std::string>& some, const std::vector<std::string>& all,
                  std::string_view noun) {
    if (some.size() == all.size() && all.size() > 2) return fmt::format("every {}", noun);
    return fmt::format("{}{} {}", noun, some.size() == 1 ? "" : "s", list_in_words(some));
}

class TextWriter {
public:
    TextWriter(const Coverage& coverage, bool color) : coverage_(coverage), color_(color) {}

    void write(const Finding& finding) {
        const char* tint = tint_of(finding.severity);
        gutter_ = std::to_string(finding.place.line).size();
        for (const Related& related : finding.related)
            gutter_ = std::max(gutter_, std::to_string(related.place.line).size());

        text_ += headline(finding) + '\n';
        write_place(finding.place, '^', tint);
        for (const Related& related : finding.related) {
            text_ += paint(cyan, "note") + ": " + printable(related.message) + '\n';
            write_place(related.place, '-', blue);
        }
        for (const Place& include : finding.included_from) {
            write_footnote("included from", fmt::format("{}:{}", include.file, include.line));
        }
        for (const std::string& line : finding.logged) write_footnote("log", line);
        if (finding.is_best_guess) write_footnote("note", "this line is a best guess");
        write_others(finding.others);
        write_conditions(finding);
        write_footnote("picture", finding.picture.path);
        write_footnote("help", finding.help);
        if (finding.fix)
            write_footnote(finding.fix.safety == Safety::Safe ? "fix" : "unsafe fix",
                           finding.fix.title);
        text_ += '\n';
    }

    void write_line(const Finding& finding) {
        if (!finding.place.file.empty()) text_ += position(finding.place) + ": ";
        text_ += headline(finding);
        if (finding.is_best_guess) text_ += " (best guess)";
        if (!finding.others.empty())
            text_ += fmt::format(" (+{})", count_of(finding.others.size(), "place"));
        text_ += '\n';
    }

    void write_count(const RuleCount& count) {
        const std::string rule =
            fmt::format("{}[{}]", severity_name(count.severity), rule_name(count.rule));
        const std::string fixes = fixes_in_words(count);
        text_ +=
            fmt::format("{:>5}  {}{}\n", count.findings, paint(tint_of(count.severity), rule),
                        fixes.empty() ? "" : fmt::format("{:{}}{}", "", 36 - rule.size(), fixes));
    }

    void write_summary(const Report& report) {
        for (const std::string& line : coverage_.not_checked)
            text_ += paint(cyan, "not checked") + ": " + printable(line) + '\n';
        for (const auto& [name, value] : report.log)
            text_ += paint(cyan, "log") + ": " + printable(name + ": " + value) + '\n';
        write_waived(report);
        write_baseline_news(report.baseline);
        if (coverage_.sweep) write_sweep(*coverage_.sweep);
        if (coverage_.drawing) write_drawing(*coverage_.drawing);
        if (report.fixes) write_fix_news(*report.fixes);
        const std::size_t errors = report.count(Severity::Error);
        const std::size_t warnings = report.count(Severity::Warning);
        text_ += paint(errors > 0     ? red
                       : warnings > 0 ? yellow
                                      : green,
                       count_of(errors, "error") + ", " + count_of(warnings, "warning"));
        text_ += fmt::format(" in {} ({}; {}; {}) on {}\n", count_of(coverage_.programs, "program"),
                             count_of(coverage_.stages, "stage"), profiles_covered(),
                             count_of(coverage_.dimensions.size(), "dimension"),
                             list_in_words(coverage_.targets));
    }

    void write_fixable(const Report& report) {
        RuleCount total{};
        for (const RuleCount& count : count_by_rule(report)) {
            total.safe_fixes += report.fixes ? 0 : count.safe_fixes;
            total.unsafe_fixes += count.unsafe_fixes;
        }
        if (const std::string fixes = fixes_in_words(total); !fixes.empty())
            text_ += paint(cyan, "fixable") + ": " + fixes + '\n';
    }

    std::string finish() { return std::move(text_); }

private:
    static constexpr const char* bold = "1";
    static constexpr const char* red = "1;31";
    static constexpr const char* green = "1;32";
    static constexpr const char* yellow = "1;33";
    static constexpr const char* blue = "1;34";
    static constexpr const char* cyan = "1;36";

    std::string paint(const char* style, const std::string& text) const {
        return color_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : text;
    }

    static const char* tint_of(Severity severity) {
        return severity == Severity::Error ? red : severity == Severity::Warning ? yellow : cyan;
    }

    std::string headline(const Finding& finding) const {
        return paint(tint_of(finding.severity),
                     fmt::format("{}[{}]", severity_name(finding.severity),
                                 rule_name(finding.rule))) +
               paint(bold, ": " + printable(finding.message.text()));
    }

    void write_others(std::span<const Related> others) {
        constexpr std::size_t most_shown = 6;
        for (const auto& [words, place] : others.first(std::min(others.size(), most_shown)))
            write_footnote("also", position(place) + (words.empty() ? "" : ": " + words));
        if (others.size() > most_shown)
            write_footnote("also", fmt::format("{} more, which `--format json` lists",
                                               others.size() - most_shown));
    }

    static std::string fixes_in_words(const RuleCount& count) {
        std::vector<std::string> parts;
        if (count.safe_fixes > 0) parts.push_back(fmt::format("{} with `--fix`", count.safe_fixes));
        if (count.unsafe_fixes > 0)
            parts.push_back(fmt::format("{} with `--fix --unsafe-fixes`", count.unsafe_fixes));
        return join(parts, ", ");
    }

    void write_fix_news(const FixNews& news) {
        for (const std::string& line : news.withheld)
            text_ += paint(yellow, "not fixed") + ": " + printable(line) + '\n';
        text_ +=
            fmt::format("{}: {} in {}\n", paint(green, news.is_written ? "fixed" : "would fix"),
                        count_of(news.applied, "fault"), count_of(news.files.size(), "file"));
    }

    void write_waived(const Report& report) {
        std::vector<std::string> counts;
        for (const auto& [waiver, words] : {std::pair(Waiver::Comment, "suppressed by comments"),
                                            std::pair(Waiver::Off, "turned off in shaderpack.toml"),
                                            std::pair(Waiver::Baseline, "in the baseline"),
                                            std::pair(Waiver::Unselected, "outside --select")}) {
            if (const std::size_t count = count_waived(report, waiver))
                counts.push_back(fmt::format("{} {}", count, words));
        }
        if (!counts.empty()) text_ += paint(cyan, "not shown") + ": " + join(counts, ", ") + '\n';
        if (const std::size_t count = tolerated_errors(report).size()) {
            text_ += paint(yellow, "tolerated") + ": " + count_of(count, "error") +
                     " that can stop the pack loading\n";
        }
    }

    void write_baseline_news(const BaselineNews& news) {
        const bool was_written = !news.written_to.empty();
        for (const std::string& entry : news.added)
            text_ += paint(cyan, "added") + ": " + printable(entry) + '\n';
        for (const std::string& entry : news.stale)
            text_ +=
                paint(cyan, was_written ? "dropped" : "stale") + ": " + printable(entry) + '\n';
        if (was_written) {
            text_ += fmt::format(
                "{}: wrote {}: {} added, {} dropped, {} kept that this run could not have seen\n",
                paint(cyan, "baseline"), printable(news.written_to), news.added.size(),
                news.stale.size(), news.unseen);
        } else if (!news.stale.empty()) {
            text_ += fmt::format("{}: {} stale, which `check --write-baseline` drops\n",
                                 paint(cyan, "baseline"), news.stale.size());
        }
    }

    std::string profiles_covered() const {
        const std::vector<std::string>& profiles = coverage_.profiles;
        if (!contains(profiles, "default")) return count_of(profiles.size(), "profile");
        return profiles.size() == 1 ? "one set of settings"
                                    : "defaults and " + count_of(profiles.size() - 1, "profile");
    }

    std::string margin(std::string_view label, std::string_view mark) const {
        return paint(blue, fmt::format("{:>{}}{}", label, gutter_, mark));
    }

    void write_place(const Place& place, char underline, const char* tint) {
        if (place.file.empty()) return;
        text_ += margin("", "-->") + ' ' + position(place) + '\n';
        if (place.line == 0) return;
        const Snippet snippet = snippet_of(place);
        text_ += margin("", " |") + '\n';
        text_ += margin(std::to_string(place.line), " |") + ' ' + snippet.text + '\n';
        text_ += margin("", " |") + std::string(snippet.offset + 1, ' ');
        text_ +=
            paint(tint, std::string(std::max<std::size_t>(snippet.width, 1), underline)) + '\n';
    }

    void write_footnote(const std::string& label, const std::string& text) {
        if (!text.empty())
            text_ += margin("", " =") + ' ' + paint(bold, label) + ": " + printable(text) + '\n';
    }

    void write_conditions(const Finding& finding) {
        std::vector<std::string> settings;
        for (const auto& [name, value] : finding.when) {
            if (name != "profile" && name != "dimension") settings.push_back(name + '=' + value);
        }
        write_footnote("when", join(settings, " "));
        std::vector<std::string> places;
        if (!finding.profiles.empty() &&
            coverage_.profiles != std::vector<std::string>{"default"}) {
            places.push_back(which(finding.profiles, coverage_.profiles, "profile"));
        }
        if (!finding.dimensions.empty())
            places.push_back(which(finding.dimensions, coverage_.dimensions, "dimension"));
        if (coverage_.targets.size() > 1 && !finding.targets.empty())
            places.push_back(which(finding.targets, coverage_.targets, "target"));
        write_footnote("shows in", join(places, "; "));
        write_footnote(finding.programs.size() == 1 ? "program" : "programs",
                       list_in_words(finding.programs));
        if (!settings.empty() && !finding.reproduce.empty())
            write_footnote("reproduce", finding.reproduce);
    }

    void write_drawing(const DrawingCoverage& drawing) {
        for (const std::string& note : drawing.world_notes)
            text_ += paint(cyan, "world") + ": " + printable(note) + '\n';
        if (!drawing.alike.empty()) {
            text_ += paint(cyan, "not played") + ": " + list_in_words(drawing.alike, 5) +
                     ": the pack reads nothing that they change\n";
        }
        text_ +=
            fmt::format("{}: {} under {} of settings, {} in all, on {}\n", paint(cyan, "played"),
                        count_of(drawing.states.size(), "state"), count_of(drawing.settings, "set"),
                        count_of(drawing.plays, "play"), printable(drawing.driver));
    }

    void write_sweep(const SweepCoverage& sweep) {
        std::map<std::string, std::vector<std::string>> lines;
        for (const Place& place : sweep.unreached)
            lines[place.file].push_back(std::to_string(place.line));
        if (!lines.empty()) text_ += paint(cyan, "branches that no settings reach here") + ":\n";
        for (const auto& [file, numbers] : lines)
            text_ += fmt::format("  {}: {}\n", printable(file), join(numbers, ", "));
        if (!sweep.fixed_options.empty()) {
            text_ += paint(cyan, "not swept") + ": " + list_in_words(sweep.fixed_options) +
                     ": no menu or profile lets a player change them\n";
        }
        if (!sweep.unsolved.empty()) {
            text_ += paint(cyan, "not solved") + ": some branches of " +
                     printable(list_in_words(sweep.unsolved)) + " are too entangled to solve for\n";
        }
        text_ += fmt::format(
            "{}{}: {} of {}{}{}, in {}", paint(cyan, "swept"),
            sweep.shard.empty() ? "" : " part " + sweep.shard, count_of(sweep.values, "value"),
            count_of(sweep.options, "option"), sweep.has_pairs ? ", alone and in pairs" : "",
            sweep.mods.empty() ? "" : ", with and without " + list_in_words(sweep.mods),
            count_of(sweep.runs, "run"));
        text_ += sweep.shard.empty() ? fmt::format("; branches reached: {}, not reached: {}\n",
                                                   sweep.branches, sweep.unreached.size())
                                     : "\n";
    }

    const Coverage& coverage_;
    bool color_;
    std::size_t gutter_ = 1;
    std::string text_;
};

}  // namespace

std::string text_findings(const Report& report, bool color) {
    TextWriter writer(report.coverage, color);
    for (const Finding& finding : report.findings) writer.write(finding);
    return writer.finish();
}

std::string text_summary(const Report& report) {
    TextWriter writer(report.coverage, false);
    writer.write_summary(report);
    return writer.finish();
}

std::string concise_report(const Report& report, bool color) {
    TextWriter writer(report.coverage, color);
    for (const Finding& finding : report.findings) writer.write_line(finding);
    writer.write_fixable(report);
    writer.write_summary(report);
    return writer.finish();
}

std::string statistics_report(const Report& report, bool color) {
    TextWriter writer(report.coverage, color);
    for (const RuleCount& count : count_by_rule(report)) writer.write_count(count);
    writer.write_fixable(report);
    writer.write_summary(report);
    return writer.finish();
}

std::string text_report(const Report& report, bool color) {
    TextWriter writer(report.coverage, color);
    for (const Finding& finding : report.findings) writer.write(finding);
    writer.write_fixable(report);
    writer.write_summary(report);
    return writer.finish();
}

}  // namespace shaderpack
