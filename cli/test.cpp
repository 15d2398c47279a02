#include <memory>

#include "cli/commands.h"
#include "cli/render_arguments.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/testing/test_reports.h"
#include "validator/report/json.h"

namespace shaderpack {
namespace {

struct TestArguments : DrawingArguments {
    std::string filter;
    std::string junit;
    std::string html;
    bool update = false;
    bool verbose = false;
};

std::string result_text(const TestResult& result, bool verbose) {
    std::string text = fmt::format("{} {}: {}\n", result.passed() ? "ok  " : "FAIL",
                                   printable(result.file), printable(result.name));
    for (const std::string& failure : result.failures) text += "     " + printable(failure) + '\n';
    if (!result.stored.empty()) text += "     stored " + printable(result.stored) + '\n';
    if (!verbose) return text;
    for (const std::string& note : result.notes) text += "     " + printable(note) + '\n';
    return text;
}

std::string results_json(const std::vector<TestResult>& results, std::size_t passed,
                         const Driver& driver) {
    Json tests = Json::array();
    for (const TestResult& result : results) {
        tests.push_back({{"file", result.file},
                         {"name", result.name},
                         {"passed", result.passed()},
                         {"failures", result.failures},
                         {"measured", result.notes},
                         {"seconds", result.seconds}});
    }
    return json_text(
        {{"tests", tests},
         {"summary",
          {{"passed", passed}, {"failed", results.size() - passed}, {"driver", driver.renderer}}}});
}

ExitStatus test_pack(const TestArguments& arguments, const Console& console) {
    if (arguments.selection.profiles.size() > 1)
        throw Failure("`test` takes one --profile; a test can name its own");
    if (std::filesystem::is_regular_file(arguments.path))
        throw Failure("`test` needs the pack's folder, which holds `tests`");
    OpenStudio open(arguments);
    const bool as_json = arguments.format == "json";
    const TestOptions options{open.studio().pack(open.base_shot()).files.origin, open.base_shot(),
                              arguments.filter, arguments.update};
    const auto results = run_pack_tests(open.studio(), options, [&](const TestResult& result) {
        if (!as_json) console.print(result_text(result, arguments.verbose));
    });
    if (!arguments.junit.empty()) write_file(arguments.junit, junit_report(results));
    if (!arguments.html.empty()) write_html_report(results, arguments.html);

    const std::size_t passed = std::ranges::count_if(results, &TestResult::passed);
    const Driver& driver = open.studio().context().driver();
    console.print(as_json ? results_json(results, passed, driver)
                          : fmt::format("{} passed, {} failed on {}\n", passed,
                                        results.size() - passed, driver.renderer));
    return passed == results.size() ? ExitStatus::Success : ExitStatus::PackHasErrors;
}

}  // namespace

void define_test(Command& command) {
    const auto arguments = std::make_shared<TestArguments>();
    arguments->add_drawing(command);
    command.option("--filter", arguments->filter, "TEXT",
                   "Only the tests with this in their file or name");
    command.flag("--update", arguments->update, "Store the pictures that are new or have changed");
    command.option("--junit", arguments->junit, "FILE", "Write the results as JUnit XML");
    command.option("--html", arguments->html, "DIR",
                   "Write a page of the pictures and their differences");
    command.flag("-v,--verbose", arguments->verbose, "Print what each test measured");
    command.run = [arguments](const Console& console) { return test_pack(*arguments, console); };
}

}  // namespace shaderpack
