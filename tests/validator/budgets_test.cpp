#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/json.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

/// `trace` is named in every profile, but only `fancy` calls it once constants are folded.
ToolRun check_with_budgets(const std::string& budgets, const Lines& more = {}) {
    const TemporaryFolder pack(with_vertex_stages(
        {{"/shaderpack.toml", budgets},
         {"shaders.properties", "profile.fast = RAYS=0\nprofile.fancy = RAYS=1\n"},
         {"final.fsh", R"(#version 330 compatibility
#define RAYS 0 // [0 1]
uniform sampler2D colortex0, shadowtex0;
vec4 trace() { return texture(shadowtex0, gl_FragCoord.xy) + texture(shadowtex0, gl_FragCoord.yx); }
vec4 shade(int rays) { return texture(colortex0, gl_FragCoord.xy) + (rays > 0 ? trace() : vec4(0)); }
void main() { gl_FragData[0] = shade(RAYS); })"}}));
    Lines arguments = {"check", pack.path()};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run(arguments);
}

}  // namespace

TEST_CASE("each limit holds at its value and fails below it", "[budgets]") {
    const auto [key, of_fast, of_fancy, words] = GENERATE(table<std::string, int, int, std::string>(
        {{"samplers", 1, 2, "final has 2 live samplers"},
         {"fetches", 1, 3, "final has 3 texture fetches"},
         {"shadow_texels", 0, 1048576, "1,048,576 shadow texels"},
         {"memory_mib", 40, 56, "55.8 MiB"}}));
    const std::string shared =
        "[budgets]\n" + key + " = " + std::to_string(of_fast) + "\n[budgets.fancy]\n" + key + " = ";
    CHECK(check_with_budgets(shared + std::to_string(of_fancy)).status == 0);
    const ToolRun over = check_with_budgets(shared + std::to_string(of_fancy - 1));
    CHECK(over.status == 1);
    CHECK(has_text(over.out, words));
    CHECK(has_text(over.out, "shaderpack.toml:4:"));
}

TEST_CASE("a budget on the estimate holds the figure that cost gives", "[budgets]") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"shaders.properties", "profile.fast = STEPS=6\nprofile.fancy = STEPS=48\n"},
         {"final.fsh", R"(#version 330 compatibility
#define STEPS 6 // [6 48]
uniform sampler2D colortex0;
void main() { for (int i = 0; i < STEPS; ++i) gl_FragData[0] += texture(colortex0, gl_FragCoord.xy + i); })"}}));
    const Json fancy =
        named(Json::parse(run({"cost", pack.path(), "--format", "json"}).out)["profiles"], "fancy");
    const auto check_at = [&](double share) {
        write_file(pack / "shaderpack.toml",
                   fmt::format("[budgets]\nfetches = 1\nestimate_ms = {}\n",
                               share * fancy["dimensions"][0]["estimate"]["ms"].get<double>()));
        return run({"check", pack.path()});
    };
    CHECK(check_at(1.001).status == 0);
    const ToolRun over = check_at(0.999);
    CHECK(over.status == 1);
    CHECK(has_text(over.out, "fancy in overworld is estimated at"));
    CHECK_FALSE(has_text(over.out, "fast in overworld"));
    CHECK(has_text(over.out, "shaderpack.toml:3:"));
}

TEST_CASE("a memory budget is at its own resolution", "[budgets]") {
    CHECK(check_with_budgets("[budgets.fast]\nmemory_mib = 40\nresolution = '3840x2160'").status ==
          1);
}

TEST_CASE("a function is compiled out only if no call survives optimisation", "[budgets]") {
    CHECK(check_with_budgets("[budgets.fast]\ncompiled_out = ['trace']").status == 0);
    const ToolRun everywhere = check_with_budgets("[budgets]\ncompiled_out = ['trace']");
    CHECK(everywhere.status == 1);
    CHECK(has_text(everywhere.out, "`trace` must be compiled out, but final still calls it"));
    CHECK(has_text(everywhere.out, "profile fancy"));

    CHECK(check_with_budgets("[budgets.fast]\ncompiled_in = { trace = 'RAYS=1' }").status == 0);
    CHECK(check_with_budgets("[budgets.fast]\ncompiled_in = { trace = '' }").status == 1);
}

TEST_CASE("a player's own settings may pass a budget", "[budgets]") {
    const std::string budgets = "[budgets]\ncompiled_out = ['trace']";
    const ToolRun own = check_with_budgets(budgets, {"--set", "RAYS=1"});
    CHECK(own.status == 0);
    CHECK(has_text(own.out, "note[function-budget]"));
    CHECK(check_with_budgets(budgets, {"--profile", "fast", "--set", "RAYS=1"}).status == 1);
}

TEST_CASE("a budget that could never fail is refused", "[budgets]") {
    const auto [budgets, words] = GENERATE(table<std::string, std::string>(
        {{"[budgets]\ncompiled_out = ['trcae']", "did you mean `trace`?"},
         {"[budgets.fancey]\nfetches = 1", "there is no profile `fancey`"},
         {"[budgets]\nfetchs = 1", "did you mean `fetches`?"},
         {"[budgets]\nfetches = nan", "must be 0 or more"},
         {"[budgets]\nfetches = 'few'", "must be a number"},
         {"[budgets]\nresolution = '4K'", "needs the form"},
         {"presets = 'gone'\n[budgets.tiny]\nfetches = 1", "there are no presets in `gone`"},
         {"[budgets]\ncompiled_in = { trace = 'RAY=1' }", "no option `RAY`"}}));
    const ToolRun result = check_with_budgets(budgets);
    CHECK(result.status == 2);
    CHECK(has_text(result.err, words));
    CHECK(has_text(result.err, "shaderpack.toml:"));
}

TEST_CASE("no preset of Snell has the SSR tracer, and the option brings it in",
          "[budgets][snell]") {
    const std::string snell = SHADERPACK_SOURCE_DIR "/shaderpack";
    CHECK(run({"check", snell}).status == 0);
    const ToolRun traced =
        run({"check", snell, "--profile", "ultra", "--set", "SSR=true", "--dimension", "nether"});
    CHECK(traced.status == 1);
    CHECK(has_text(traced.out, "`traceScreen` must be compiled out"));
}

}  // namespace shaderpack::testing
