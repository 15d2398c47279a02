#include "validator/report/github_report.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/report/plain_text.h"
#include "validator/report/repository_path.h"
#include "validator/report/text_report.h"
#include "validator/severity.h"

namespace shaderpack {
namespace {

std::string with_escapes(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char c : text)
        escaped += contains(special, c) ? fmt::format("%{:02X}", int(c)) : std::string(1, c);
    return escaped;
}

/// The runner takes `##[` anywhere in a line that is not a command for the old form of one, and
/// `::` only at the start. So each finding is one line, and pack text is always inside a command.
std::string escape_data(std::string_view text) {
    return with_escapes(text, "%\r\n");
}

std::string escape_property(std::string_view text) {
    return with_escapes(printable(text), "%:,");
}

std::string annotation(const Finding& finding, const RepositoryPaths& paths) {
    const Place& place = finding.place;
    std::string properties = "title=" + escape_property(rule_name(finding.rule));
    // The job's log shows only the message, so that has the place too.
    std::string position;
    if (!place.file.empty()) {
        const std::uint32_t line = std::max(place.line, 1U);
        properties += fmt::format(",file={},line={}", escape_property(paths.of(place.file)), line);
        position = fmt::format("{}:{}: ", printable(paths.of(place.file)), line);
    }
    if (place.line > 0)
        properties +=
            fmt::format(",col={},endColumn={}", place.column, place.column + place.length);
    return fmt::format(
        "::{} {}::{}\n",
        finding.severity == Severity::Note ? "notice" : severity_name(finding.severity), properties,
        escape_data(position + finding_in_words(finding)));
}

}  // namespace

std::string github_report(const Report& report) {
    const RepositoryPaths paths(report.pack_folder);
    std::string text;
    for (const Finding& finding : report.findings) text += annotation(finding, paths);
    return text +
           fmt::format("::notice title=shaderpack::{}\n", escape_data(trim(text_summary(report))));
}

}  // namespace shaderpack
