#include <fmt/core.h>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

const std::string stage_with_error = "#version 330\nvoid main() {\n    fog;\n}\n";

ToolRun check_with_policy(Files files) {
    files.try_emplace("final.fsh", plain_fragment);
    const TemporaryFolder pack(with_vertex_stages(files));
    return run({"check", pack.path()});
}

}  // namespace

TEST_CASE("shaderpack.toml raises, lowers and turns off rules", "[policy]") {
    const auto with_level = [](const std::string& line) {
        return check_with_policy(
            {{"shaders.properties", "sunn = false"}, {"/shaderpack.toml", "[rules]\n" + line}});
    };
    CHECK(with_level("").status == 0);
    CHECK(with_level(R"(unknown-property = "error")").status == 1);
    CHECK(has_text(with_level(R"(unknown-property = "note")").out, "note[unknown-property]"));
    CHECK(with_level(R"(unknown-property = "off")").out.starts_with("not shown: 1 turned off"));

    const ToolRun misspelt = with_level(R"(unknown-proprety = "off")");
    CHECK(misspelt.status == 2);
    CHECK(has_text(misspelt.err,
                   "shaderpack.toml:2: there is no rule `unknown-proprety`; did you mean"));
    CHECK(with_level("unknown-property = false").status == 2);
}

TEST_CASE("a comment in GLSL suppresses one rule on one line", "[policy]") {
    const auto with_body = [](const std::string& body) {
        return check_with_policy({{"final.fsh", "#version 330\nvoid main() {\n" + body + "\n}\n"}});
    };
    for (const char* body :
         {"fog; // shaderpack-ignore undeclared-name",
          "/* shaderpack-ignore undeclared-name */ fog;",
          "\t// shaderpack-ignore recursion, undeclared-name: a mod adds it\r\n\r\nfog;",
          "// shaderpack-ignore undeclared-name\n// shaderpack-ignore recursion\nfog;",
          "fog;\n\n// shaderpack-ignore-file undeclared-name"}) {
        INFO(body);
        CHECK(with_body(body).out.starts_with(
            "not shown: 1 suppressed by comments\ntolerated: 1 error"));
    }
    for (const char* body : {"fog; // shaderpack-ignore recursion",
                             "// shaderpack-ignore undeclared-name\nint a;\nfog;",
                             "int a; // shaderpack-ignore undeclared-name\nfog;"}) {
        INFO(body);
        CHECK(with_body(body).status == 1);
    }
    CHECK(has_text(with_body("fog; // shaderpack-ignore").out, "warning[invalid-suppression]"));
}

TEST_CASE("a comment in properties covers a whole entry", "[policy]") {
    const ToolRun result = check_with_policy(
        {{"shaders.properties",
          "# shaderpack-ignore unknown-option\nscreen = [a] \\\n  OLD\nscreen.a = OLDER"},
         {"lang/en_us.lang", "# shaderpack-ignore unused-label\noption.GONE = Gone"}});
    CHECK(has_text(result.out, "`OLDER` is not an option"));
    CHECK(has_text(result.out, "not shown: 2 suppressed by comments\n0 errors, 1 warning"));
}

TEST_CASE("a baseline hides old findings after lines move, and no new ones", "[policy]") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", stage_with_error}, {"shaders.properties", "sunn = false"}}));
    REQUIRE(run({"check", pack.path()}).status == 1);
    REQUIRE(run({"check", pack.path(), "--write-baseline"}).status == 0);

    write_file(pack / "shaders/final.fsh",
               "#version 330\r\n\r\n// moved\r\nvoid main() {\r\n\tfog + 1;\r\n}\r\n");
    const ToolRun moved = run({"check", pack.path()});
    CHECK(moved.status == 0);
    CHECK(moved.out.starts_with("not shown: 2 in the baseline\n"));
    CHECK(has_text(run({"check", pack.path(), "--format", "json"}).out, R"("baselined": 2)"));
    CHECK(run({"check", pack.path(), "--no-baseline"}).status == 1);

    write_file(pack / "shaders/final.fsh", "#version 330\nvoid main() {\n    haze;\n}\n");
    CHECK(run({"check", pack.path()}).status == 1);
}

TEST_CASE("a second copy of a fault in the baseline is new", "[policy]") {
    const std::string old_line = "screen.a = [gone]\n";
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", plain_fragment}, {"shaders.properties", "screen = [a]\n" + old_line}}));
    const std::string baseline = pack / "old.json";
    REQUIRE(run({"check", pack.path(), "--write-baseline", "--baseline", baseline}).status == 0);
    write_file(pack / "shaders/shaders.properties", "screen = [a] [gone]\n" + old_line);
    const ToolRun result = run({"check", pack.path(), "--baseline", baseline});
    CHECK(has_text(result.out, "shaders.properties:1:"));
    CHECK(has_text(result.out, "1 in the baseline\n0 errors, 1 warning"));
}

TEST_CASE("a baseline still matches a message that a release has reworded", "[policy]") {
    const auto status_with = [](const std::string& message) {
        const TemporaryFolder pack(with_vertex_stages(
            {{"final.fsh", stage_with_error},
             {"/shaderpack-baseline.json",
              R"({"shaderpack_baseline": 1, "findings": [{"file": "shaders/final.fsh",
                  "rule": "undeclared-name", "code": "fog;", "message": ")" +
                  message + "\"}]}"}}));
        return run({"check", pack.path()}).status;
    };
    CHECK(status_with("nothing declares `fog`") == 0);
    CHECK(status_with("nothing declares `haze`") == 1);
    CHECK(status_with("nothing declares `fog` and 2 more") == 1);
}

TEST_CASE("a newer release's baseline is refused with advice, and kept", "[policy]") {
    const std::string newer = R"({"shaderpack_baseline": 2, "accepted": {}})";
    const TemporaryFolder pack(
        with_vertex_stages({{"final.fsh", plain_fragment}, {"/shaderpack-baseline.json", newer}}));
    for (const ToolRun& result :
         {run({"check", pack.path()}), run({"check", pack.path(), "--write-baseline"})}) {
        CHECK(result.status == 2);
        CHECK(has_text(result.err, "version 2, and this tool reads version 1; update shaderpack"));
    }
    CHECK(read_file(pack / "shaderpack-baseline.json") == newer);
}

TEST_CASE("a file that is not a known baseline is refused and kept", "[policy]") {
    const TemporaryFolder pack(with_vertex_stages({{"final.fsh", plain_fragment}}));
    const std::string file = pack / "other.json";
    CHECK(run({"check", pack.path(), "--baseline", file}).status == 2);
    for (const char* text : {"notes", "[]", R"({"shaderpack_baseline": 2, "findings": []})",
                             R"({"shaderpack_baseline": 1, "findings": [{"file": 3}]})"}) {
        write_file(file, text);
        const ToolRun result = run({"check", pack.path(), "--baseline", file, "--write-baseline"});
        CHECK(result.status == 2);
        CHECK(has_text(result.err, "other.json"));
        CHECK(read_file(file) == text);
    }
}

TEST_CASE("build names each tolerated error that it ships", "[policy]") {
    for (const char* level : {"off", "warning"}) {
        const TemporaryFolder pack(with_vertex_stages(
            {{"final.fsh", stage_with_error},
             {"/shaderpack.toml", fmt::format("rules.undeclared-name = '{}'", level)}}));
        const ToolRun result = run({"build", pack.path(), "-o", pack / "out.zip"});
        CHECK(result.status == 0);
        CHECK(has_text(result.err,
                       "can stop it loading: shaders/final.fsh:3: `fog` is not declared"));
    }
}

}  // namespace shaderpack::testing
