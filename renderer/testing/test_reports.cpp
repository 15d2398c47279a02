#include "renderer/testing/test_reports.h"

#include <fmt/core.h>

#include "compiler/source/disk.h"
#include "compiler/source/markup.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::string escaped_lines(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += escape_markup(line) + '\n';
    return text;
}

std::string junit_counts(std::span<const TestResult> results) {
    double seconds = 0;
    for (const TestResult& result : results) seconds += result.seconds;
    return fmt::format(R"(tests="{}" failures="{}" time="{:.3f}")", results.size(),
                       std::ssize(results) - std::ranges::count_if(results, &TestResult::passed),
                       seconds);
}

std::string junit_case(const TestResult& result) {
    std::string text =
        fmt::format(R"(    <testcase classname="{0}" file="{0}" name="{1}" time="{2:.3f}">)",
                    escape_markup(result.file), escape_markup(result.name), result.seconds);
    if (!result.passed()) {
        text += fmt::format(R"(<failure message="{}">{}</failure>)",
                            escape_markup(result.failures.front()), escaped_lines(result.failures));
    }
    if (!result.notes.empty())
        text += "<system-out>" + escaped_lines(result.notes) + "</system-out>";
    return text + "</testcase>\n";
}

constexpr std::string_view page_head = R"(<!doctype html>
<meta charset="utf-8">
<title>Pack tests</title>
<style>
body { font: 15px system-ui, sans-serif; margin: 2em; background: #18181c; color: #ddd }
h2 { font-size: 1em; margin: 2em 0 0.4em } pre { margin: 0; white-space: pre-wrap }
.failed { color: #ff7b72 } .passed { color: #7ee787 }
figure { display: inline-block; margin: 0.6em 0.6em 0 0 }
img { display: block; width: min(480px, 90vw); image-rendering: pixelated }
</style>
)";

}  // namespace

std::string junit_report(std::span<const TestResult> results) {
    std::string text = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n",
                                   junit_counts(results));
    while (!results.empty()) {
        const std::string& file = results.front().file;
        const std::span suite(results.begin(),
                              std::ranges::find_if(results, [&](const TestResult& each) {
                                  return each.file != file;
                              }));
        text +=
            fmt::format("  <testsuite name=\"{}\" {}>\n", escape_markup(file), junit_counts(suite));
        for (const TestResult& result : suite) text += junit_case(result);
        text += "  </testsuite>\n";
        results = results.subspan(suite.size());
    }
    return text + "</testsuites>\n";
}

void write_html_report(std::span<const TestResult> results, const std::filesystem::path& folder) {
    std::string sections[2];
    int pictures = 0;
    for (const TestResult& result : results) {
        std::string& section = sections[result.passed()];
        section += fmt::format(
            "<h2><span class=\"{0}\">{0}</span> {1}: {2}</h2>\n<pre "
            "class=\"failed\">{3}</pre><pre>{4}</pre>\n",
            result.passed() ? "passed" : "failed", escape_markup(result.file),
            escape_markup(result.name), escaped_lines(result.failures),
            escaped_lines(result.notes));
        for (const auto& [label, image] : result.pictures) {
            const std::string name = fmt::format("picture-{}.png", ++pictures);
            write_file(folder / name, encode_png(image));
            section += fmt::format(
                "<figure><a href=\"{0}\"><img src=\"{0}\" "
                "alt=\"\"></a><figcaption>{1}</figcaption></figure>\n",
                name, escape_markup(label));
        }
    }
    write_file(folder / "index.html",
               fmt::format("{}<h1>{} of {} passed</h1>\n{}{}", page_head,
                           std::ranges::count_if(results, &TestResult::passed),
                           count_of(results.size(), "test"), sections[0], sections[1]));
}

}  // namespace shaderpack
