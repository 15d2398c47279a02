#include "cli/print_report.h"

#include "validator/report/github_report.h"
#include "validator/report/json_report.h"
#include "validator/report/sarif_report.h"
#include "validator/report/text_report.h"

namespace shaderpack {

ExitStatus status_of(const Report& report) {
    return report.count(Severity::Error) > 0 ? ExitStatus::PackHasErrors : ExitStatus::Success;
}

ExitStatus print_report(const Report& report, std::string_view format, const Console& console,
                        const std::vector<std::pair<std::string, std::string>>& facts) {
    if (!report.remark.empty()) console.remark(report.remark);
    console.print(format == "json"     ? json_report(report, facts)
                  : format == "sarif"  ? sarif_report(report, SHADERPACK_VERSION)
                  : format == "github" ? github_report(report)
                                       : text_report(report, console.color));
    return status_of(report);
}

}  // namespace shaderpack
