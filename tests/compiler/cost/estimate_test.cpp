#include "compiler/cost/dataflow/prediction.h"
#include "compiler/source/text.h"
#include "tests/support/json.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

constexpr double estimated_pixels = 200 * 100;

ToolRun estimate(const Files& files, Lines more = {}) {
    const TemporaryFolder pack(with_vertex_stages(files));
    more.insert(more.begin(),
                {"cost", pack.path(), "--dimension", "overworld", "--resolution", "200x100"});
    return run(more);
}

Json estimated_profiles(const Files& files) {
    const ToolRun result = estimate(files, {"--format", "json"});
    INFO(result.out << result.err);
    REQUIRE(result.status == 0);
    return Json::parse(result.out)["profiles"];
}

Json estimate_of(const std::string& pass, const Files& files) {
    return named(estimated_profiles(files)[0]["dimensions"][0]["passes"], pass)["estimate"];
}

/// `tap(x)` adds one fetch to the output. `unknown` is a number that cannot be predicted.
std::string tapping(const std::string& body, const std::string& declarations = "") {
    return R"(#version 430 compatibility
uniform sampler2D colortex0, noisetex, depthtex0; in vec2 uv; out vec4 sum; float unknown;
void tap(float x) { sum += texture(colortex0, uv + x); }
)" + declarations +
           "\nvoid main() { sum = vec4(0); unknown = texture(noisetex, uv).x; sum.x = unknown;\n" +
           body + "}\n";
}

double taps_a_pixel(const std::string& body, const std::string& declarations = "",
                    Files more = {}) {
    more["final.fsh"] = tapping(body, declarations);
    return estimate_of("final", more)["work"]["fetches"].get<double>() / estimated_pixels - 1;
}

}  // namespace

TEST_CASE("a loop counts by its turns, however it is written", "[estimate]") {
    const auto [body, turns] = GENERATE(table<std::string, int>({
        {"for (int i = 0; i < 48; i++) tap(i);", 48},
        {"for (int x = -2; x <= 2; ++x) for (int y = x; y <= 2; ++y) tap(x * 9 + y);", 15},
        {"for (float t = 1.0; t < 100.0; t *= 2.0) tap(t);", 7},
        {"int i = 5; while (i-- > 0) tap(i);", 5},
        {"int i = 0; do { tap(i); i += 3; } while (i < 10);", 4},
        {"for (int i = 0; ; ++i) { if (i == 6) break; tap(i); }", 6},
        {"for (int i = 0; i < 10; ++i) { if (i % 2 == 1) continue; tap(i); }", 5},
        {"for (uint i = 256u; i > 1u; i >>= 1) tap(i);", 8},
        {"const float taps[] = {1, 2, 3}; for (int i = 0; i < taps.length(); ++i) tap(taps[i]);",
         3},
        {"blur(3, 0.0); blur(9, 0.5);", 12},
        {"Filter f = Filter(vec2(1, 4), 2); blur(int(f.size.y) * f.rings, 0.0);", 8},
        {"int n; choose(n); blur(n, 0.0);", 7},
        {"blur(first_over(40), 0.0);", 7},
        {"blur(int(viewWidth) / 20, 0.0);", 10},
    }));
    INFO(body);
    CHECK(taps_a_pixel(body, R"(uniform float viewWidth; struct Filter { vec2 size; int rings; };
void blur(int n, float from) { for (int i = 0; i < n; ++i) tap(from + i); }
void choose(out int n) { n = 7; }
int first_over(int limit) { for (int i = 0; i < 99; ++i) if (i * i > limit) return i; return 0; })") ==
          Approx(turns));
}

TEST_CASE("a loop that cannot be known counts by the stated guess, and says so", "[estimate]") {
    const std::string unbounded = "for (int i = 0; i < int(unknown); ++i) tap(i);";
    CHECK(taps_a_pixel(unbounded) == Approx(dataflow::guessed_turns).epsilon(0.1));
    const Json guessed = estimate_of("final", {{"final.fsh", tapping(unbounded)}});
    CHECK(guessed["guessed_ms"].get<double>() > guessed["ms"].get<double>() / 2);
    CHECK(estimate_of(
              "final",
              {{"final.fsh", tapping("for (int i = 0; i < 16; ++i) tap(i);")}})["guessed_ms"] == 0);

    // More steps cost more even where a ray can end early, or their number varies.
    for (const char* loop : {"for (int i = 0; i < N; ++i) { tap(i); if (sum.a > 1.0) break; }",
                             "for (int i = 0; i < N && sum.a < 1.0; ++i) tap(i);",
                             "int n = int(mix(N / 2, N, clamp(unknown, 0.0, 1.0))); for (int i = "
                             "0; i < n; ++i) tap(i);"}) {
        INFO(loop);
        const double few = taps_a_pixel(loop, "#define N 8");
        CHECK(few == Approx(6.5).margin(1.5));
        CHECK(taps_a_pixel(loop, "#define N 48") > 3 * few);
    }
}

TEST_CASE("a branch counts by how much of a typical frame takes it", "[estimate]") {
    const auto [body, taps] = GENERATE(table<std::string, double>({
        {"if (uv.x < 0.25) tap(1);", 0.25},
        {"if (gl_FragCoord.y > 50.0) return; tap(1);", 0.5},
        {"if (uv.y > 0.25) discard; tap(1);", 0.25},
        {"if (isEyeInWater == 1) tap(1);", 0},
        {"if (isEyeInWater == 1) tap(1); else { tap(2); tap(3); }", 2},
        {"if (is_dry) tap(1);", 1},
        {"switch (int(uv.x * 4.0)) { case 0: tap(1); case 1: tap(2); break; default: break; }",
         0.75},
        {"if (texture(depthtex0, uv).x == 1.0) { tap(1); tap(2); tap(3); }", 2},
    }));
    INFO(body);
    CHECK(taps_a_pixel(body, "uniform int isEyeInWater; uniform bool is_dry;",
                       {{"shaders.properties", "uniform.bool.is_dry = rainStrength < 0.5\n"}}) ==
          Approx(taps).margin(0.08));
}

TEST_CASE("work that a driver removes costs nothing", "[estimate]") {
    CHECK(taps_a_pixel("vec4 unused = texture(colortex0, uv);") == 0);
    CHECK(taps_a_pixel("sum += texture(colortex0, uv) * STRENGTH;", "#define STRENGTH 0.0") == 0);
    CHECK(taps_a_pixel("sum += vec4(texture(colortex0, uv).x, uv, 1).yzww;") == 0);
    CHECK(taps_a_pixel("tap(1); tap(1);") == 1);
    CHECK(taps_a_pixel("for (int i = 0; i < 9; ++i) tap(1);") == 1);
}

TEST_CASE("a pass counts by the pixels that it covers and the bytes that it moves", "[estimate]") {
    const auto work_of = [](Files files, const std::string& declarations = "") {
        files["composite.fsh"] = tapping("tap(1);", "/* RENDERTARGETS: 3 */\n" + declarations);
        return estimate_of("composite", files)["work"];
    };
    CHECK(work_of({})["fragments"] == estimated_pixels);
    CHECK(work_of({{"shaders.properties", "size.buffer.colortex3 = 8 4\n"}})["fragments"] == 32);
    CHECK(work_of({{"shaders.properties", "scale.composite = 0.5\n"}})["fragments"] ==
          estimated_pixels / 4);
    CHECK(work_of({{"composite.vsh", R"(#version 330 compatibility
out vec2 uv; void main() { uv = gl_Vertex.xy; gl_Position = vec4(uv * vec2(0.5, 1) - 1.0, 0, 1); })"}})
              ["fragments"] == estimated_pixels / 8);

    const Json wide = work_of(
        {}, "/*\nconst int colortex0Format = RGBA32F;\nconst int colortex3Format = RGB16F;\n*/");
    CHECK(wide["written_bytes"] == 8 * estimated_pixels);
    CHECK(wide["fetched_bytes"] == (16 + 4) * estimated_pixels);
}

TEST_CASE("a compute pass counts by its invocations, and the shadow pass by its map",
          "[estimate]") {
    const Json stores = estimate_of("composite.csh", {{"composite.csh", R"(#version 430
layout(local_size_x = 8, local_size_y = 4) in;
const ivec3 workGroups = ivec3(10, 2, 1);
layout(rgba8) writeonly uniform image2D colorimg1;
void main() { imageStore(colorimg1, ivec2(gl_GlobalInvocationID.xy), vec4(1)); })"}});
    CHECK(stores["work"]["stores"] == 640);

    const auto shadow_pixels = [](const std::string& side) {
        return estimate_of("shadow", {{"shaders.properties", "shadow.enabled = true\n"},
                                      {"shadow.fsh", plain_fragment +
                                                         "const int shadowMapResolution = " + side +
                                                         ";\n"}})["work"]["fragments"]
            .get<double>();
    };
    CHECK(shadow_pixels("2048") == Approx(16 * shadow_pixels("512")).epsilon(0.001));
}

TEST_CASE("cost sets profiles against each other, and sees a change of sample count",
          "[estimate]") {
    const Files files = {{"shaders.properties", "profile.low = STEPS=6\nprofile.high = STEPS=48\n"},
                         {"composite.fsh", tapping("for (int i = 0; i < STEPS; ++i) tap(i);",
                                                   "#define STEPS 6 // [6 48]")},
                         {"final.fsh", tapping("for (int i = 0; i < 12; ++i) tap(i);")}};
    const Json profiles = estimated_profiles(files);
    const Json low = named(profiles, "low")["dimensions"][0];
    const Json high = named(profiles, "high")["dimensions"][0];
    CHECK(low["estimate"]["relative"] == 1);
    CHECK(high["estimate"]["relative"] > 1.5);
    CHECK(named(low["passes"], "composite")["estimate"]["share"] < 0.5);
    CHECK(named(high["passes"], "composite")["estimate"]["share"] > 0.7);
    CHECK(low["instructions"] == high["instructions"]);

    const std::string text = estimate(files).out;
    CHECK(text.find("dearest pass") < text.find("share"));
    const std::string diff = estimate(files, {"--diff", "STEPS=48"}).out;
    CHECK_FALSE(has_text(diff, "no change"));
    CHECK(has_text(diff, "composite  +"));
}

TEST_CASE("code that cannot be followed to its end still gets a report", "[estimate]") {
    CHECK(taps_a_pixel("for (float t = 0.0; t < 1.0; t *= 2.0) tap(t + unknown++);") > 1000);
    std::string nested = "uv.x";
    for (int level = 0; level < 1500; ++level) nested += " + uv.y";
    const ToolRun result = estimate({{"final.fsh", tapping("tap(" + nested + ");")}});
    CHECK(result.status == 0);
    CHECK(has_text(result.out, "shaders/final.fsh: its code is not in the estimate"));
}

}  // namespace shaderpack::testing
