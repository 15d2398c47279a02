#include "validator/policy/baseline.h"

#include <algorithm>
#include <tuple>

#include "compiler/source/failure.h"
#include "validator/report/json.h"

namespace shaderpack {

NLOHMANN_JSON_SERIALIZE_ENUM(SweepDepth, {{SweepDepth::None, "none"},
                                          {SweepDepth::Values, "values"},
                                          {SweepDepth::Pairs, "pairs"}})

namespace {

constexpr int format_version = 2;
constexpr const char* version_key = "shaderpack_baseline";

using Details = BaselineEntry::Details;

constexpr std::pair<const char*, std::vector<std::string> Details::*> detail_lists[] = {
    {"listed", &Details::listed},
    {"around", &Details::around},
    {"profiles", &Details::profiles},
    {"dimensions", &Details::dimensions},
    {"targets", &Details::targets}};

BaselineEntry read_entry(const Json& json) {
    BaselineEntry entry{json.at("file"), json.at("rule"), json.at("message"), json.at("code")};
    if (!json.contains("subjects")) return entry;
    Details& details = entry.details.emplace(Details{});
    json.at("subjects").get_to(details.subjects);
    for (const auto& [key, list] : detail_lists) details.*list = json.value(key, details.*list);
    for (const std::string& condition : json.value("when", std::vector<std::string>())) {
        const std::size_t equals = condition.find('=');
        details.when.emplace_back(condition.substr(0, equals), condition.substr(equals + 1));
    }
    details.sweep = json.value("sweep", SweepDepth::None);
    details.is_from_partial_run = json.value("partial", false);
    return entry;
}

Json entry_json(const BaselineEntry& entry) {
    Json json = {{"file", entry.file},
                 {"rule", entry.rule},
                 {"message", entry.message},
                 {"code", entry.code}};
    if (!entry.details) return json;
    const Details& details = *entry.details;
    json["subjects"] = details.subjects;
    for (const auto& [key, list] : detail_lists) {
        if (!(details.*list).empty()) json[key] = details.*list;
    }
    for (const auto& [name, value] : details.when) json["when"].push_back(name + '=' + value);
    if (details.sweep != SweepDepth::None) json["sweep"] = details.sweep;
    if (details.is_from_partial_run) json["partial"] = true;
    return json;
}

}  // namespace

Baseline parse_baseline(std::string_view text, std::string_view path) {
    try {
        const Json json = Json::parse(text);
        if (const int version = json.at(version_key); version < 1 || version > format_version) {
            throw Failure("{} is a baseline of version {}, and this tool reads versions 1 to {}{}",
                          path, version, format_version,
                          version > format_version ? "; update shaderpack to use it" : "");
        }
        Baseline baseline;
        for (const Json& entry : json.at("findings")) baseline.push_back(read_entry(entry));
        return baseline;
    } catch (const Json::exception& problem) {
        const std::string_view what = problem.what();
        throw Failure("{} is not a baseline: {}", path, what.substr(what.find(' ') + 1));
    }
}

std::string baseline_text(Baseline baseline) {
    std::ranges::stable_sort(baseline, {}, [](const BaselineEntry& entry) {
        return std::tie(entry.file, entry.rule, entry.message, entry.code);
    });
    Json findings = Json::array();
    for (const BaselineEntry& entry : baseline) findings.push_back(entry_json(entry));
    return json_text({{version_key, format_version}, {"findings", findings}});
}

}  // namespace shaderpack
