#include "validator/report/json_report.h"

#include <algorithm>

#include "validator/policy/policy.h"
#include "validator/report/condense.h"
#include "validator/report/json.h"
#include "validator/severity.h"

namespace shaderpack {
namespace {

/// Tools expect a position, so a finding about a whole file is put at its start.
void add_place(Json& object, const Place& place) {
    object["file"] = place.file;
    object["line"] = std::max(place.line, 1U);
    object["column"] = std::max(place.column, 1U);
}

Json to_json(const Fix& fix) {
    Json edits = Json::array();
    for (const auto& [place, text] : fix.edits)
        edits.push_back({{"file", place.file},
                         {"offset", place.offset},
                         {"bytes", place.bytes},
                         {"text", text}});
    return {{"safe", fix.safety == Safety::Safe}, {"title", fix.title}, {"edits", edits}};
}

Json to_json(const Finding& finding) {
    Json object = {{"severity", severity_name(finding.severity)},
                   {"rule", rule_name(finding.rule)},
                   {"message", finding.message.text()}};
    add_place(object, finding.place);
    object["length"] = finding.place.length;
    Json& when = object["when"] = Json::object();
    for (const auto& [name, value] : finding.when)
        when[name] = when.contains(name) ? when[name].get<std::string>() + ',' + value : value;
    object["reproduce"] = finding.reproduce;
    object["targets"] = finding.targets;
    object["profiles"] = finding.profiles;
    object["dimensions"] = finding.dimensions;
    object["programs"] = finding.programs;
    if (!finding.picture.path.empty()) object["picture"] = finding.picture.path;
    if (!finding.logged.empty()) {
        object["logged"] = finding.logged;
        object["best_guess"] = finding.is_best_guess;
    }
    if (!finding.help.empty()) object["help"] = finding.help;
    if (const Fix& fix = finding.fix) {
        if (fix.edits.size() == 1 && fix.edits[0].place == finding.place)
            object["replacement"] = fix.edits[0].text;
        object["fix"] = to_json(fix);
    }
    for (const Related& related : finding.related) {
        add_place(object["related"].emplace_back(Json{{"message", related.message}}),
                  related.place);
    }
    for (const auto& [words, place] : finding.others)
        add_place(object["also"].emplace_back(
                      Json{{"message", words.empty() ? finding.message.text() : words}}),
                  place);
    for (const Place& include : finding.included_from)
        add_place(object["included_from"].emplace_back(), include);
    return object;
}

Json to_json(const SweepCoverage& sweep) {
    Json unreached = Json::array();
    for (const Place& place : sweep.unreached) add_place(unreached.emplace_back(), place);
    return {{"pairs", sweep.has_pairs},
            {"shard", sweep.shard},
            {"options", sweep.options},
            {"values", sweep.values},
            {"not_swept", sweep.fixed_options},
            {"mods", sweep.mods},
            {"runs", sweep.runs},
            {"branches_reached", sweep.branches},
            {"branches_unreached", unreached},
            {"unsolved", sweep.unsolved}};
}

}  // namespace

std::string json_report(const Report& report,
                        const std::vector<std::pair<std::string, std::string>>& extra) {
    Json diagnostics = Json::array();
    for (const Finding& finding : report.findings) diagnostics.push_back(to_json(finding));
    const Coverage& coverage = report.coverage;
    Json summary = {{"errors", report.count(Severity::Error)},
                    {"warnings", report.count(Severity::Warning)},
                    {"suppressed", count_waived(report, Waiver::Comment)},
                    {"turned_off", count_waived(report, Waiver::Off)},
                    {"baselined", count_waived(report, Waiver::Baseline)},
                    {"tolerated_errors", tolerated_errors(report).size()},
                    {"targets", coverage.targets},
                    {"profiles", coverage.profiles},
                    {"dimensions", coverage.dimensions},
                    {"programs", coverage.programs},
                    {"stages", coverage.stages},
                    {"not_checked", coverage.not_checked}};
    const BaselineNews& news = report.baseline;
    if (!news.written_to.empty()) {
        summary["baseline"] = {
            {"added", news.added}, {"dropped", news.stale}, {"unseen", news.unseen}};
    } else if (!news.stale.empty()) {
        summary["baseline"] = {{"stale", news.stale}};
    }
    if (const std::size_t count = count_waived(report, Waiver::Unselected))
        summary["unselected"] = count;
    for (const RuleCount& count : count_by_rule(report)) {
        summary["statistics"].push_back({{"rule", rule_name(count.rule)},
                                         {"severity", severity_name(count.severity)},
                                         {"count", count.findings},
                                         {"safe_fixes", count.safe_fixes},
                                         {"unsafe_fixes", count.unsafe_fixes}});
    }
    if (const auto& fixes = report.fixes) {
        summary["fixes"] = {{"applied", fixes->applied},
                            {"files", fixes->files},
                            {"withheld", fixes->withheld},
                            {"written", fixes->is_written}};
    }
    for (const auto& [name, value] : report.log) summary["log"][name] = value;
    if (coverage.sweep) summary["sweep"] = to_json(*coverage.sweep);
    if (const auto& drawing = coverage.drawing) {
        summary["render"] = {{"driver", drawing->driver},        {"states", drawing->states},
                             {"states_skipped", drawing->alike}, {"world", drawing->world_notes},
                             {"settings", drawing->settings},    {"plays", drawing->plays}};
    }
    for (const auto& [name, value] : extra) summary[name] = value;
    return json_text({{"diagnostics", diagnostics}, {"summary", summary}});
}

}  // namespace shaderpack
