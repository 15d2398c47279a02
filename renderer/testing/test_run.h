#pragma once

#include <filesystem>

#include "renderer/image/contact_sheet.h"
#include "renderer/studio.h"

namespace shaderpack {

struct TestOptions {
    std::filesystem::path pack_root;
    /// What every test starts from; a picture test's own keys come on top.
    Shot base;
    std::string filter;   ///< Runs only the tests whose "file: name" has this text.
    bool update = false;  ///< Stores the pictures that differ instead of failing.

    /// Told of each test before it runs; for a unit test, `name` may be empty.
    std::function<void(const std::string& file, const std::string& name)> on_start;

    bool selects(std::string_view file, std::string_view name) const;
};

struct TestResult {
    std::string file;  ///< From the pack's root.
    std::string name;
    std::vector<std::string> failures;  ///< Each starts with its place.
    std::vector<std::string> notes;     ///< What was measured.
    std::string stored;                 ///< The picture that `update` wrote, if any.
    std::vector<LabelledImage> pictures;
    double seconds = 0;

    bool passed() const { return failures.empty(); }
    /// Adds the errors, and the warnings whose rule is among `failing_rules`.
    void add_failures(const Diagnostics& diagnostics, const std::vector<Rule>& failing_rules = {});
};

using TestListener = std::function<void(TestResult)>;

/// Runs the .glsl and then the .toml files below the pack's `tests` folder, in the order of their
/// paths, and tells `listener` of each result. Throws `Failure` if a file is malformed or no test
/// runs.
void run_pack_tests(Studio& studio, const TestOptions& options, const TestListener& listener);

}  // namespace shaderpack
