#include "compiler/source/text.h"
#include "tests/drivers/probe.h"
#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

Lines findings_of_call(const std::string& version, const std::string& call,
                       std::string_view target) {
    return findings_in({{"final.fsh", "#version " + version +
                                          " compatibility\n"
                                          "uniform int worldTime; uniform float near; struct S { "
                                          "uint n; }; int two() { return 2; }\n"
                                          "void main() { S s = S(1u); gl_FragData[0] = vec4(" +
                                          call + "); }"}},
                       target);
}

const Lines ambiguous = {"ambiguous-call final.fsh:3"};

TEST_CASE("below GLSL 400, integers alone are ambiguous to NVIDIA's driver", "[glsl]") {
    const std::string call =
        GENERATE("floor(worldTime)", "floor(s.n)", "log2(abs(two()) + 1)", "max(s.n, 1)");
    CAPTURE(call);
    CHECK(findings_of_call("330", call, "iris") == ambiguous);
    CHECK(findings_of_call("330", call, "iris-nvidia") == Lines{"error " + ambiguous[0]});
    CHECK(findings_of_call("330", call, "iris-amd").empty());
    CHECK(findings_of_call("400", call, "iris-nvidia").empty());
    CHECK(findings_of_call("330", "max(worldTime, near) + max(worldTime, 1) + sin(worldTime)",
                           "iris-nvidia")
              .empty());
}

TEST_CASE("an integer beside a decimal is ambiguous only if the loader leaves the decimal bare",
          "[glsl]") {
    const std::string call = "clamp(worldTime, 0.0, near - 1.0)";
    CHECK(findings_of_call("430", call, "iris-nvidia") == ambiguous);
    CHECK(findings_of_call("430", call, "iris").empty());
    CHECK(findings_of_call("430", "clamp(worldTime, 0.0f, near - 1.0)", "iris-nvidia").empty());

    Target raw = load_target("iris-nvidia");
    raw.loader = load_target("optifine").loader;
    const Files files = files_of_probe("430 | void main() { o.x = clamp(int(u), 0.0, u); }");
    CHECK_FALSE(judge(files, raw).error.empty());
    CHECK(has_text(judge(files, raw).stages.back().second, "0.0, u"));
    CHECK(has_text(judge(files, load_target("iris")).stages.back().second, "0.0f, u"));
}

}  // namespace
}  // namespace shaderpack::testing
