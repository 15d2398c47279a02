#include "renderer/testing/test_run.h"

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/testing/picture_tests.h"
#include "renderer/testing/unit_tests.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

/// From the pack's root. A folder called `scenes` or `include` holds what tests use.
std::vector<std::string> list_test_files(const fs::path& root, std::string_view extension) {
    std::vector<std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(root / "tests")) {
        const std::string path = entry.path().lexically_relative(root).generic_string();
        const bool is_support = has_text(path, "/scenes/") || has_text(path, "/include/");
        if (entry.is_regular_file() && to_lower(path).ends_with(extension) && !is_support)
            files.push_back(path);
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

bool TestOptions::selects(std::string_view file, std::string_view name) const {
    return has_text(to_lower(fmt::format("{}: {}", file, name)), to_lower(filter));
}

void TestResult::add_failures(const Diagnostics& diagnostics,
                              const std::vector<Rule>& failing_rules) {
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.rule == Rule::UncheckedProgram) add_once(notes, diagnostic.message.text());
        if (diagnostic.severity == Severity::Note) continue;
        if (diagnostic.severity != Severity::Error && !contains(failing_rules, diagnostic.rule))
            continue;
        const Place& place = diagnostic.place;
        add_once(failures,
                 fmt::format("{}{}: {} [{}]{}", place.file.empty() ? file : place.file,
                             place.line > 0 ? fmt::format(":{}", place.line) : "",
                             diagnostic.message.text(), rule_name(diagnostic.rule),
                             diagnostic.severity == Severity::Warning && !diagnostic.help.empty()
                                 ? ": " + diagnostic.help
                                 : ""));
    }
}

void run_pack_tests(Studio& studio, const TestOptions& options, const TestListener& listener) {
    const fs::path folder = options.pack_root / "tests";
    if (!fs::is_directory(folder)) {
        throw Failure("{} does not exist; a pack's tests are .glsl and .toml files there",
                      folder.string());
    }
    // All are read first, so that a slip in the last file does not wait for the others to render.
    std::vector<PictureTest> picture_tests;
    for (const std::string& file : list_test_files(options.pack_root, ".toml")) {
        for (PictureTest& test : read_picture_tests(file, options))
            picture_tests.push_back(std::move(test));
    }
    bool has_run = false;
    const auto add = [&](TestResult result) {
        has_run = true;
        listener(std::move(result));
    };
    run_unit_tests(studio, list_test_files(options.pack_root, ".glsl"), options, add);
    for (const PictureTest& test : picture_tests) {
        if (!options.selects(test.file, test.name)) continue;
        options.on_start(test.file, test.name);
        add(run_picture_test(studio, test, options));
    }
    if (!has_run) {
        throw Failure(
            "{} has no tests{}", folder.string(),
            options.filter.empty() ? "" : fmt::format(" that match `{}`", options.filter));
    }
}

}  // namespace shaderpack
