#include "compiler/source/disk.h"
#include "renderer/profile/meter.h"
#include "tests/renderer/profile/profile_support.h"

namespace shaderpack::testing {
namespace {

const Files pack_of_options = {
    {"shaders.properties",
     "screen = UNSEEN GLOW TINT SHADE RAIN FAULTY SHARPEN\nprogram.composite.enabled = SHARPEN\n"},
    {"composite.fsh",
     writing("0", "texture(colortex0, gl_FragCoord.xy)",
             "uniform sampler2D colortex0;\n//#define SHARPEN\n#ifdef SHARPEN\n#endif")},
    {"gbuffers_weather.fsh", writing("0", "vec4(RAIN)", "#define RAIN 1 // [1 2]")},
    {"final.fsh", R"(#version 330 compatibility
#define UNSEEN 16 // [4 8 16 32]
#define HIDDEN 30 // [1 30]
#define GLOW
#define TINT 0.5 // [0.2 0.5 0.8]
#define SHADE 0.5 // [0.2 0.5]
//#define FAULTY
uniform sampler2D colortex1; in vec2 uv;
float mean(int count, float from) {
    float sum = 0.0;
    for (int i = 0; i < count; ++i) sum += texture(colortex1, uv + from + i).x;
    return sum / count;
}
void main() {
    gl_FragData[0] = vec4(TINT * mean(UNSEEN, 0.0), SHADE * mean(HIDDEN, 0.25), 0, 1);
#ifdef GLOW
    gl_FragData[0].b = mean(20, 0.5);
#endif
#ifdef FAULTY
    missing();
#endif
})"}};

Lines assignments_in(const Json& trials, const std::function<bool(const Json&)>& is_wanted) {
    Lines found;
    for (const Json& each : trials) {
        if (is_wanted(each))
            found.push_back(each["name"].get<std::string>() + '=' + each["to"].get<std::string>());
    }
    return found;
}

}  // namespace

TEST_CASE("options are ranked by what they save against what they show", "[profile][options]") {
    const Json report = profile_json(
        pack_of_options, {"--options=FAULTY,GLOW,HIDDEN,RAIN,SHADE,SHARPEN,TINT,UNSEEN"});
    const auto those = [&](const std::function<bool(const Json&)>& is_wanted) {
        return assignments_in(report["options"], is_wanted);
    };
    CHECK(those([](const Json& each) { return each["change"]["ms"] < 0; }) ==
          Lines{"HIDDEN=1", "UNSEEN=4", "UNSEEN=8", "GLOW=false"});
    CHECK_THAT(those([](const Json& each) { return each["change"]["ms"] > 0; }),
               Catch::Matchers::UnorderedEquals(Lines{"UNSEEN=32", "SHARPEN=true"}));
    CHECK(those([](const Json& each) { return each["picture"]["visible"] == true; }) ==
          Lines{"GLOW=false", "SHADE=0.2", "TINT=0.2", "TINT=0.8"});
    CHECK(those([](const Json& each) { return each["outcome"] == "no-effect"; }) ==
          Lines{"RAIN=2"});
    CHECK(those([](const Json& each) { return each["outcome"] == "does-not-load"; }) ==
          Lines{"FAULTY=true"});

    // A player cannot get to HIDDEN.
    CHECK(names_in(report["advice"]) == Lines{"UNSEEN", "GLOW"});
    CHECK(report["together"]["change"]["ms"].get<double>() ==
          Approx(report["advice"][0]["change"]["ms"].get<double>() +
                 report["advice"][1]["change"]["ms"].get<double>())
              .epsilon(0.05));
}

TEST_CASE("advice starts from a player's own settings", "[profile][options]") {
    const TemporaryFolder folder;
    write_file(folder / "Pack.txt", "UNSEEN=4\r\nSHARPEN=true\r\n");
    const ToolRun result =
        run_profile(pack_of_options, {"--options", "--settings", folder / "Pack.txt"});
    INFO(result.out);
    CHECK(has_text(result.out, "Turn these two down first\n  SHARPEN=false saves"));
    CHECK(has_text(result.out, "GLOW=false saves"));
    CHECK(has_text(result.out, "No menu or profile sets HIDDEN,"));
}

TEST_CASE("a difference within the noise is none", "[profile][options]") {
    CHECK(difference_of({10, 0.3}, {10.45, 0.4}).milliseconds == 0);
    CHECK(difference_of({10, 0.3}, {9.4, 0.4}).milliseconds == Approx(-0.6));
    CHECK(difference_of({10, 0.3}, {9.4, 0.4}).noise == Approx(0.5));
}

}  // namespace shaderpack::testing
