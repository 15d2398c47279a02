#include "compiler/source/disk.h"
#include "tests/renderer/profile/profile_support.h"

namespace shaderpack::testing {
namespace {

/// How often `blur` runs depends on what `composite` drew, which no estimate can know.
const Files blurring_pack = {
    {"composite.fsh", writing("0", "vec4(uv.x < 0.25 ? 40.5 / 255.0 : 0.0)", "in vec2 uv;")},
    {"lib/blur.glsl", R"(uniform sampler2D colortex0; in vec2 uv;
#define TAP(x) texture(colortex0, uv + x)
vec4 blur(int turns, float from) {
    vec4 sum = vec4(0);
    for (int i = 0; i < turns; ++i)
        sum += TAP(from + i);
    return sum;
}
vec4 glow(void) { return blur(2, 0.5); }
)"},
    {"final.fsh", R"(#version 330 compatibility
#include "lib/blur.glsl"
vec4 early = glow();
void main() {
    gl_FragData[0] = early + blur(int(texture(colortex0, uv).x * 255.0) / 8 * 8, 0.0);
    if (uv.y < 0.5) discard;
    gl_FragData[0] += TAP(0.25); // <b>&
}
)"}};

}  // namespace

TEST_CASE("profile counts what ran, by function with its callers and by line", "[profile]") {
    const Json profile = profile_json(blurring_pack);
    CHECK(names_in(profile["passes"]) == Lines{"final", "composite"});
    CHECK(profile["times"] == "counted");

    // A quarter of the pixels take 40 turns, and all take 2 more.
    const Json blur = named(profile["functions"], "blur");
    CHECK(blur["file"] == "shaders/lib/blur.glsl");
    CHECK(blur["line"] == 3);
    CHECK(blur["work"]["fetches"] == 12 * profiled_pixels);
    CHECK(names_in(blur["callers"]) == Lines{"main (fragment)", "glow"});
    CHECK(blur["callers"][0]["line"] == 5);
    CHECK(named(profile["functions"], "glow")["work"]["fetches"] == 2 * profiled_pixels);

    // A macro is charged where it is used.
    CHECK(profile["lines"][0] == line_in(profile, "lib/blur.glsl", 6));
    CHECK(profile["lines"][0]["runs"] == 12 * profiled_pixels);
    CHECK(line_in(profile, "lib/blur.glsl", 2).is_null());
    CHECK(line_in(profile, "final.fsh", 7)["runs"] == profiled_pixels / 2);

    double parts = 0;
    for (const Json& each : profile["passes"][0]["calls"]) parts += each["ms"].get<double>();
    CHECK(parts == Approx(profile["passes"][0]["ms"].get<double>()));
}

TEST_CASE("a function's inputs are the code that only it needs", "[profile]") {
    const Json functions = profile_json(
        {{"final.fsh",
          glsl(R"(uniform sampler2D colortex0; in vec2 uv;
vec4 only_for_it() { return texture(colortex0, uv * 2.0); }
vec4 also_shown() { return texture(colortex0, uv * 3.0); }
vec4 handed_on() { return texture(colortex0, uv * 4.0); }
void shade(inout vec4 color, vec4 a, vec4 b) { color *= a * b; })",
               "vec4 color = handed_on(), shown = also_shown(); shade(color, only_for_it(), "
               "shown); gl_FragData[0] = max(color, shown);")}})["functions"];
    const Json shade = named(functions, "shade");
    CHECK(shade["with_inputs_ms"].get<double>() ==
          Approx(shade["ms"].get<double>() + named(functions, "only_for_it")["ms"].get<double>()));
}

TEST_CASE("a pixel pays for the branch that its neighbour takes", "[profile]") {
    const Json profile = profile_json(
        {{"final.fsh", glsl("uniform sampler2D colortex0;", R"(gl_FragData[0] = vec4(0);
if (int(gl_FragCoord.x) % 8 == 0)
    gl_FragData[0] = texture(colortex0, gl_FragCoord.xy);)")}});
    CHECK(line_in(profile, "final.fsh", 5)["runs"] == profiled_pixels / 8);
    CHECK(profile["passes"][0]["work"]["fetches"] == profiled_pixels);
}

TEST_CASE("profile counts compute passes and geometry", "[profile]") {
    const Json profile = profile_json({{"composite.csh", R"(#version 430
layout(local_size_x = 16, local_size_y = 4) in;
const ivec3 workGroups = ivec3(2, 3, 1);
layout(rgba8) writeonly uniform image2D colorimg0;
void main() { for (uint i = 0u; i <= gl_WorkGroupID.x; ++i)
    imageStore(colorimg0, ivec2(gl_GlobalInvocationID.xy) + int(i), vec4(1)); })"},
                                       {"gbuffers_skybasic.vsh", R"(#version 330 compatibility
vec4 wave(vec4 at) { return at + sin(at) * 0.001; }
void main() { gl_Position = wave(ftransform()); })"},
                                       {"gbuffers_skybasic.fsh", plain_fragment}},
                                      {"--scene", "empty"});
    CHECK(named(profile["passes"], "composite")["work"]["stores"] == 3 * 64 * (1 + 2));
    const Json sky = named(profile["passes"], "gbuffers_skybasic")["work"];
    CHECK(sky["fragments"] >= profiled_pixels / 2);
    CHECK(named(profile["functions"], "wave")["work"]["slow"] == 4 * sky["vertices"].get<int>());
}

TEST_CASE("the page of a profile stands alone, and the pack's text stays text", "[profile]") {
    const TemporaryFolder folder;
    for (int times = 0; times < 2; ++times)
        REQUIRE(run_profile(blurring_pack, {"-o", folder / "page.html"}).status == 0);
    const std::string page = read_file(folder / "page.html");
    CHECK(has_text(page, "// &#60;b&#62;&#38;"));
    CHECK_FALSE(has_text(page, "<script"));
    CHECK(find_whole_word(page, "src").size() == 2);
    CHECK(find_whole_word(page, "base64").size() == 2);
    // Each box of the flame graph leads to a line of the source.
    const std::vector<std::string_view> links = find_whole_word(page, "href");
    CHECK(links.size() >= 4);
    for (const std::string_view link : links) {
        const std::size_t start = link.data() - page.data() + std::size("href=\"");
        CHECK(has_text(page, "id=\"" + page.substr(start, page.find('"', start) + 1 - start)));
    }

    write_file(folder / "notes.html", "mine");
    CHECK(run_profile(blurring_pack, {"-o", folder / "notes.html"}).status == 2);
    CHECK(read_file(folder / "notes.html") == "mine");
}

TEST_CASE("profile compares two settings or two versions", "[profile]") {
    const auto pack_with = [](const std::string& last) {
        return Files{{"final.fsh", glsl(R"(#define STEPS 4 // [4 32]
#define TINT 0.5 // [0.5 0.7]
uniform sampler2D colortex0; in vec2 uv;
vec4 march() { vec4 sum = vec4(0); for (int i = 0; i < STEPS; ++i) sum += texture(colortex0, uv + i); return sum; })",
                                        "gl_FragData[0] = march() / STEPS * TINT;" + last)}};
    };
    const Json dearer = profile_json(pack_with(""), {"--diff", "STEPS=32"});
    CHECK(dearer["frame"]["change"]["ms"] >
          10 * dearer["frame"]["change"]["noise_ms"].get<double>());
    CHECK(names_in(dearer["passes"]) == Lines{"final"});
    CHECK(names_in(dearer["functions"]) == Lines{"march"});
    CHECK(dearer["picture"]["visible"] == false);

    const std::string tinted =
        run_profile(pack_with(""), {"--diff", "TINT=0.7", "--format", "markdown"}).out;
    CHECK(has_text(tinted, "The change: none"));
    CHECK(has_text(tinted, "The picture: changes"));

    Files later =
        pack_with("for (int i = 0; i < 9; ++i) gl_FragData[0] += texture(colortex0, uv * i);");
    later["shaders.properties"] = "skipAllRendering = true\n";
    const TemporaryFolder version(with_vertex_stages(later));
    CHECK(names_in(profile_json(pack_with(""), {"--diff", version.path()})["functions"]) ==
          Lines{"main"});
}

TEST_CASE("profile says why it cannot run", "[profile]") {
    const Files broken = {{"final.fsh", writing("0", "vec4(missing)")}};
    const ToolRun refused = run_profile(broken);
    CHECK(refused.status == 1);
    CHECK(has_text(refused.out, "shaders/final.fsh:"));

    const auto [arguments, words] = GENERATE(table<Lines, std::string>({
        {{"--options=STEP"}, "did you mean `STEPS`?"},
        {{"--options", "--diff", "STEPS=8"}, "cannot be used together"},
        {{"--diff", "nothing"}, "is not a profile"},
        {{"--time", "day", "--time", "night"}, "takes one scene"},
        {{"--rows", "0"}, "--rows takes"},
    }));
    const ToolRun result = run_profile(
        {{"final.fsh", writing("0", "vec4(STEPS)", "#define STEPS 4 // [4 8]")}}, arguments);
    CHECK(result.status == 2);
    CHECK(has_text(result.err, words));
}

}  // namespace shaderpack::testing
