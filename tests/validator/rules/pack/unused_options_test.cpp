#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

Lines with_gain(const std::string& code, const std::string& value, Files files = {}) {
    files["final.fsh"] = writing("#define GAIN 1 // [0 1 2]\n" + code + '\n', value);
    return findings_in(files);
}

TEST_CASE("an option is unused if only unused text names it", "[options]") {
    const Lines unused{"unused-option final.fsh:2"};
    CHECK(with_gain("// GAIN", "1.0") == unused);
    CHECK(with_gain("#if GAIN == 1\n#endif", "1.0") == unused);
    for (const char* code : {"#define gain() GAIN", "float gain() { return float(GAIN); }",
                             "const float scaled = GAIN; float gain() { return scaled; }"}) {
        INFO(code);
        CHECK(with_gain(code, "1.0") == unused);
        CHECK(with_gain(code, "gain()").empty());
    }
    CHECK(with_gain("", "1.0", {{"lib/forgotten.glsl", "float gain = GAIN;"}}) == unused);
}

TEST_CASE("the loader, a mod or another option's value can be what reads an option", "[options]") {
    CHECK(with_gain("const float sunPathRotation = GAIN;", "1.0").empty());
    CHECK(with_gain("#define JOIN(a, b) a##b\nfloat gain_1() { return float(GAIN); }",
                    "JOIN(gain_, 1)()")
              .empty());
    CHECK(
        with_gain(
            "#define CURVE a // [a b]\nfloat a() { return 1.0; } float b() { return float(GAIN); }",
            "CURVE()")
            .empty());
    CHECK(with_gain("", "1.0", {{"shaders.properties", "#if GAIN == 0\nclouds = off\n#endif"}})
              .empty());
    CHECK(with_gain("", "1.0", {{"block.properties", "#if GAIN == 0\nblock.1 = stone\n#endif"}})
              .empty());
    CHECK(with_gain("", "1.0", {{"voxy_opaque.glsl", "float gain = GAIN;"}}).empty());
    CHECK(with_gain("", "1.0",
                    {{"shaders.properties", "screen = <empty> \\\n GAIN\nsliders = GAIN"}}) ==
          Lines{"unused-option final.fsh:2"});
}

TEST_CASE("labels and hidden options need no reader", "[options]") {
    CHECK(
        findings_in(
            {{"final.fsh",
              writing(
                  "#define ABOUT 0 // [0 1]\n#define TITLE 0 // [0]\n#define PACKINFO 0 // [0 1]\n",
                  "1.0")}})
            .empty());
    CHECK(with_gain("", "1.0", {{"shaders.properties", "screen = <empty>"}}).empty());
    const auto labelled = [](const std::string& second) {
        return with_gain(
            "", "1.0",
            {{"lang/en_us.lang", "option.GAIN=By\nvalue.GAIN.0=§aMe\nvalue.GAIN.1=" + second}});
    };
    CHECK(labelled("§bMe").empty());
    CHECK(labelled("§bYou") == Lines{"unused-option final.fsh:2"});
}

TEST_CASE("a sweep notes options that are dead at the defaults, by cause", "[options]") {
    const TemporaryFolder pack(with_vertex_stages({{"final.fsh", stage_330(R"(#define AUTO
//#define GLOW
#define GAIN 1 // [1 2]
#define GLOW_SIZE 1 // [1 2]
#define GLOW_TINT 1 // [1 2]
#define LIVE 1 // [1 2]
void main() {
    gl_FragData[0] = vec4(LIVE);
#ifndef AUTO
    gl_FragData[0] *= GAIN;
#endif
#ifdef GLOW
    gl_FragData[0] += GLOW_SIZE * GLOW_TINT;
#endif
})")}}));
    const std::string out = run({"check", pack.path(), "--sweep"}).out;
    CHECK(has_text(out, "`GAIN` does nothing while `AUTO` is on"));
    CHECK(has_text(out, ": `GLOW_SIZE` and `GLOW_TINT` do nothing at the default settings"));
    CHECK_FALSE(has_text(run({"check", pack.path()}).out, "dormant-option"));
}

}  // namespace
}  // namespace shaderpack::testing
