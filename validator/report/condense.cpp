#include "validator/report/condense.h"

#include <algorithm>
#include <map>

#include "compiler/source/text.h"
#include "validator/fixes.h"
#include "validator/rules/catalogue.h"
#include "validator/severity.h"

namespace shaderpack {
namespace {

constexpr std::size_t widest_headline = 120;

/// A finding that shares any of these with an earlier one has the same cause.
std::vector<std::string> causes_of(const Finding& finding) {
    // Each picture shows something of its own.
    if (!finding.picture.png.empty()) return {};
    std::vector<std::string> causes;
    if (!finding.cause.empty()) causes.push_back(finding.cause);
    const Place& place = finding.place;
    if (finding.severity == Severity::Error || place.line == 0) return causes;
    const std::string_view rule = rule_name(finding.rule);
    causes.push_back(fmt::format("{} at {}:{}", rule, place.file, place.line));
    // A line that was copied, with its fault.
    causes.push_back(fmt::format("{} {} {}", rule, finding.message.text(), trim(place.line_text)));
    return causes;
}

void absorb(Finding& first, const Finding& other) {
    std::string words = other.message == first.message ? "" : other.message.text();
    if (other.is_best_guess) words += " (best guess)";
    if (other.help != first.help && !other.help.empty() && other.logged.empty())
        words += (words.empty() ? "" : "; ") + other.help;
    first.others.push_back({std::move(words), other.place});
    for (const auto list :
         {&Finding::targets, &Finding::profiles, &Finding::dimensions, &Finding::programs}) {
        for (const std::string& name : other.*list) add_once(first.*list, name);
    }
    // A safe fix stays one, and leaves the guesses for later.
    if (!other.fix) return;
    if (!first.fix || other.fix.safety < first.fix.safety) {
        first.fix = other.fix;
    } else if (other.fix.safety == first.fix.safety) {
        join_fix(first.fix, other.fix);
    }
}

void add_help(Finding& finding, const std::string& words) {
    const char* joint = finding.help.empty() ? "" : finding.help.ends_with('?') ? " " : "; ";
    finding.help += joint + words;
}

/// With no list longer than `most`. What is left out goes to `rest`.
Message with_short_lists(Message message, std::size_t most, std::vector<std::string>& rest) {
    for (Fact& fact : message.facts) {
        if (fact.kind == Fact::Kind::Phrase) {
            fact = Fact(with_short_lists(*fact.words, most, rest));
        } else if (fact.kind != Fact::Kind::Value && fact.values.size() > most) {
            std::vector<std::string> names = fact.values;
            for (std::string& name : names) {
                if (fact.kind == Fact::Kind::QuotedList) name = '`' + name + '`';
            }
            const std::span<const std::string> all(names);
            for (const std::string& name : all.subspan(most)) rest.push_back(name);
            fact = Fact(
                fmt::format("{} and {} more", join(all.first(most), ", "), names.size() - most));
        }
    }
    return message;
}

/// A comma in a list starts none, nor does a driver's " : ".
bool starts_clause(std::string_view text, std::size_t at) {
    constexpr std::string_view joints[] = {", so ", ", but ", ", and ", ", because "};
    const std::string_view next = text.substr(at);
    return (next.starts_with(": ") && text[at - 1] != ' ') ||
           std::ranges::any_of(joints, [&](auto joint) { return next.starts_with(joint); });
}

/// Where the last clause starts that leaves at most `room` characters before it, or else the last
/// such word.
std::size_t headline_end(std::string_view text, std::size_t room) {
    constexpr std::size_t shortest = 24;
    std::size_t clause = 0;
    std::size_t word = 0;
    std::size_t end = 0;
    bool is_quoted = false;
    for (std::size_t width = 0; end < text.size(); ++end) {
        if ((text[end] & 0xC0) != 0x80 && ++width > room) break;
        is_quoted ^= text[end] == '`';
        if (is_quoted || end < shortest) continue;
        if (text[end] == ' ') word = end;
        if (starts_clause(text, end)) clause = end;
    }
    return clause > 0 ? clause : word > 0 ? word : end;
}

/// Whatever does not fit goes to the help, so that nothing is lost.
void fit_headline(Finding& finding, std::vector<std::string> also_named) {
    constexpr std::string_view ellipsis = "...";
    const std::size_t room =
        widest_headline -
        fmt::format("{}[{}]: ", severity_name(finding.severity), rule_name(finding.rule)).size();
    std::string text = finding.message.text();
    std::vector<std::string> rest;
    for (std::size_t most = 8; most > 0 && character_count(text) > room; --most) {
        rest.clear();
        text = with_short_lists(finding.message, most, rest).text();
    }
    if (character_count(text) > room) {
        const std::size_t end = headline_end(text, room - ellipsis.size());
        const bool is_clause = text[end] == ',' || text[end] == ':';
        const std::string help =
            std::exchange(finding.help, trim(std::string_view(text).substr(end + is_clause)));
        if (!help.empty()) add_help(finding, help);
        text = text.substr(0, end) + std::string(is_clause ? "" : ellipsis);
    }
    std::erase_if(also_named, [&](const std::string& name) {
        return contains(rest, name) || has_text(text, name) || has_text(finding.help, name);
    });
    if (text != finding.message.text()) finding.message = mere_words(std::move(text));
    if (!rest.empty()) add_help(finding, "the rest: " + join(rest, ", "));
    if (!also_named.empty()) add_help(finding, "likewise " + join(also_named, ", "));
}

}  // namespace

Report condensed(Report report) {
    std::map<std::pair<Severity, std::string>, std::size_t> by_cause;
    std::vector<std::vector<std::string>> also_named;
    for (Finding& finding : std::exchange(report.findings, {})) {
        const std::vector<std::string> causes = causes_of(finding);
        std::size_t first = report.findings.size();
        for (const std::string& cause : causes) {
            if (const auto known = by_cause.find({finding.severity, cause});
                known != by_cause.end())
                first = std::min(first, known->second);
        }
        for (const std::string& cause : causes)
            by_cause.try_emplace({finding.severity, cause}, first);
        if (first == report.findings.size()) {
            report.findings.push_back(std::move(finding));
            also_named.emplace_back();
            continue;
        }
        absorb(report.findings[first], finding);
        std::vector<std::string> names = finding.message.listed();
        const auto subjects = finding.message.subjects();
        const auto subject = std::ranges::find_if(
            subjects, [text = finding.message.text()](const std::string& each) {
                // A name is quoted, unlike a word such as "block".
                return !contains(each, ' ') && !has_text(text, ' ' + each + ' ');
            });
        if (names.empty() && subject != subjects.end() && finding.logged.empty())
            names = {*subject};
        for (const std::string& name : names) {
            if (!name.starts_with('#'))
                add_once(also_named[first], name.starts_with('`') ? name : '`' + name + '`');
        }
    }
    for (std::size_t i = 0; i < also_named.size(); ++i)
        fit_headline(report.findings[i], std::move(also_named[i]));
    std::ranges::stable_sort(report.findings, {}, [](const Finding& finding) {
        return std::pair(finding.severity, finding.severity == Severity::Error
                                               ? Harm::Picture
                                               : info(finding.rule).harm);
    });
    return report;
}

void select_rules(Report& report, std::span<const Rule> rules) {
    for (Finding& finding : std::exchange(report.findings, {})) {
        if (rules.empty() || contains(rules, finding.rule)) {
            report.findings.push_back(std::move(finding));
        } else {
            report.waived.push_back({std::move(finding), Waiver::Unselected});
        }
    }
}

std::vector<RuleCount> count_by_rule(const Report& report) {
    std::vector<RuleCount> counts;
    for (const Finding& finding : report.findings) {
        auto count = std::ranges::find_if(counts, [&](const RuleCount& each) {
            return each.rule == finding.rule && each.severity == finding.severity;
        });
        if (count == counts.end()) count = counts.insert(count, {finding.severity, finding.rule});
        ++count->findings;
        if (finding.fix)
            ++(finding.fix.safety == Safety::Safe ? count->safe_fixes : count->unsafe_fixes);
    }
    std::ranges::stable_sort(counts, std::greater(), &RuleCount::findings);
    return counts;
}

}  // namespace shaderpack
