#include "validator/rules/catalogue.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/gl/llvmpipe.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "validator/report/text_report.h"
#include "validator/severity.h"

namespace shaderpack::testing {
namespace {

/// Turns each `<E9>` into its byte.
std::string with_example_bytes(std::string text) {
    for (auto at = text.find('<'); at != std::string::npos; at = text.find('<', at + 1)) {
        if (text.find_first_not_of("0123456789ABCDEF", at + 1) == at + 3 && text[at + 3] == '>')
            text.replace(at, 4, 1, static_cast<char>(std::stoi(text.substr(at + 1, 2), {}, 16)));
    }
    return text;
}

void put_example_files(Files& files, const std::vector<ExampleFile>& example) {
    for (const ExampleFile& file : example) {
        const std::string path(file.path);
        std::string text = with_example_bytes(std::string(file.text));
        if (path.ends_with("sh") && !has_text(text, "#version"))
            text.insert(0,
                        path.ends_with(".csh") ? "#version 430\n" : "#version 330 compatibility\n");
        if (path.ends_with("sh") && !has_text(text, "main(")) text += "void main() {}\n";
        files[path] = text;
        if (file.text.empty()) files.erase(path);
    }
}

ToolRun run_example(const RuleInfo& rule, Files files) {
    if (std::none_of(files.begin(), files.end(),
                     [](const auto& file) { return file.first.ends_with(".fsh"); }))
        files["final.fsh"] = plain_fragment;
    const TemporaryFolder pack(with_vertex_stages(files));
    std::vector<std::string> arguments;
    for (const auto word : split_words(rule.command.empty() ? "check" : rule.command))
        arguments.emplace_back(word);
    arguments.insert(arguments.begin() + 1, pack.path());
    if (arguments[0] == "build") arguments.insert(arguments.end(), {"-o", pack / "out.zip"});
    return run(arguments);
}

}  // namespace

TEST_CASE("each rule fires on its faulty example and not on the mended one", "[catalogue]") {
    REQUIRE_FALSE(rule_catalogue().empty());
    for (const RuleInfo& rule : rule_catalogue()) {
        if (parse_rule(rule.id) == Rule::LoopLimit && !llvmpipe_cuts_loops()) {
            WARN("loop-limit is not run: this Mesa would never end its example");
            continue;
        }
        Files files;
        put_example_files(files, rule.faulty);
        const ToolRun faulty = run_example(rule, files);
        put_example_files(files, rule.mended);
        const ToolRun mended = run_example(rule, files);

        INFO(rule.id << "\nfaulty:\n"
                     << faulty.out << faulty.err << "mended:\n"
                     << mended.out << mended.err);
        CHECK((rule.summary.ends_with('.') && !contains(rule.summary, '\n') &&
               !rule.details.empty()));
        CHECK(has_text(faulty.out, fmt::format("{}[{}]", severity_name(rule.level), rule.id)));
        CHECK_FALSE(has_text(mended.out, fmt::format("[{}]", rule.id)));
        CHECK(mended.status == 0);
    }
}

TEST_CASE("docs/rules.md is current", "[catalogue]") {
    INFO("run: build/bin/shaderpack explain --format markdown > docs/rules.md");
    const bool is_current = read_file(SHADERPACK_SOURCE_DIR "/docs/rules.md") ==
                            run({"explain", "--format", "markdown"}).out;
    CHECK(is_current);
}

TEST_CASE("each identifier leads to its own explanation", "[catalogue]") {
    REQUIRE(rule_catalogue().size() == rule_names.size());
    for (const std::string_view name : rule_names) CHECK(info(parse_rule(name).value()).id == name);
}

TEST_CASE("explain lists the rules, describes one and corrects a misspelling", "[catalogue]") {
    CHECK(has_text(run({"explain"}).out, "\ninclude-cycle "));

    const ToolRun one = run({"explain", "include-case"});
    CHECK(one.out.starts_with("include-case (error)\n"));
    CHECK(has_text(one.out, "    | #include \"/lib/Tint.glsl\"\n"));

    const ToolRun misspelt = run({"explain", "undeclared-nmae"});
    CHECK(misspelt.status == 2);
    CHECK(has_text(misspelt.err, "did you mean `undeclared-name`?"));
}

}  // namespace shaderpack::testing
