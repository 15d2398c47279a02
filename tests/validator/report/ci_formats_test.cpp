#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "validator/report/github_report.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

/// Checks a pack that is in "packs/my pack" of a repository, and has one misspelt key.
ToolRun check_in_repository(const std::string& format) {
    const TemporaryFolder repository;
    write_file(repository / ".git/HEAD", "");
    write_file(repository / "packs/my pack/shaders/final.fsh", plain_fragment);
    write_file(repository / "packs/my pack/shaders/shaders.properties", "\n  vignete = false\n");
    return run({"check", repository / "packs/my pack", "--format", format});
}

}  // namespace

TEST_CASE("annotations have paths from the repository's root", "[ci-formats]") {
    const ToolRun result = check_in_repository("github");
    CHECK(result.out.starts_with(
        "::warning title=unknown-property,file=packs/my pack/shaders/shaders.properties,"
        "line=2,col=3,endColumn=10::"));
    CHECK(has_text(
        result.out,
        "%0Ahelp: did you mean `vignette`?\n::notice title=shaderpack::0 errors, 1 warning"));
}

TEST_CASE("a brace in a SARIF message is no placeholder", "[ci-formats]") {
    const TemporaryFolder pack(
        with_vertex_stages({{"final.fsh", "#version 330\nvoid main() { int a }"}}));
    const Json sarif = Json::parse(run({"check", pack.path(), "--format", "sarif"}).out);
    CHECK(has_text(sarif["runs"][0]["results"][0]["message"]["text"].get<std::string>(),
                   "found `}}`"));
}

TEST_CASE("text from a pack cannot start a workflow command", "[ci-formats]") {
    const std::string text = "a%0A\n::stop-commands::x\r##[error]y,line=9";
    Report report;
    report.findings.push_back(
        {warning(Rule::UnknownOption, {text, 1, 1, 1, text}, verbatim(text), text)});
    report.findings[0].when = {{text, text}};
    report.coverage.not_checked = {text};

    const std::string output = github_report(report);
    const auto lines = split(output, '\n');
    REQUIRE(lines.size() == 2);
    CHECK(lines[1].starts_with("::notice title=shaderpack::"));
    CHECK_FALSE(contains(output, '\r'));
    CHECK_FALSE(has_text(output, "a%0A"));
    const std::string_view properties = lines[0].substr(0, lines[0].find("::", 2));
    CHECK(properties.ends_with("y%2Cline=9,line=1,col=1,endColumn=2"));
}

TEST_CASE("SARIF has the rule, the place and the fix", "[ci-formats]") {
    const Json log = Json::parse(check_in_repository("sarif").out);
    CHECK(log.at("version") == "2.1.0");
    const Json& sarif_run = log.at("runs").at(0);
    REQUIRE(sarif_run.at("results").size() == 1);
    const auto at = [&](const char* path) { return sarif_run.at(Json::json_pointer(path)).dump(); };
    CHECK(at("/tool/driver/rules/0/id") == at("/results/0/ruleId"));
    CHECK(at("/results/0/level") == R"("warning")");
    CHECK(at("/results/0/locations/0/physicalLocation/artifactLocation/uri") ==
          R"("packs/my%20pack/shaders/shaders.properties")");
    CHECK(at("/results/0/locations/0/physicalLocation/region") ==
          R"({"startLine":2,"startColumn":3,"endColumn":10})");
    CHECK(at("/results/0/fixes/0/artifactChanges/0/replacements/0/insertedContent/text") ==
          R"("vignette")");
}

}  // namespace shaderpack::testing
