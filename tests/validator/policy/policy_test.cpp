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
