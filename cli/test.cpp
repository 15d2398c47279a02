#include <memory>
#include <ostream>

#include "cli/commands.h"
#include "cli/render_arguments.h"
#include "compiler/package/destination.h"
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

/// Collects results as they come, so that a run that is cut short still reports them, and leaves
/// no earlier run's files to stand for it.
class TestOutput {
public:
    TestOutput(const TestArguments& arguments, const Console& console)
        : arguments_(arguments), console_(console) {}

    void add(TestResult result) {
        if (arguments_.format != "json") console_.print(result_text(result, arguments_.verbose));
        // A long run's pictures are worth their memory only for the page.
        if (arguments_.html.empty()) result.pictures.clear();
        results_.push_back(std::move(result));
    }

    void write_files(const std::optional<TestResult>& unfinished = {}) {
        if (unfinished) results_.push_back(*unfinished);
        if (!arguments_.junit.empty()) write_file(arguments_.junit, junit_report(results_));
        if (!arguments_.html.empty()) write_html_report(results_, arguments_.html);
    }

    ExitStatus finish(const Driver& driver) {
        write_files();
        const std::size_t passed = std::ranges::count_if(results_, &TestResult::passed);
        console_.print(arguments_.format == "json"
                           ? results_json(results_, passed, driver)
                           : fmt::format("{} passed, {} failed on {}\n", passed,
                                         results_.size() - passed, driver.renderer));
        console_.out.flush();
        return passed == results_.size() ? ExitStatus::Success : ExitStatus::PackHasErrors;
    }

private:
    const TestArguments& arguments_;
    const Console& console_;
    std::vector<TestResult> results_;
};

void require_safe_reports(const PackFiles& files, const TestArguments& arguments) {
    if (!arguments.junit.empty())
        require_safe_output(files, arguments.junit, {"a JUnit report", "<", "<testsuite"});
    if (!arguments.html.empty())
        require_safe_output(files, std::filesystem::path(arguments.html) / "index.html",
                            {"a report of `test`", "<", "<title>Pack tests</title>"});
}

ExitStatus test_pack(const TestArguments& arguments, const Console& console) {
    if (arguments.selection.profiles.size() > 1)
        throw Failure("`test` takes one --profile; a test can name its own");
    if (std::filesystem::is_regular_file(arguments.path))
        throw Failure("`test` needs the pack's folder, which holds `tests`");
    TestOutput output(arguments, console);
    TestResult running{"tests", "the run"};
    PackFiles files = PackFiles::open(arguments.path);
    require_safe_reports(files, arguments);
    OpenStudio open(std::move(files), arguments, [&](const Diagnostic& overdue) {
        running.add_failures({overdue});
        running.failures.emplace_back("the tests after this one did not run");
        output.add(running);
        output.finish(open.studio().context().driver());
    });
    try {
        const TestOptions options{open.studio().pack(open.base_shot()).files.origin,
                                  open.base_shot(), arguments.filter, arguments.update,
                                  [&](const std::string& file, const std::string& name) {
                                      running = {file, name};
                                  }};
        // A stored picture of a world depends on whose blocks it shows.
        std::vector<std::string> said;
        run_pack_tests(open.studio(), options, [&](TestResult result) {
            for (const std::string& note : open.studio().session().world_notes()) {
                if (!contains(said, note)) console.remark(said.emplace_back(note));
            }
            output.add(std::move(result));
        });
    } catch (const Failure& failure) {
        running.failures.emplace_back(failure.what());
        output.write_files(running);
        throw;
    }
    return output.finish(open.studio().context().driver());
}

}  // namespace

void define_test(Command& command) {
    const auto arguments = std::make_shared<TestArguments>();
    arguments->add_drawing(command);
    arguments->add_unchecked(command);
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
