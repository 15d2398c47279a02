#include "renderer/debug/sanitizer.h"

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/studio.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

/// A `final` whose `body` starts on line 5, with `x` running from -1 to 1 across the screen.
Files final_with(const std::string& body, const std::string& declarations = "") {
    return {{"final.fsh",
             "#version 430 compatibility\nuniform sampler2D colortex0;" + declarations +
                 "\nin vec2 uv; uniform float viewWidth; out vec4 color;\n"
                 "void main() { float x = uv.x * 2.0 - 1.0; float zero = viewWidth - 16.0; int i = "
                 "int(gl_FragCoord.x);\n" +
                 body + "\n}"}};
}

/// "rule line: message" for each.
Lines faults_in(const Files& files, const std::string& scene = "") {
    Lines lines;
    for (const Diagnostic& each : render_files(files, scene).diagnostics)
        lines.push_back(
            fmt::format("{} {}: {}", rule_name(each.rule), each.place.line, each.message.text()));
    return lines;
}

/// Draws frames of one pack under whichever checks are asked for.
struct Watched {
    explicit Watched(const Files& files, bool is_in_place = false)
        : pack(std::make_shared<OpenPack>(files_in_memory(with_vertex_stages(files)),
                                          Environment())) {
        session.draw_with_checks(is_in_place);
    }

    std::vector<ValueFault> draw(Checks checks, const std::string& scene = "",
                                 const Lines& assignments = {}) {
        const Scene changed = scene_from(scene);
        session.load(pack, configure(pack->pack, {.assignments = assignments}), "");
        session.set_scene(changed);
        session.restart({16, 16});
        sanitizer.look_for(checks);
        session.draw_frame(changed.camera_at(0, 1), 0.05F, {&sanitizer});
        return sanitizer.take_faults();
    }

    GlContext context{true};
    RenderSession session{context};
    Sanitizer sanitizer{session};
    std::shared_ptr<OpenPack> pack;
};

}  // namespace

TEST_CASE("each operation that leaves its domain is named, on a screen of any format",
          "[sanitizer]") {
    struct Case {
        std::string faulty, mended, expected;
    };
    const Case cases[] = {
        {"pow(vec3(0.5, x, 0.5), vec3(0.8)).y", "pow(abs(x), 0.8)",
         "non-finite-value 5: `pow` is given a negative base"},
        {"pow(pow(x, 2.0), 0.5)", "pow(x * x, 0.5)",
         "non-finite-value 5: `pow` is given a negative base"},
        {"pow(zero, zero)", "pow(zero, 1.0)",
         "non-finite-value 5: `pow` is given a base of zero and an exponent that is not positive"},
        {"fract(sin(exp(sqrt(x))))", "sqrt(max(x, 0.0))",
         "non-finite-value 5: `sqrt` is given a negative number"},
        {"log2(zero)", "log2(zero + 1.0)", "non-finite-value 5: `log2` is given zero"},
        {"acos(x * 2.0)", "acos(x)",
         "non-finite-value 5: `acos` is given a number that is not between -1 and 1"},
        {"normalize(vec2(zero)).x", "normalize(vec2(zero, 1)).x",
         "non-finite-value 5: `normalize` is given a vector of zero length"},
        {"x / zero", "x / (zero + 1)", "non-finite-value 5: this divides by zero"},
        {"mod(x, zero)", "mod(x, 2.0)", "non-finite-value 5: `mod` is given a divisor of zero"},
        {"exp(x * 200.0)", "exp(x)", "non-finite-value 5: `exp` overflows"},
        {"float(uint(sqrt(x) * 9.0))", "float(uint(abs(x) * 9.0))",
         "non-finite-value 5: `sqrt` is given a negative number"},
        {"texture(colortex0, vec2(0.5, sqrt(x))).g", "texture(colortex0, vec2(0.5, abs(x))).g",
         "non-finite-value 5: `sqrt` is given a negative number"},
        {"atan(zero, zero)", "atan(zero, 1.0)", "undefined-operation 5: `atan` is given two zeros"},
        {"clamp(uv.y, x, 0.0)", "clamp(uv.y, x, 1.0)",
         "undefined-operation 5: `clamp` is given a lower bound above its upper one"},
        {"smoothstep(0.0, zero, x)", "smoothstep(1.0, zero, x)",
         "undefined-operation 5: `smoothstep` is given equal edges"},
        {"float(7 / i)", "float(7 / (i + 1))",
         "undefined-operation 5: this divides an integer by zero"},
        {"float((i - 8) % 3)", "float(i % 3)",
         "undefined-operation 5: `%` is given a negative number"},
        {"table[i]", "table[i & 1]", "out-of-range 5: an index into `table` is out of range"},
        {"uv[i]", "uv[i & 1]", "out-of-range 5: an index into `uv` is out of range"},
        {"texelFetch(colortex0, ivec2(2 * i, 0), 0).g", "texelFetch(colortex0, ivec2(i, 0), 0).g",
         "out-of-range 5: `texelFetch` reads outside `colortex0`"},
    };
    for (const auto& [faulty, mended, expected] : cases) {
        CAPTURE(faulty);
        const auto showing = [](const std::string& value) {
            return final_with("color = vec4(" + value + ");",
                              "const float table[3] = float[](0.0, 0.7, 0.0);");
        };
        CHECK(faults_in(showing(faulty)) == Lines{expected});
        CHECK(faults_in(showing(mended)).empty());
    }
}

TEST_CASE("a fault that reaches no output is not reported", "[sanitizer]") {
    const std::string body = GENERATE(
        "color = vec4(max(sqrt(x), 0.0) + max(pow(x, 0.8), 0.0) + clamp(x / zero * zero, 0.0, "
        "1.0));",
        "float root = sqrt(x); color = vec4(x > 0.0 ? root : 0.0);",
        "color = vec4(exp(-1.0 / zero) + 1.0 / (1.0 + 1.0 / zero));",
        "color = vec4(sqrt(x)); if (x < 0.0) discard;", "color = vec4(0.0, 0.0, 0.0, sqrt(x));",
        "color = texelFetch(colortex0, ivec2(2 * i, 0), 0) * (i < 8 ? 1.0 : 0.0) + uv[i] * zero;",
        "float late; if (x > 0.0) late = 1.0; color = vec4(x > 0.0 ? late : 0.0);");
    CAPTURE(body);
    CHECK(faults_in(final_with(body)).empty());
}

TEST_CASE("the line blamed is the one whose NaN arrives, with its operands, pixel and caller",
          "[sanitizer]") {
    const Rendering rendering =
        render_files(final_with("float dropped = max(log(x), 0.0) + max(root(x), 0.0);\ncolor = "
                                "vec4(dropped + root(0.75 - uv.y));",
                                "float root(float of) { return sqrt(of); }"));
    REQUIRE(rendering.diagnostics.size() == 1);
    const Diagnostic& fault = rendering.diagnostics.front();
    CHECK(fault.place.line == 2);
    CHECK(fault.help.starts_with(
        "sqrt(-0.21875) in final at pixel 0,0 on frame 1; it reaches 64 pixels of screen"));
    REQUIRE(fault.related.size() == 1);
    CHECK(fault.related.front().place.line == 6);
}

TEST_CASE("faults are found in constants, compound assignments and variables left unset",
          "[sanitizer]") {
    CHECK(faults_in(final_with("color = vec4(twice);",
                               "const float gain = 1.0 / 0.0, twice = 2.0 * gain; const int n = 4 "
                               "/ 2; float list[n];")) ==
          Lines{"non-finite-value 2: this divides by zero"});
    CHECK(faults_in(final_with("color = vec4(1.0);\ncolor.rg /= zero;")) ==
          Lines{"non-finite-value 6: this divides by zero"});
    CHECK(faults_in(final_with(
              "float a, late, b; a = b = 1.0;\nif (x > 0.0) late = a;\ncolor = vec4(late * b);")) ==
          Lines{"uninitialised-read 5: `late` is used before it is given a value"});
    CHECK(faults_in(
              final_with("color = vec4(1.0); keep(color, x);",
                         "void keep(out vec4 kept, float x) { if (x > 0.0) kept = vec4(0.0); }")) ==
          Lines{"uninitialised-read 2: `kept` is used before it is given a value"});
    CHECK(faults_in(final_with("float huge = 1e30 * viewWidth;\ncolor = vec4(huge * huge);")) ==
          Lines{"non-finite-value 6: this output is NaN, infinite or too large for its buffer"});
}

TEST_CASE("a custom uniform that is not finite is named", "[sanitizer]") {
    Files files = final_with("color = vec4(dryness);", "uniform float dryness;");
    files["shaders.properties"] = "uniform.float.dryness = 1.0 / rainStrength";
    CHECK(
        faults_in(files) ==
        Lines{
            "non-finite-value 5: the uniform `dryness` is NaN or infinite, and so is this output"});
}

TEST_CASE("a filter that reads past the edge is reported once, and only if that shows",
          "[sanitizer]") {
    const std::string taps =
        "vec4 tap(int x) { return texelFetch(colortex0, ivec2(gl_FragCoord.xy) + ivec2(x, 0), 0); "
        "}";
    CHECK(faults_in(final_with("color = max(tap(0), max(tap(-6), tap(6)));", taps)).empty());
    CHECK(faults_in(final_with("color = (tap(0) + tap(-6) + tap(6)) / 3.0;", taps)) ==
          Lines{"out-of-range 2: `texelFetch` reads outside `colortex0`"});
    // That touches only the outermost pixels.
    CHECK(faults_in(final_with("color = (tap(0) + tap(-1) + tap(1)) / 3.0;", taps)).empty());
}

TEST_CASE("bits that are packed into a 32-bit float are no NaN", "[sanitizer]") {
    const auto faults_with = [](const std::string& format) {
        return faults_in({{"composite.fsh",
                           writing("1", "vec4(uintBitsToFloat(0xFFFF0000u + uint(gl_FragCoord.x)))",
                                   "/*\nconst int colortex1Format = " + format + ";\n*/")}});
    };
    CHECK(faults_with("RGBA32F").empty());
    CHECK(faults_with("RGBA16F").size() == 1);
}

TEST_CASE("a member of a struct that was never set is named, if it is used", "[sanitizer]") {
    const std::string surface =
        "struct Surface { vec3 tint; float f0, gloss; int id; mat2 turn; bool wet; };";
    const std::string made = "Surface s; s.tint = vec3(x); s.gloss = 0.5;\n";
    CHECK(faults_in(final_with(made + "color = vec4(s.tint, 1) * s.f0;", surface)) ==
          Lines{"uninitialised-read 5: `s.f0` is used before it is given a value"});
    CHECK(faults_in(final_with(made + "color = vec4(s.tint, 1) * s.gloss;", surface)).empty());
}

TEST_CASE("a depth that only some pixels are given is found by running", "[sanitizer]") {
    const auto depth_faults = [](const std::string& ending) {
        return faults_in(
            final_with("color = vec4(1);\nif (x > 0.0) gl_FragDepth = 0.5;\n" + ending));
    };
    CHECK(depth_faults("if (x < -0.9) discard;") ==
          Lines{"unwritten-output 6: `main` can leave `gl_FragDepth` unwritten"});
    CHECK(depth_faults("if (x <= 0.0) discard;").empty());
}

TEST_CASE("an overflow is blamed on a divisor that is nearly zero", "[sanitizer]") {
    const auto faults_with = [](const std::string& sun) {
        return faults_in(
            final_with("float texel = 1.0 / (1e-4 + zero) * 1e-4;\nfloat glint = 1.0 / (x > 0.0 ? "
                       "1e-20 : 1.0);\ncolor = vec4(glint * " +
                       sun + ") + texel;"));
    };
    CHECK(faults_with("1e30") ==
          Lines{"non-finite-value 6: this division gives too large a value"});
    CHECK(faults_with("1e-10").empty());
}

TEST_CASE("a fault in an earlier stage counts once it reaches a pixel", "[sanitizer]") {
    const auto with_fragment = [](const std::string& value) {
        return Files{
            {"final.vsh", glsl("out float root;",
                               "gl_Position = ftransform(); root = sqrt(gl_Vertex.x - 0.5);")},
            {"final.fsh", writing("0", value, "in float root;")}};
    };
    const Rendering rendering = render_files(with_fragment("vec4(root)"));
    REQUIRE(rules_of(rendering) == Lines{"non-finite-value"});
    CHECK(rendering.diagnostics[0].place.file == "shaders/final.vsh");
    CHECK(faults_in(with_fragment("vec4(max(root, 0.0))")).empty());

    Files files = with_fragment("vec4(passed)");
    files["final.vsh"] = glsl("", "gl_Position = ftransform();");
    files["final.gsh"] = glsl(
        "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out; out float passed;",
        "for (int i = 0; i < 3; i++) { gl_Position = gl_in[i].gl_Position; passed = "
        "log(gl_Position.x); EmitVertex(); }");
    files["final.fsh"] = writing("0", "vec4(passed)", "in float passed;");
    CHECK(faults_in(files) == Lines{"non-finite-value 3: `log` is given a negative number"});
}

TEST_CASE(
    "tessellation stages are checked, and so is old code with names that later became keywords",
    "[sanitizer]") {
    const std::string header = "#version 400 compatibility\n";
    const Files tessellated = {
        {"shaders.properties", "iris.features.required = TESSELLATION_SHADERS"},
        {"gbuffers_terrain.vsh", header + "void main() { gl_Position = ftransform(); }"},
        {"gbuffers_terrain.tcs",
         header + "layout(vertices = 3) out; patch out float root; void main() {\n"
                  "gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position; "
                  "barrier();\n"
                  "gl_TessLevelInner[0] = gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = "
                  "gl_TessLevelOuter[2] = 1.0;\n"
                  "root = sqrt(-1.0 - abs(gl_in[0].gl_Position.x)); }"},
        {"gbuffers_terrain.tes",
         header + "layout(triangles) in; patch in float root; out float passed; void main() {\n"
                  "gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, "
                  "gl_in[2].gl_Position) * gl_TessCoord;\n"
                  "passed = root + log(gl_TessCoord.x - 2.0); }"},
        {"gbuffers_terrain.fsh",
         header + "in float passed; void main() { gl_FragData[0] = vec4(passed); }"}};
    CHECK(faults_in(tessellated, "terrain.kind = 'flat'") ==
          Lines{"non-finite-value 5: `sqrt` is given a negative number",
                "non-finite-value 4: `log` is given a negative number"});

    CHECK(faults_in({{"final.fsh",
                      "#version 120\nvoid main() { const float sample = log(-1.0); gl_FragData[0] "
                      "= vec4(sample); }"}}) ==
          Lines{"non-finite-value 2: `log` is given a negative number"});
}

TEST_CASE("geometry is judged by the fragments that show", "[sanitizer]") {
    const auto terrain = [](const std::string& value) {
        return Files{{"gbuffers_terrain.vsh",
                      glsl("out float up;", "gl_Position = ftransform(); up = gl_Normal.y;")},
                     {"gbuffers_terrain.fsh", writing("0", value, "in float up;")}};
    };
    const std::string scene = "terrain.kind = 'flat'";
    CHECK(faults_in(terrain("vec4(sqrt(0.5 - up))"), scene) ==
          Lines{"non-finite-value 4: `sqrt` is given a negative number"});
    CHECK(faults_in(terrain("vec4(sqrt(up))"), scene).empty());
}

TEST_CASE("stores are checked, and a twin leaves storage as it was", "[sanitizer]") {
    const auto storing = [](const std::string& store) {
        return Files{
            {"shaders.properties",
             "iris.features.required = SSBO CUSTOM_IMAGES\nbufferObject.0 = 16\nimage.marks = "
             "marks_sampler red r32f float false false 12 12"},
            {"composite.csh",
             "#version 430\nlayout(local_size_x = 8, local_size_y = 8) in; const ivec3 workGroups "
             "= ivec3(2, 2, 1);\n"
             "layout(r32f) uniform image2D marks; layout(std430, binding = 0) buffer Counts { uint "
             "runs; float level; };\n"
             "void main() { ivec2 at = ivec2(gl_GlobalInvocationID.xy); atomicAdd(runs, 1u);\n" +
                 store + " }"},
            {"final.fsh",
             "#version 430 compatibility\nlayout(std430, binding = 0) buffer Counts { uint runs; "
             "}; uniform sampler2D marks_sampler;\n"
             "void main() { gl_FragData[0] = vec4(runs, texelFetch(marks_sampler, ivec2(0), 0).r, "
             "0, 1); }"}};
    };
    const Rendering sound =
        render_files(storing("imageStore(marks, at, imageLoad(marks, at) + 1.0);"), "frames = 2");
    CHECK(sound.diagnostics.empty());
    check_near(middle(sound), {512, 2, 0, 1});
    CHECK(faults_in(storing("imageStore(marks, at * 2, vec4(1));")) ==
          Lines{"out-of-range 5: this writes outside the image `marks`"});
    CHECK(faults_in(storing("imageStore(marks, at, vec4(1.0 / at.x));")) ==
          Lines{"non-finite-value 5: this divides by zero"});
    CHECK(faults_in(storing("if (at == ivec2(0)) level = log(float(at.x));")) ==
          Lines{"non-finite-value 5: `log` is given zero"});
}

TEST_CASE("checking values changes no pixel", "[sanitizer]") {
    const TemporaryFolder folder;
    const std::string starter = SHADERPACK_SOURCE_DIR "/cli/starter/files";
    const auto picture = [&](const std::string& name, Lines more) {
        const std::string path = folder / name;
        Lines arguments = {"render", starter,    "--software", "--scene", "oddities", "--size",
                           "96x54",  "--frames", "2",          "-o",      path};
        arguments.insert(arguments.end(), more.begin(), more.end());
        REQUIRE(run(arguments).status == 0);
        return read_file(path);
    };
    const bool is_same = picture("checked.pfm", {}) == picture("plain.pfm", {"--unchecked"});
    CHECK(is_same);
}

TEST_CASE("what drivers tolerate is a fault only where a setting brings it", "[sanitizer]") {
    const bool is_in_place = GENERATE(false, true);
    Watched ramp(
        final_with("color = vec4(clamp(max(x, 0.0) / WIDTH, 0.0, 1.0) + smoothstep(0.2, EDGE, x));",
                   "\n#define WIDTH 0.5 // [0.0 0.5]\n#define EDGE 0.5 // [0.1 0.5]"),
        is_in_place);
    CHECK(ramp.draw(Checks::Values).empty());
    CHECK(ramp.draw(Checks::ValuesOfASetting, "", {"WIDTH=0.0"}).at(0).pixels.size() == 128);
    CHECK(ramp.draw(Checks::ValuesOfASetting, "", {"EDGE=0.1"}).at(0).diagnostic.rule ==
          Rule::UndefinedOperation);
    CHECK(ramp.draw(Checks::Values, "", {"WIDTH=0.0"}).empty());
    CHECK(ramp.draw(Checks::ValuesOfASetting, "", {"WIDTH=0.0"}).empty());
}

TEST_CASE("precision is lost at the first line that grows too large", "[sanitizer]") {
    Watched far(
        final_with("float radius = 6371000.0 + cameraPositionFract.y + float(worldDay); color = "
                   "vec4(radius + uv.y);\n"
                   "float unused = float(cameraPositionInt.z) + uv.x;\n"
                   "color.r = fract(along(float(cameraPositionInt.x), uv.x));\n"
                   "color.g = sin(worldDay * 24000.0);\n"
                   "color.b = float(worldDay * 2400 + 1) * 1e-9;\n"
                   "color.r += textureLod(noisetex, vec2(worldDay), 0.0).r;",
                   "uniform sampler2D noisetex; uniform ivec3 cameraPositionInt; uniform vec3 "
                   "cameraPositionFract; uniform int "
                   "worldDay; float along(float a, float b) { return a + b; }"));
    CHECK(far.draw(Checks::UsualPrecision).empty());
    CHECK(far.draw(Checks::Precision).empty());
    const std::vector<ValueFault> out =
        far.draw(Checks::Precision, "camera.position = [9000000, 70, 9000000]");
    REQUIRE(out.size() == 1);
    CHECK(out[0].diagnostic.place.line == 2);
    CHECK(has_text(out[0].diagnostic.message.text(), "`cameraPositionInt`"));
    const std::vector<ValueFault> late = far.draw(Checks::Precision, "day = 50000");
    REQUIRE(late.size() == 3);
    CHECK(late[0].diagnostic.message.text() ==
          "`sin` moves in coarse steps once `worldDay` is large");
    CHECK(late[1].diagnostic.message.text() ==
          "a float cannot hold this number once `worldDay` is large");
    CHECK(late[2].diagnostic.place.line == 10);
}

TEST_CASE("each discard that a full-screen pass takes has its line and pixels", "[sanitizer]") {
    const std::vector<ValueFault> taken =
        Watched(final_with("if (x > 2.0) discard;\nif (i < 4) discard;\ncolor = vec4(1.0);"))
            .draw(Checks::Discards);
    REQUIRE(taken.size() == 1);
    CHECK(taken[0].diagnostic.place.line == 6);
    CHECK(taken[0].pixels.size() == 64);
}

}  // namespace shaderpack::testing
