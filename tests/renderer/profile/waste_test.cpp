#include "tests/renderer/profile/profile_support.h"

namespace shaderpack::testing {
namespace {

/// As "kind name", sorted.
Lines waste_in(const Json& profile) {
    Lines found;
    for (const Json& each : profile["waste"])
        found.push_back(fmt::format(
            "{} {}{}", each["kind"].get<std::string>(), each["name"].get<std::string>(),
            each.contains("narrower") ? " " + each["narrower"].get<std::string>() : ""));
    std::ranges::sort(found);
    return found;
}

std::string reading(const std::string& targets, const std::string& value,
                    const std::string& more = "") {
    return writing(targets, value,
                   "uniform sampler2D colortex1, colortex2, colortex3; in vec2 uv;\n" + more);
}

}  // namespace

TEST_CASE("work that is the same for every pixel is found at the call that does it",
          "[profile][waste]") {
    const auto lit_by = [](const std::string& angle) {
        return profile_json({{"final.fsh", R"(#version 330 compatibility
uniform float sunAngle; uniform mat4 gbufferProjection, gbufferModelView; in vec2 uv;
vec3 sunlight(float angle) { vec3 sum = vec3(0); for (int i = 0; i < 8; ++i) sum += exp(-vec3(1, 2, 3) * sin(angle + i)); return sum; }
void main() {
    vec3 light = sunlight()" + angle + R"();
    gl_FragData[0] = vec4(light * uv.x, 1);
})"}});
    };
    const Json same = lit_by("sunAngle");
    REQUIRE(waste_in(same) == Lines{"same-for-every-pixel main"});
    CHECK(same["waste"][0]["lines"] == Json::array({{{"file", "shaders/final.fsh"},
                                                     {"line", 5},
                                                     {"ms", same["waste"][0]["ms"]},
                                                     {"variable", "light"},
                                                     {"needs_glsl", false}}}));
    CHECK(same["waste"][0]["share"].get<double>() ==
          Approx(named(same["functions"], "sunlight")["share"].get<double>()).epsilon(0.02));
    CHECK(waste_in(lit_by("sunAngle + uv.y")).empty());
    CHECK(waste_in(lit_by("0.3")).empty());
}

TEST_CASE("a custom uniform is advised only where it can read the inputs", "[profile][waste]") {
    const auto advice_for = [](const std::string& input) {
        const Json report = profile_json(
            {{"final.fsh",
              writing("0", "sin(exp(cos(vec4(1, 2, 3, 4) * " + input + "))) * gl_FragCoord",
                      "uniform float sunAngle, fogStart; uniform sampler2D colortex0;")}});
        REQUIRE(waste_in(report) == Lines{"same-for-every-pixel main"});
        return report["waste"][0]["message"].get<std::string>();
    };
    CHECK(has_text(advice_for("sunAngle"), "Make each result a custom uniform, or a `flat`"));
    for (const char* input : {"fogStart", "texture(colortex0, vec2(0.5)).r"})
        CHECK(has_text(advice_for(input), "a custom uniform cannot read its inputs"));
}

TEST_CASE("a product of two uniform matrices is found, and not once it is regrouped",
          "[profile][waste]") {
    const auto waste_of = [](const std::string& value) {
        return waste_in(profile_json(
            {{"final.fsh",
              writing("0", value, "uniform mat4 gbufferProjection, gbufferModelView;")}}));
    };
    CHECK(waste_of("gbufferProjection * gbufferModelView * gl_FragCoord") ==
          Lines{"matrix-product main"});
    CHECK(waste_of("gbufferProjection * (gbufferModelView * gl_FragCoord)").empty());
}

TEST_CASE("a pass or an output that nothing reads is found, through a chain of them",
          "[profile][waste]") {
    Files files = {
        {"composite.fsh", reading("1", "vec4(uv, 0, 1)")},
        {"composite1.fsh", reading("2", "texture(colortex1, uv)")},
        {"composite2.fsh", reading("3,4", "vec4(uv, 1, 1)")},
        {"final.fsh", reading("0", "texture(colortex3, uv) + texture(colortex2, uv) * 0.0")}};
    CHECK(waste_in(profile_json(files)) ==
          Lines{"unused-output colortex4", "unused-pass composite", "unused-pass composite1"});

    // A pass that this scene does not have can be the reader, in the next frame.
    files["gbuffers_weather.fsh"] =
        reading("0", "texture(colortex4, uv)",
                "uniform sampler2D colortex4;\nconst bool colortex4Clear = false;");
    files["final.fsh"] = reading("0", "texture(colortex3, uv) + texture(colortex2, uv)");
    const TemporaryFolder pack(with_vertex_stages(files));
    const ToolRun result = run({"profile", pack.path(), "--software", "--scene", "empty", "--size",
                                "128x64", "--frames", "1"});
    CHECK(has_text(result.out, "composite2"));
    CHECK_FALSE(has_text(result.out, "nothing reads"));
}

TEST_CASE("a program that draws on both sides of the deferred passes keeps its output",
          "[profile][waste]") {
    // It stands in for the sky, whose write `deferred` replaces, and for the weather, which comes
    // later.
    const Json profile =
        profile_json({{"gbuffers_basic.fsh", writing("0,1", "vec4(1)")},
                      {"deferred.fsh", reading("1", "vec4(uv, 0, 1)")},
                      {"final.fsh", reading("0", "texture(colortex1, uv) + texture(colortex0, uv)",
                                            "uniform sampler2D colortex0;")}},
                     {"--scene", "empty"});
    CHECK(contains(names_in(profile["passes"]), "gbuffers_basic"));
    CHECK_FALSE(contains(waste_in(profile), "unused-output colortex1"));
}

TEST_CASE("a write is unused if the next covers all of it, and not otherwise", "[profile][waste]") {
    Files files = {{"composite.fsh", reading("1", "vec4(uv, 0, 1)")},
                   {"composite1.fsh", reading("1", "vec4(uv, 1, 1)")},
                   {"final.fsh", reading("0", "texture(colortex1, uv)")}};
    CHECK(waste_in(profile_json(files)) == Lines{"unused-pass composite"});
    files["shaders.properties"] = "flip.composite1.colortex1 = false\n";
    CHECK_FALSE(contains(waste_in(profile_json(files)), "unused-pass composite"));
}

TEST_CASE("a format is called too wide only if a narrower one gives the same picture",
          "[profile][waste]") {
    const auto waste_of = [](const std::string& stored, const std::string& shown) {
        return waste_in(
            profile_json({{"composite.fsh",
                           reading("1", stored, "/*\nconst int colortex1Format = RGBA32F;\n*/")},
                          {"final.fsh", reading("0", shown)}}));
    };
    CHECK(waste_of("vec4(uv, uv - 0.5)", "texture(colortex1, uv)") ==
          Lines{"wide-format colortex1 RGBA16F"});
    // The last digits are the picture.
    CHECK(waste_of("vec4(uv, uv) + 5000.0", "fract(texture(colortex1, uv))").empty());
    CHECK(waste_of("vec4(uv, uv) + 5000.0", "fract(texture(colortex1, uv).xyxy)") ==
          Lines{"wide-format colortex1 RG32F"});
    // It shows only in the rain, so this scene cannot tell.
    CHECK(waste_in(profile_json(
                       {{"composite.fsh", reading("1", "vec4(uv, uv)",
                                                  "/*\nconst int colortex1Format = RGBA32F;\n*/")},
                        {"final.fsh", reading("0", "texture(colortex1, uv) * wetness",
                                              "uniform float wetness;")}}))
              .empty());
}

}  // namespace shaderpack::testing
