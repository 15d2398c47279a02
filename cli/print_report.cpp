#include "cli/print_report.h"

#include "validator/report/condense.h"
#include "validator/report/github_report.h"
#include "validator/report/json_report.h"
#include "validator/report/sarif_report.h"
#include "validator/report/text_report.h"

namespace shaderpack {

ExitStatus status_denying_warnings(const Report& report) {
    return report.count(Severity::Warning) > 0 ? ExitStatus::PackHasErrors : status_of(report);
}

ExitStatus status_of(const Report& report) {
    return report.count(Severity::Error) > 0 ? ExitStatus::PackHasErrors : ExitStatus::Success;
}

ExitStatus print_report(const Report& whole, std::string_view format, const Console& console,
                        const std::vector<std::pair<std::string, std::string>>& facts) {
    const Report report = condensed(whole);
    if (!report.remark.empty()) console.remark(report.remark);
    console.print(format == "json"         ? json_report(report, facts)
                  : format == "sarif"      ? sarif_report(report, SHADERPACK_VERSION)
                  : format == "github"     ? github_report(report)
                  : format == "concise"    ? concise_report(report, console.color)
                  : format == "statistics" ? statistics_report(report, console.color)
                                           : text_report(report, console.color));
    return status_of(report);
}

}  // namespace shaderpack
