#include "validator/pack_check.h"

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

/// Runs the `reproduce` of each error that a check reports, and expects that error again.
void expect_reproduced(const Files& files, Lines flags) {
    const TemporaryFolder pack(with_vertex_stages(files));
    for (std::string& flag : flags) flag = flag.ends_with(".txt") ? pack / flag : flag;
    flags.insert(flags.begin(), {"check", pack.path(), "--format", "json"});
    const Json report = Json::parse(run(flags).out);
    REQUIRE(report["summary"]["errors"] > 0);
    for (const Json& finding : report["diagnostics"]) {
        if (finding["severity"] != "error") continue;
        Lines arguments = {""};
        bool is_quoted = false;
        for (const char c : finding["reproduce"].get<std::string>()) {
            if (c == '"') {
                is_quoted = !is_quoted;
            } else if (c == ' ' && !is_quoted) {
                arguments.emplace_back();
            } else {
                arguments.back() += c;
            }
        }
        const ToolRun again = run({arguments.begin() + 1, arguments.end()});
        INFO(finding["reproduce"] << again.out << again.err);
        CHECK(has_text(again.out, finding["message"].get<std::string>()));
    }
}

std::string broken_if(const std::string& condition) {
    return plain_fragment +
           "#define A 0 // [0 1]\n#define B 0 // [0 1]\n#define C 0 // [0 1]\n#if " + condition +
           "\nfloat x = missing;\n#endif\n";
}

TEST_CASE("reproduce reproduces", "[reproduce]") {
    SECTION("where shaderpack.toml names another target") {
        expect_reproduced({{"final.fsh", broken_if("A == 1 && !defined MC_GL_VENDOR_NVIDIA")},
                           {"/shaderpack.toml", "targets = ['iris-nvidia']"}},
                          {"--target", "iris", "--sweep"});
    }
    SECTION("for a value that only a profile has") {
        expect_reproduced({{"final.fsh", broken_if("A == 7 && B == 1")},
                           {"shaders.properties", "profile.odd = A=7"}},
                          {"--profile", "odd", "--sweep"});
    }
    SECTION("for a value that only a player's file has") {
        expect_reproduced(
            {{"final.fsh", broken_if("A == 7 && B == 1 && C == 0")}, {"/saved.txt", "A=7\nC=1"}},
            {"--settings", "saved.txt", "--sweep"});
    }
    SECTION("for a finding that the pack's baseline has") {
        expect_reproduced({{"final.fsh", broken_if("A == 1")},
                           {"/shaderpack-baseline.json",
                            R"({"shaderpack_baseline": 1, "findings": [{"file": "shaders/final.fsh",
            "rule": "undeclared-name", "code": "float x = missing;", "message": "`missing` is not declared"}]})"}},
                          {"--sweep", "--no-baseline"});
    }
    SECTION("for a profile's budget") {
        expect_reproduced({{"final.fsh", broken_if("0")},
                           {"/profiles/low.toml", "options.A = 1"},
                           {"/shaderpack.toml", "budgets.low.memory_mib = 1"}},
                          {"--profile", "low", "--set", "A=0", "--set", "B=1"});
    }
    SECTION("for an older game") {
        expect_reproduced({{"final.fsh", broken_if("MC_VERSION < 12102")}}, {"--mc", "1.21.1"});
    }
}

TEST_CASE("a check can be cancelled", "[reproduce]") {
    const PackFiles files = files_in_memory({{"final.fsh", plain_fragment}});
    std::stop_source source;
    CHECK(check_pack(files, {}, {.stop = source.get_token()}).coverage.programs == 1);
    source.request_stop();
    CHECK_THROWS_WITH(check_pack(files, {}, {.stop = source.get_token()}),
                      "the check was cancelled");
}

}  // namespace
}  // namespace shaderpack::testing
