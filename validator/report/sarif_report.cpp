#include "validator/report/sarif_report.h"

#include <algorithm>
#include <map>

#include "compiler/findings/edits.h"
#include "compiler/source/text.h"
#include "validator/report/json.h"
#include "validator/report/plain_text.h"
#include "validator/report/repository_path.h"
#include "validator/report/rule_reference.h"
#include "validator/report/text_report.h"
#include "validator/report/uri.h"
#include "validator/severity.h"

namespace shaderpack {
namespace {

constexpr const char* schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// In every message string of SARIF, a single brace starts or ends a placeholder (section 3.11.5).
std::string with_doubled_braces(std::string_view text) {
    std::string doubled;
    for (const char c : text) doubled.append(c == '{' || c == '}' ? 2 : 1, c);
    return doubled;
}

/// In its plain text, square brackets start a link.
Json message(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '[' || c == ']') escaped += '\\';
        escaped += c;
    }
    return {{"text", with_doubled_braces(escaped)}};
}

Json region(const Place& place) {
    if (place.line == 0) return {{"startLine", 1}};
    return {{"startLine", place.line},
            {"startColumn", place.column},
            {"endColumn", place.column + place.length}};
}

Json describe_rule(const RuleInfo& rule) {
    return {{"id", rule.id},
            {"shortDescription", {{"text", with_doubled_braces(rule.summary)}}},
            {"fullDescription", {{"text", with_doubled_braces(rule.details)}}},
            {"help",
             {{"text", with_doubled_braces(rule_as_text(rule))},
              {"markdown", with_doubled_braces(rule_as_markdown(rule))}}},
            {"defaultConfiguration", {{"level", severity_name(rule.level)}}}};
}

class ResultWriter {
public:
    explicit ResultWriter(const Report& report) : paths_(report.pack_folder) {}

    Json result(const Finding& finding, std::size_t rule_index) const {
        Json result = {{"ruleId", rule_name(finding.rule)},
                       {"ruleIndex", rule_index},
                       {"level", severity_name(finding.severity)},
                       {"message", message(finding_in_words(finding))}};
        if (!finding.picture.path.empty()) {
            result["attachments"].push_back(
                {{"description", message("The frame, with the fault's pixels marked")},
                 {"artifactLocation", {{"uri", uri_path(finding.picture.path)}}}});
        }
        if (finding.place.file.empty()) return result;
        result["locations"].push_back(location(finding.place));
        for (const Related& related : finding.related)
            add_related(result, related.place, related.message);
        for (const Related& other : finding.others)
            add_related(result, other.place, other.message.empty() ? "also here" : other.message);
        for (const Place& include : finding.included_from)
            add_related(result, include, "included from here");
        if (finding.fix) result["fixes"].push_back(to_json(finding.fix));
        return result;
    }

private:
    Json artifact(const Place& place) const {
        return {{"uri", uri_path(paths_.of(place.file))}, {"uriBaseId", "%SRCROOT%"}};
    }

    Json location(const Place& place) const {
        return {{"physicalLocation",
                 {{"artifactLocation", artifact(place)}, {"region", region(place)}}}};
    }

    void add_related(Json& result, const Place& place, std::string_view text) const {
        if (place.file.empty()) return;
        Json& list = result["relatedLocations"];
        Json related = location(place);
        related["id"] = list.size();
        related["message"] = message(printable(text));
        list.push_back(related);
    }

    Json to_json(const Fix& fix) const {
        std::map<std::string_view, Json> by_file;
        for (const auto& [place, text] : fix.edits) {
            Json& change = by_file[place.file];
            change["artifactLocation"] = artifact(place);
            // Columns cannot take in a line's ending or a byte-order mark.
            const Json deleted =
                place.bytes == text_at(place).size()
                    ? region(place)
                    : Json{{"byteOffset", place.offset}, {"byteLength", place.bytes}};
            change["replacements"].push_back(
                {{"deletedRegion", deleted}, {"insertedContent", {{"text", text}}}});
        }
        Json changes = Json::array();
        for (auto& [file, change] : by_file) changes.push_back(std::move(change));
        return {{"artifactChanges", changes}};
    }

    RepositoryPaths paths_;
};

}  // namespace

std::string sarif_report(const Report& report, std::string_view tool_version) {
    const ResultWriter writer(report);
    std::vector<Rule> ids;
    Json results = Json::array();
    for (const Finding& finding : report.findings) {
        add_once(ids, finding.rule);
        results.push_back(
            writer.result(finding, std::find(ids.begin(), ids.end(), finding.rule) - ids.begin()));
    }
    Json rules = Json::array();
    for (const Rule id : ids) rules.push_back(describe_rule(info(id)));

    const Json summary = {{"level", "note"}, {"message", message(trim(text_summary(report)))}};
    const Json invocation = {{"executionSuccessful", true},
                             {"toolExecutionNotifications", Json::array({summary})}};
    const Json run = {
        {"tool",
         {{"driver", {{"name", "shaderpack"}, {"version", tool_version}, {"rules", rules}}}}},
        {"invocations", Json::array({invocation})},
        {"columnKind", "unicodeCodePoints"},
        {"results", results}};
    return json_text({{"$schema", schema}, {"version", "2.1.0"}, {"runs", Json::array({run})}});
}

}  // namespace shaderpack
