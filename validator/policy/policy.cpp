#include "validator/policy/policy.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/package/destination.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "validator/policy/baseline_matcher.h"
#include "validator/policy/suppressions.h"

namespace shaderpack {
namespace {

void apply_comments_and_levels(Report& report, const Pack& pack, const RuleLevels& levels) {
    Diagnostics bad_comments;
    const Suppressions suppressions(pack, bad_comments);
    for (const Diagnostic& diagnostic : bad_comments) report.findings.push_back({diagnostic});

    for (Finding& finding : std::exchange(report.findings, {})) {
        const auto level = levels.find(finding.rule);
        if (suppressions.covers(finding)) {
            report.waived.push_back({std::move(finding), Waiver::Comment});
        } else if (level != levels.end() && !level->second) {
            report.waived.push_back({std::move(finding), Waiver::Off});
        } else {
            if (level != levels.end())
                finding.original_severity = std::exchange(finding.severity, *level->second);
            report.findings.push_back(std::move(finding));
        }
    }
    std::stable_sort(report.findings.begin(), report.findings.end(),
                     [](const Finding& a, const Finding& b) { return a.severity < b.severity; });
}

std::string describe_entry(const BaselineEntry& entry) {
    return fmt::format("{}: {} [{}]", entry.file, entry.message, entry.rule);
}

}  // namespace

Policy::Policy(const Pack& pack, const BaselineChoice& choice)
    : pack_(pack), levels_(read_rule_levels(pack.files)) {
    if (choice.ignore && (choice.write || !choice.file.empty()))
        throw Failure("--no-baseline cannot go with --baseline or --write-baseline");
    if (choice.write && choice.file.empty() && !pack.files.is_folder)
        throw Failure("a zip has no room for a baseline; name a file with --baseline");
    if (choice.write)
        baseline_to_write_ = choice.file.empty() ? pack.files.origin / baseline_file
                                                 : std::filesystem::path(choice.file);

    if (choice.write && !exists(baseline_to_write_) &&
        !is_at_or_below(baseline_to_write_, pack.files.origin / baseline_file))
        require_outside_sources(pack.files, baseline_to_write_);
    // A file that is about to be replaced is read too, so that only a baseline is ever overwritten.
    if (!choice.file.empty()) {
        if (!choice.write || std::filesystem::exists(choice.file))
            baseline_ = parse_baseline(read_text_file(choice.file), choice.file);
    } else if (!choice.ignore && pack.files.has(baseline_file)) {
        baseline_ = parse_baseline(pack.files.read_text(baseline_file), baseline_file);
    }
}

void Policy::apply_baseline(Report& report, const CheckScope& scope) const {
    const bool writes = !baseline_to_write_.empty();
    BaselineMatcher matcher(scope);
    std::vector<Finding> findings = std::exchange(report.findings, {});
    const std::vector<const BaselineEntry*> matches = matcher.match(baseline_, findings);
    Baseline next;
    std::set<const BaselineEntry*> used;
    bool has_new_errors = false;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const BaselineEntry* old = matches[i];
        has_new_errors |= old == nullptr && findings[i].is_error();
        const bool is_first_use = used.insert(old).second;
        if (writes && old != nullptr && old->details &&
            (scope.is_partial() || scope.sweep < old->details->sweep || !scope.covers(*old))) {
            // The run that wrote it knew more of where it shows.
            if (is_first_use) next.push_back(*old);
        } else if (writes) {
            next.push_back(matcher.entry_for(findings[i]));
            if (old == nullptr) report.baseline.added.push_back(describe_entry(next.back()));
        }
        if (old != nullptr || writes) {
            report.waived.push_back({std::move(findings[i]), Waiver::Baseline});
        } else {
            report.findings.push_back(std::move(findings[i]));
        }
    }
    for (const BaselineEntry& entry : baseline_) {
        if (used.contains(&entry)) continue;
        if (matcher.is_stale(entry, has_new_errors)) {
            report.baseline.stale.push_back(describe_entry(entry));
        } else if (writes) {
            next.push_back(entry);
            ++report.baseline.unseen;
        }
    }
    if (!writes) return;
    write_file(baseline_to_write_, baseline_text(std::move(next)));
    report.baseline.written_to = baseline_to_write_.string();
}

Report Policy::apply(Report report, const CheckScope& scope) const {
    if (pack_.files.is_folder) report.pack_folder = pack_.files.origin.string();
    apply_comments_and_levels(report, pack_, levels_);
    apply_baseline(report, scope);
    return report;
}

std::vector<const Finding*> tolerated_errors(const Report& report) {
    std::vector<const Finding*> errors;
    for (const Finding& finding : report.findings) {
        if (finding.original_severity == Severity::Error && finding.severity != Severity::Error)
            errors.push_back(&finding);
    }
    for (const auto& [finding, waiver] : report.waived) {
        if (finding.original_severity.value_or(finding.severity) == Severity::Error)
            errors.push_back(&finding);
    }
    return errors;
}

std::size_t count_waived(const Report& report, Waiver waiver) {
    return std::count_if(report.waived.begin(), report.waived.end(),
                         [&](const WaivedFinding& each) { return each.waiver == waiver; });
}

}  // namespace shaderpack
