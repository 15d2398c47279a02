#include <filesystem>

#include "compiler/pack/properties.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/play/states.h"
#include "tests/preview/virtual_screen.h"
#include "tests/renderer/render_support.h"
#include "tests/support/json.h"

namespace shaderpack::testing {
namespace {

/// A pack whose `final` has `body` on line 5 of its own, between reading `color` and writing it.
Files final_with(const std::string& declarations, const std::string& body, Files more = {}) {
    more["final.fsh"] =
        "#version 330 compatibility\n#include \"/lib.glsl\"\n"
        "uniform sampler2D colortex0; in vec2 uv;\n"
        "void main() { vec3 color = texture(colortex0, uv).rgb;\n" +
        body + "\ngl_FragData[0] = vec4(color, 1.0); }\n";
    more["lib.glsl"] = declarations + "\n";
    return with_vertex_stages(std::move(more));
}

Json played(const std::string& pack, Lines flags, const std::string& cache = {}) {
    flags.insert(flags.begin(), {"check", pack, "--render", "--software", "--format", "json"});
    const ToolRun result = run(flags, cache);
    INFO(result.err);
    REQUIRE(result.status < 2);
    return Json::parse(result.out);
}

/// Each finding from a picture, as "rule line NAME=VALUE...".
Lines seen_in(const Json& report) {
    Lines lines;
    for (const Json& finding : report["diagnostics"]) {
        if (!finding["when"].contains("state")) continue;
        std::string& line =
            lines.emplace_back(finding["rule"].get<std::string>() + ' ' + finding["line"].dump());
        for (const auto& [name, value] : finding["when"].items())
            line += ' ' + name + '=' + value.get<std::string>();
    }
    return lines;
}

Lines seen(const Files& files, const Lines& flags) {
    return seen_in(played(TemporaryFolder(files).path(), flags));
}

const Lines usual_only = {"--state", "usual", "--dimension", "overworld"};

Lines usual_and(Lines more) {
    more.insert(more.end(), usual_only.begin(), usual_only.end());
    return more;
}

TEST_CASE("other processes find what one thread does", "[play][workers]") {
    // Long enough for the search for lost precision to be shared out.
    std::string padding;
    for (int line = 0; line < 3000; ++line) padding += "level = level * 1.0 + 0.0 * 1.0;";
    const TemporaryFolder pack(final_with(
        "#define EDGE 0.5 // [0.0 0.5]\nuniform ivec3 cameraPositionInt;\n"
        "float padded(float level) {" +
            padding + "return level; }",
        "color.r = padded(uv.x / EDGE);\ncolor.g = fract(float(cameraPositionInt.x) + uv.x);",
        {{"composite.fsh", writing("0", "vec4(0.5)")}, {"shaders.properties", "screen = EDGE"}}));
    const Lines flags = {"--sweep", "--dimension", "overworld", "--state",
                         "usual",   "--state",     "far-out"};
    Lines command = {SHADERPACK_PROGRAM, "check",      pack.path(),     "--render",
                     "--software",       "--no-cache", "--format=json", "-j5"};
    command.insert(command.end(), flags.begin(), flags.end());
    const TemporaryFolder logs;
    Process check(command, logs / "check");
    const int status = check.wait();
    INFO(check.out().substr(0, 2000) + check.err());
    REQUIRE(status == 0);
    const Json report = Json::parse(check.out());
    CHECK(seen_in(report) ==
          Lines{"non-finite-value 5 EDGE=0.0 state=usual", "precision-loss 6 state=far-out"});
    CHECK(report == played(pack.path(), flags));
}

TEST_CASE("one fault on neighbouring lines is one finding", "[play][causes]") {
    const Files taps = final_with(
        "", "if (uv.y < 0.5) color.r = sqrt(uv.x - 0.5);\nelse color.r = sqrt(uv.x - 0.6);");
    CHECK(seen(taps, usual_only) == Lines{"non-finite-value 5 state=usual"});
}

TEST_CASE("a window that nobody plays in may be too small for a lookup", "[play][causes]") {
    const Lines tiny = {"--state", "tiny-window", "--dimension", "overworld"};
    CHECK(
        seen(final_with("", "color += texelFetch(colortex0, ivec2(0, 37), 0).rgb;"), tiny).empty());
    CHECK(seen(final_with("uniform float viewHeight;", "color += sqrt(viewHeight - 37.0);"),
               tiny) == Lines{"non-finite-value 5 state=tiny-window"});
}

TEST_CASE("each picture case is found, also by its `reproduce`, but not its twin", "[play]") {
    const std::string name = GENERATE("far-from-origin", "nan-through-gamma", "pow-of-negative",
                                      "pass-discards-everything", "slider-zero-divides");
    const std::string folder = SHADERPACK_SOURCE_DIR "/tests/renderer/play/cases/" + name;
    const SourceFile file("expect.txt", read_file(folder + "/expect.txt"), Encoding::Utf8);
    const Properties expectations = parse_properties(file);
    const auto expected = [&](std::string_view key) {
        const Property* entry = expectations.find(key);
        return entry != nullptr ? entry->value.text() : "";
    };
    Lines flags = {"--dimension", "overworld"};
    if (has_text(expected("run"), "--sweep")) flags.emplace_back("--sweep");
    INFO(name);
    CHECK(played(folder + "/fixed", flags)["diagnostics"] == Json::array());
    flags.insert(flags.end(), {"--state", "usual", "--state", "far-out"});
    const Json broken = played(folder + "/broken", flags)["diagnostics"];
    REQUIRE(broken.size() == 1);
    const Json& finding = broken[0];
    CHECK(finding["severity"] == expected("severity"));
    CHECK(finding["file"] == expected("file"));
    CHECK((expected("line").empty() || finding["line"].dump() == expected("line")));
    CHECK(has_text(Json{finding["message"], finding.value("help", ""), finding["when"]}.dump(),
                   expected("names")));

    const std::string command = finding["reproduce"];
    Lines again = {"check", folder + "/broken", "--format", "json"};
    for (const std::string_view word : split_words(std::string_view(command).substr(
             std::min(command.find(" --set"), command.find(" --render")))))
        again.emplace_back(word);
    const Json reproduced = Json::parse(run(again).out)["diagnostics"];
    REQUIRE(reproduced.size() == 1);
    for (const char* key : {"message", "line", "when", "help"})
        CHECK(reproduced[0][key] == finding[key]);
}

TEST_CASE("each state brings about what it is named for", "[play]") {
    // No earlier state meets a condition.
    const std::pair<std::string, std::string> conditions[] = {
        {"sun-overhead", "sunPosition.xz == vec2(0.0)"},
        {"sun-on-west-horizon", "sunPosition.y == 0.0"},
        {"sun-on-east-horizon", "sunAngle == 0.0"},
        {"new-moon", "moonPhase == 4"},
        {"after-rain", "wetness > 0.9 && rainStrength == 0.0"},
        {"in-water", "isEyeInWater == 1"},
        {"in-lava", "isEyeInWater == 2"},
        {"in-powder-snow", "isEyeInWater == 3"},
        {"darkness", "darknessFactor == 1.0"},
        {"looking-down", "upPosition.xy == vec2(0.0)"},
        {"below-zero", "eyeAltitude < 0.0"},
        {"first-frame", "frameTime == 0.0"},
        {"resize", "frameCounter > 9 && gbufferProjection != gbufferPreviousProjection"},
        {"clock-wrap", "frameCounter == 0 && frameTimeCounter == 0.0"},
        {"old-world", "worldDay > 90000"},
        {"odd-window", "mod(viewWidth, 2.0) == 1.0"},
        {"tiny-window", "viewHeight < 10.0"},
    };
    std::string body;
    Lines flags = usual_only;
    Lines expected;
    for (const auto& [state, condition] : conditions) {
        body += fmt::format("color *= sqrt({} ? -1.0 - uv.x : 1.0);\n", condition);
        flags.insert(flags.end(), {"--state", state});
        expected.push_back(fmt::format("non-finite-value {} state={}", expected.size() + 5, state));
    }
    const std::string uniforms =
        "uniform vec3 sunPosition, upPosition; uniform int moonPhase, isEyeInWater, frameCounter, "
        "worldDay; uniform mat4 gbufferProjection, gbufferPreviousProjection; uniform float "
        "sunAngle, wetness, rainStrength, darknessFactor, eyeAltitude, frameTime, "
        "frameTimeCounter, "
        "viewWidth, viewHeight;";
    CHECK(seen(final_with(uniforms, body), flags) == expected);
}

TEST_CASE("every state's scene can be made, and the manual names the state", "[play]") {
    const std::string manual = read_file(SHADERPACK_SOURCE_DIR "/docs/playing.md");
    for (const GameState& state : game_states()) {
        INFO(state.name);
        CHECK_NOTHROW(stage_state(state, "overworld", nullptr));
        CHECK(has_text(manual, fmt::format("`{}`", state.name)));
    }
}

TEST_CASE("a state is played only if live code or a custom uniform in use reads it", "[play]") {
    const Files pack = final_with(
        "uniform int worldDay; uniform float gloom, screenBrightness;\n"
        "float unused() { return screenBrightness; }",
        "color *= gloom;",
        {{"shaders.properties",
          "variable.float.phase = moonPhase / 8.0\n"
          "uniform.float.gloom = 1.0 - phase\n"
          "uniform.float.unread = temperature"}});
    const Json summary =
        played(TemporaryFolder(pack).path(), {"--dimension", "overworld"})["summary"]["render"];
    CHECK(contains(summary["states"], "new-moon"));
    for (const char* skipped : {"old-world", "bright", "snow", "far-out"})
        CHECK(contains(summary["states_skipped"], skipped));
}

TEST_CASE("a fault that only a small window has is not laid to other states", "[play]") {
    CHECK(seen(final_with("uniform float viewWidth;", "color *= sqrt(viewWidth - 300.0);"),
               usual_only)
              .empty());
}

TEST_CASE("bounds that only rounding has crossed are no fault", "[play]") {
    const auto with_factor = [](const std::string& factor) {
        return seen(final_with("", "color = clamp(color, uv.x * " + factor + ", uv.x);"),
                    usual_only);
    };
    CHECK(with_factor("1.000001").empty());
    CHECK(with_factor("1.1") == Lines{"undefined-operation 5 state=usual"});
}

TEST_CASE("a resize empties colour buffers, while the frame counter goes on", "[play]") {
    const Files pack = final_with(
        "uniform sampler2D colortex2;\nconst bool colortex2Clear = false;",
        "color *= texture(colortex2, uv).r;",
        {{"composite.fsh",
          writing("2", "frameCounter == 1 ? vec4(1.0) : texelFetch(colortex2, ivec2(0), 0)",
                  "uniform sampler2D colortex2; uniform int frameCounter;")}});
    const Json report = played(TemporaryFolder(pack).path(), usual_and({"--state", "resize"}));
    REQUIRE(report["diagnostics"].size() == 1);
    CHECK(report["diagnostics"][0]["rule"] == "black-frame");
    CHECK(report["diagnostics"][0]["when"]["state"] == "resize");
}

TEST_CASE("black is laid to the first pass that has it, unless it lifts", "[play]") {
    const auto with_gain = [](const std::string& gain) {
        const std::string inputs =
            "uniform sampler2D colortex0; uniform float frameTimeCounter; in vec2 uv;";
        return played(
            TemporaryFolder(
                final_with(
                    "", "",
                    {{"composite.fsh", writing("0", "texture(colortex0, uv)", inputs)},
                     {"composite1.fsh", writing("0", "texture(colortex0, uv) * " + gain, inputs)},
                     {"composite2.fsh", writing("0", "texture(colortex0, uv)", inputs)}}))
                .path(),
            usual_only)["diagnostics"];
    };
    const Json black = with_gain("0.0");
    REQUIRE(black.size() == 1);
    CHECK(black[0]["rule"] == "black-frame");
    CHECK(black[0]["file"] == "shaders/composite1.fsh");
    CHECK(with_gain("step(0.5, frameTimeCounter)").empty());
}

TEST_CASE("a discard whose pixels nobody sees is not stale", "[play]") {
    const Files pack = final_with(
        "uniform sampler2D colortex1;", "if (uv.x > 0.6) color *= texture(colortex1, uv).rgb;",
        {{"composite.fsh", writing("1", "vec4(0.5)")},
         {"composite1.fsh",
          glsl("uniform sampler2D colortex1; in vec2 uv;\n/* RENDERTARGETS: 1 */",
               "if (uv.x < 0.5) discard; gl_FragData[0] = texture(colortex1, uv);")}});
    CHECK(seen(pack, usual_only).empty());
}

TEST_CASE("flicker is mapped, and grain and slow change are not flicker", "[play]") {
    const std::string clocks = "uniform int frameCounter; uniform float frameTimeCounter;";
    const TemporaryFolder pack(
        final_with(clocks, "if (uv.x < 0.5 && frameCounter % 3 == 0) color *= 0.5;"));
    const Json report = played(pack.path(), usual_and({"--html", pack / "page"}));
    REQUIRE(seen_in(report) == Lines{"flicker 5 state=usual"});
    const std::filesystem::path file = report["diagnostics"][0]["picture"].get<std::string>();
    const Image picture = decode_png(read_file(file), "picture");
    CHECK(picture.at(picture.width / 4, 20) == Rgba(255, 0, 255, 255));
    CHECK(picture.at(picture.width * 3 / 4, 20) != Rgba(255, 0, 255, 255));
    CHECK(has_text(read_file(pack / "page/index.html"), "src=\"" + file.filename().string()));
    CHECK(has_text(read_file(pack / "page/index.html"), "uv.x &#60; 0.5"));

    for (const char* calm :
         {"color += 0.06 * fract(sin(dot(uv, vec2(12.9, 78.2)) + float(frameCounter)) * 437.5);",
          "color *= 0.7 + 0.3 * sin(frameTimeCounter * 4.0);"})
        CHECK(seen(final_with(clocks, calm), usual_only).empty());
}

TEST_CASE("a profile's fault comes with the fewest of its settings", "[play]") {
    const Files pack = final_with(
        "//#define A\n//#define B\n//#define C\n//#define D\n#ifdef A\n#endif\n#ifdef B\n#endif\n"
        "#ifdef C\n#endif\n#ifdef D\n#endif\n#if defined B && defined D\n#define SIGN -1.0\n#else\n"
        "#define SIGN 1.0\n#endif",
        "color = sqrt(color * SIGN);", {{"shaders.properties", "profile.all = A B C D"}});
    CHECK(seen(pack, usual_only) ==
          Lines{"non-finite-value 5 profile=all B=true D=true state=usual"});
}

TEST_CASE("a sweep reaches a slider behind a switch, in the state that it bears on", "[play]") {
    const TemporaryFolder pack(final_with(
        "//#define HAZE\n#define DEPTH 4.0 // [0.0 4.0 8.0]\nuniform float nightVision;\n"
        "#ifdef HAZE\nfloat haze() { return nightVision > 0.0 ? log(DEPTH) : 1.0; }\n#else\n"
        "float haze() { return 1.0; }\n#endif",
        "color *= haze();"));
    const Lines expected = {"non-finite-value 5 DEPTH=0.0 HAZE=true state=night-vision"};
    CHECK(seen_in(played(pack.path(), {"--sweep", "--dimension", "overworld"})) == expected);

    Lines from_shards;
    for (const char* shard : {"1/2", "2/2"}) {
        for (const std::string& line : seen_in(played(
                 pack.path(), {"--sweep", "--shard", shard, "--state", "night-vision", "-j", "1"})))
            from_shards.push_back(line);
    }
    CHECK(from_shards == expected);
}

TEST_CASE("switches that are dear to compile are drawn together, and hide nothing", "[play]") {
    std::string library =
        "//#define DIM\n//#define PLAIN\n//#define HAZE\n//#define GLOW\n"
        "float bulk(float x) {\n";
    for (int line = 0; line < 1000; ++line) library += "x = (x);\n";
    library +=
        "#ifdef DIM\nx *= 0.5;\n#endif\n#ifdef GLOW\nx += log(-x);\n#endif\n"
        "#ifdef PLAIN\nx += 0.1;\n#elif defined HAZE\nx += sqrt(-x);\n#endif\n"
        "#ifdef HAZE\n#endif\nreturn x; }";
    const TemporaryFolder pack(final_with(library, "color *= bulk(uv.x);"));
    const Json report = played(pack.path(), usual_and({"--sweep"}));
    CHECK(seen_in(report) == Lines{"non-finite-value 1010 GLOW=true state=usual",
                                   "non-finite-value 1015 HAZE=true state=usual"});
    CHECK(report["summary"]["render"]["settings"] == 5);
    CHECK(report["summary"]["render"]["plays"] == 3);
}

TEST_CASE("the ends of many sliders are drawn together, and each zero alone", "[play]") {
    std::string library = "#define GAIN 1.0 // [0.0 1.0 1.5]\n#define TOP 0.5 // [0.25 0.5 1.5]\n";
    std::string code = "if (GAIN > 0.0)\ncolor.r = sqrt(1.0 - TOP);\ncolor.g = log(GAIN) + 0.5;\n";
    for (int slider = 0; slider < 8; ++slider) {
        library += fmt::format("#define S{} 1.0 // [0.5 1.0 1.25]\n", slider);
        code += fmt::format("color.b *= S{};\n", slider);
    }
    const TemporaryFolder pack(final_with(library, code));
    const Json report = played(pack.path(), usual_and({"--sweep"}));
    CHECK(seen_in(report) == Lines{"non-finite-value 6 TOP=1.5 state=usual",
                                   "non-finite-value 7 GAIN=0.0 state=usual"});
    CHECK(report["summary"]["render"]["settings"] == 21);
    CHECK(report["summary"]["render"]["plays"] == 4);
}

TEST_CASE("levels, comments, baselines and the cache apply to what is drawn", "[play]") {
    const std::string fault = "color = sqrt(color - 2.0);";
    CHECK(played(TemporaryFolder(final_with("", fault + " // shaderpack-ignore non-finite-value"))
                     .path(),
                 usual_only)["summary"]["suppressed"] == 1);
    const TemporaryFolder pack(
        final_with("", fault, {{"/shaderpack.toml", "[rules]\nnon-finite-value = 'error'"}}));
    const TemporaryFolder cache;
    const Json cold = played(pack.path(), usual_only, cache.path());
    CHECK(cold["summary"]["errors"] == 1);
    std::filesystem::remove(cold["diagnostics"][0]["picture"].get<std::string>());
    CHECK(played(pack.path(), usual_only, cache.path()) == cold);
    CHECK(std::filesystem::exists(cold["diagnostics"][0]["picture"].get<std::string>()));
    CHECK(run({"check", pack.path()}, cache.path()).status == 0);

    played(pack.path(), usual_and({"--write-baseline"}));
    CHECK(played(pack.path(),
                 {"--state", "night", "--dimension", "overworld"})["summary"]["baselined"] == 1);
    CHECK_FALSE(has_text(run({"check", pack.path()}).out, "stale"));
    write_file(pack / "shaders/final.fsh", final_with("", "").at("final.fsh"));
    CHECK(played(pack.path(), usual_only)["summary"]["baseline"]["stale"].size() == 1);
}

TEST_CASE("what cannot be drawn is said, and bad flags are refused", "[play]") {
    CHECK(seen(final_with("", "color = missing;"), usual_only) == Lines{"not-drawn 5 state=usual"});
    const TemporaryFolder pack(final_with("", ""));
    const auto refusal = [&](Lines flags) {
        flags.insert(flags.begin(), {"check", pack.path(), "--software"});
        const ToolRun result = run(flags);
        CHECK(result.status == 2);
        return result.err;
    };
    CHECK(has_text(refusal({"--render", "--state", "far-ot"}), "`far-out`"));
    CHECK(has_text(refusal({"--state", "usual"}), "--render"));
    CHECK(has_text(refusal({"--render", "--target", "optifine"}), "Iris"));
    CHECK(has_text(refusal({"--render", "--state", "rain", "--dimension", "nether"}), "rain"));
    CHECK(has_text(refusal({"--html", pack / "shaders"}), "shaders"));
}

}  // namespace
}  // namespace shaderpack::testing
