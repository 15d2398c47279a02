#include "validator/report/html_report.h"

#include <filesystem>

#include "compiler/source/markup.h"
#include "compiler/source/text.h"
#include "validator/report/text_report.h"

namespace shaderpack {
namespace {

constexpr std::string_view findings_style = R"(<style>
body { font: 15px system-ui, sans-serif; margin: 2em; background: #18181c; color: #ddd }
section { display: flex; flex-wrap: wrap; gap: 1.5em; border-top: 1px solid #444; padding: 1.5em 0 }
pre { flex: 1 1 40em; min-width: 0; margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }
pre::first-line { font-weight: bold; color: #fff }
img { display: block; width: min(640px, 90vw); max-height: 640px; object-fit: contain; image-rendering: pixelated }
</style>)";

std::string preformatted(std::string_view text) {
    std::string lines;
    for (const std::string_view line : split(text, '\n')) lines += escape_markup(line) + '\n';
    return "<pre>" + lines + "</pre>";
}

}  // namespace

std::string html_report(const Report& report) {
    std::string with_pictures;
    std::string others;
    for (const Finding& finding : report.findings) {
        Report one{{{finding}}, report.coverage};
        const std::string file =
            std::filesystem::path(std::exchange(one.findings[0].picture.path, {}))
                .filename()
                .string();
        const std::string words = preformatted(text_findings(one, false));
        if (file.empty()) {
            others += fmt::format("<section>{}</section>\n", words);
        } else {
            with_pictures += fmt::format(
                "<section><a href=\"{0}\"><img src=\"{0}\" alt=\"The frame, with the fault's "
                "pixels in magenta\"></a>{1}</section>\n",
                escape_markup(file), words);
        }
    }
    return fmt::format(
        "<!doctype html>\n<meta charset=\"utf-8\">\n{}\n{}\n<h1>Findings</h1>\n<section>{}"
        "</section>\n{}{}",
        html_report_title, findings_style, preformatted(text_summary(report)), with_pictures,
        others);
}

}  // namespace shaderpack
