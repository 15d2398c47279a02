#include "validator/policy/baseline_matcher.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {

namespace {

using Words = std::vector<std::string>;

/// The start of a line, without the differences that indenting it or saving it again makes.
std::string code_of(std::string_view line) {
    constexpr std::size_t longest = 100;
    std::string code;
    for (const std::string_view word : split_words(line)) {
        if (code.size() >= longest) break;
        code += (code.empty() ? "" : " ") + std::string(word);
    }
    return printable(code.substr(0, longest));
}

/// As they come back from the file.
Words as_stored(Words words) {
    for (std::string& word : words) word = printable(word);
    return words;
}

template <typename List>
bool is_subset(const List& part, const List& whole) {
    return std::ranges::all_of(part, [&](const auto& each) { return contains(whole, each); });
}

/// Whether an entry names everything that a finding is about. One of version 1 has only its words.
bool names_all(const BaselineEntry& old, const BaselineEntry::Details& found) {
    if (old.details && old.details->listed.empty())
        return old.details->subjects == found.subjects && found.listed.empty();
    const auto is_named = [&](const std::string& name) {
        return old.details
                   ? contains(old.details->listed, name) || contains(old.details->subjects, name)
                   : name.empty() || !find_whole_word(old.message, name).empty();
    };
    return std::ranges::all_of(found.subjects, is_named) &&
           std::ranges::all_of(found.listed, is_named);
}

/// Mending the first name of a list moves the finding to the next, which can be in another file.
bool is_rest_of_list(const BaselineEntry& old, const BaselineEntry& found) {
    const BaselineEntry::Details& facts = *found.details;
    if (!old.details)
        return !facts.listed.empty() && old.file == found.file && names_all(old, facts);
    const auto is_listed = [&](const std::string& name) {
        return contains(old.details->listed, name);
    };
    const bool is_of_list = std::ranges::any_of(facts.listed, is_listed) ||
                            std::ranges::any_of(facts.subjects, is_listed);
    const bool has_moved = old.file != found.file;
    return is_of_list && names_all(old, facts) &&
           (!has_moved ||
            (!facts.listed.empty() && facts.listed.size() < old.details->listed.size()));
}

bool needs(const Conditions& when, std::string_view name) {
    return std::ranges::any_of(when, [&](const auto& each) { return each.first == name; });
}

bool needs_settings(const Conditions& when) {
    return needs(when, "profile") || !of_kind(when, ConditionKind::Setting).empty();
}

}  // namespace

const Words& BaselineMatcher::lines_of(const std::string& file) {
    const auto [lines, is_new] = lines_.try_emplace(file);
    const PackFiles& files = scope_.plans.front()->pack->files;
    if (!is_new || !files.has(file)) return lines->second;
    const SourceFile source(file, files.read_text(file),
                            file.ends_with(".properties") ? Encoding::Latin1 : Encoding::Utf8);
    for (const std::string_view line : source.lines()) lines->second.push_back(code_of(line));
    return lines->second;
}

bool BaselineMatcher::is_line_gone(const BaselineEntry& entry) {
    return !entry.code.empty() && !contains(lines_of(entry.file), entry.code);
}

BaselineEntry BaselineMatcher::entry_for(const Finding& finding) {
    const Place& place = finding.place;
    BaselineEntry::Details details{as_stored(finding.message.subjects()),
                                   as_stored(finding.message.listed())};
    details.when = finding.when;
    if (needs_settings(details.when)) details.profiles = finding.profiles;
    std::erase(details.profiles, default_profile_name);
    if (needs(details.when, "dimension")) details.dimensions = finding.dimensions;
    if (needs(details.when, "target")) details.targets = finding.targets;
    details.sweep = scope_.sweep;
    details.is_from_partial_run = scope_.is_partial();
    if (finding.is_error() && place.line > 0 && place.line <= lines_of(place.file).size()) {
        const Words& lines = lines_of(place.file);
        const auto first_code = [](auto from, auto to) {
            const auto line = std::find_if_not(from, to, std::mem_fn(&std::string::empty));
            return line == to ? "" : *line;
        };
        const auto own = lines.begin() + place.line - 1;
        details.around = {first_code(std::reverse_iterator(own), lines.rend()),
                          first_code(own + 1, lines.end())};
    }
    return {printable(place.file), std::string(rule_name(finding.rule)),
            printable(finding.message.text()), code_of(place.line_text), std::move(details)};
}

/// An old error that now shows for more players is a new one.
bool BaselineMatcher::has_spread(const BaselineEntry::Details& old,
                                 const BaselineEntry::Details& found) const {
    for (const char* name : {"dimension", "target", "mod", "mc", "iris"}) {
        if (needs(old.when, name) && !needs(found.when, name)) return true;
    }
    const auto is_new_dimension = [&](const std::string& name) {
        return name != "other" && !contains(old.dimensions, name);
    };
    if ((!old.dimensions.empty() && std::ranges::any_of(found.dimensions, is_new_dimension)) ||
        (!old.targets.empty() && !is_subset(found.targets, old.targets)))
        return true;
    if (!needs_settings(old.when)) return false;
    if (!needs_settings(found.when)) return true;
    if (scope_.plans.front()->chosen.empty() && !is_subset(found.profiles, old.profiles))
        return true;
    // Runs of other depths can come upon one fault by different settings.
    const bool is_same_search = old.sweep == found.sweep && !old.is_from_partial_run &&
                                !found.is_from_partial_run &&
                                of_kind(old.when, ConditionKind::Installation) ==
                                    of_kind(found.when, ConditionKind::Installation);
    return is_same_search && !is_subset(of_kind(old.when, ConditionKind::Setting), found.when);
}

bool BaselineMatcher::excuses(const BaselineEntry& old, const BaselineEntry& found, bool is_error,
                              Likeness likeness) {
    const BaselineEntry::Details& facts = *found.details;
    if (is_error && old.details && has_spread(*old.details, facts)) return false;
    if (likeness == Likeness::OtherLine && is_rest_of_list(old, found)) return true;
    if (old.file != found.file) return false;
    // A long list is cut short in the words.
    const bool reads_the_same =
        old.message == found.message && (!old.details || names_all(old, facts));
    if (likeness != Likeness::OtherLine)
        return old.code == found.code &&
               (reads_the_same || (likeness == Likeness::SameLine && names_all(old, facts)));

    if (!reads_the_same && (facts.subjects.empty() || !names_all(old, facts))) return false;
    // While the old line is there, its fault may only be out of this run's sight.
    if (!is_line_gone(old)) return !is_error && scope_.covers(old);
    if (!is_error || !old.details || old.details->around.size() != 2 || facts.around.size() != 2)
        return true;
    return old.details->around[0] == facts.around[0] || old.details->around[1] == facts.around[1];
}

std::vector<const BaselineEntry*> BaselineMatcher::match(const Baseline& baseline,
                                                         std::span<const Finding> findings) {
    std::vector<const BaselineEntry*> matches(findings.size());
    if (baseline.empty()) return matches;
    std::map<std::string_view, std::vector<const BaselineEntry*>> unused_by_rule;
    for (const BaselineEntry& entry : baseline) unused_by_rule[entry.rule].push_back(&entry);
    Baseline found;
    for (const Finding& finding : findings) found.push_back(entry_for(finding));
    // The closest matches first, so that a new copy of an old fault is the one left over.
    for (const Likeness likeness : {Likeness::Same, Likeness::SameLine, Likeness::OtherLine}) {
        for (std::size_t i = 0; i < findings.size(); ++i) {
            if (matches[i] != nullptr) continue;
            auto& unused = unused_by_rule[found[i].rule];
            const auto entry = std::ranges::find_if(unused, [&](const BaselineEntry* old) {
                return excuses(*old, found[i], findings[i].is_error(), likeness);
            });
            if (entry == unused.end()) continue;
            const BaselineEntry& old = *(matches[i] = *entry);
            const bool has_names_left =
                old.details && old.details->listed.size() >
                                   std::max<std::size_t>(found[i].details->listed.size(), 1);
            if (!has_names_left) unused.erase(entry);
        }
    }
    return matches;
}

bool BaselineMatcher::is_stale(const BaselineEntry& entry, bool has_new_errors) {
    const bool is_gone = is_line_gone(entry);
    if (!entry.file.empty() && !scope_.plans.front()->pack->files.has(entry.file)) return true;
    if (!entry.details && is_gone) return true;
    return scope_.covers(entry) && (is_gone || !has_new_errors);
}

}  // namespace shaderpack
