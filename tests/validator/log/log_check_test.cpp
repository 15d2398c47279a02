#include "validator/log/log_check.h"

#include <zlib.h>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/says.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

const std::string fabric_log =
    "[10:00:01] [main/INFO]: Loading Minecraft 1.21.1 with Fabric Loader 0.16.9\r\n"
    "\t- iris 1.8.8+mc1.21.1\r\n"
    "[10:00:01] [main/WARN]: Error loading class: com.seibel.distanthorizons.core.Thing 2.1\r\n"
    "[10:00:02] [Render thread/INFO]: OpenGL Vendor: ATI Technologies Inc.\r\n"
    "[10:00:02] [Render thread/INFO]: OpenGL Renderer: AMD Radeon RX 6600\r\n"
    "[10:00:03] [Render thread/INFO]: Using shaderpack: Other.zip\r\n"
    "[10:00:03] [Render thread/WARN]: Shader compilation log for final.fsh: ERROR: 0:9: 'x' : "
    "wrong\r\n"
    "[10:00:04] [Render thread/INFO]: Profile: high (+2 options changed by user)\r\n"
    "[10:00:04] [Render thread/INFO]: Using shaderpack: Mine.zip\r\n"
    "[10:00:05] [Render thread/INFO]: Creating pipeline for dimension minecraft:the_nether\r\n"
    "[10:00:05] [Render thread/WARN]: Shader compilation log for composite.fsh: WARNING: 0:2: "
    "odd\r\n"
    "ERROR: 0:7: 'fog' : undeclared identifier \r\n"
    "ERROR: 0:7: '' : compilation terminated \r\n"
    "[10:00:05] [Render thread/ERROR]: Failed to create shader rendering pipeline, disabling "
    "shaders!\r\n"
    "net.irisshaders.iris.gl.shader.ShaderCompileException: composite.fsh: composite.fsh: ERROR: "
    "0:7: 'fog' : undeclared identifier \r\n"
    "\tat net.irisshaders.iris.gl.shader.GlShader.createShader(GlShader.java:46)\r\n"
    "[10:00:09] [Render thread/INFO]: Profile: low (+0 options changed by user)\r\n"
    "[10:00:09] [Render thread/INFO]: Using shaderpack: Third.zip\r\n";

TEST_CASE("a log gives the game, and the last load that failed", "[log]") {
    const PlayerLog log = read_player_log(fabric_log);
    CHECK(Lines{log.loader, log.loader_version, log.minecraft, log.pack, log.profile, log.dimension,
                target_for(log)} == Lines{"Iris", "1.8.8", "1.21.1", "Mine.zip", "high",
                                          "minecraft:the_nether", "iris-amd-windows"});
    CHECK(log.changed_options == 2);
    CHECK(log.mods.empty());
    CHECK(log.other_failed_packs == Lines{"Other.zip"});
    REQUIRE(log.failures.size() == 1);
    REQUIRE(log.failures[0].errors.size() == 1);
    CHECK(log.failures[0].errors[0].subject == "fog");
}

TEST_CASE("a crash report from Oculus gives the same", "[log]") {
    const PlayerLog log = read_player_log(
        "---- Minecraft Crash Report ----\n"
        "Caused by: net.irisshaders.iris.gl.shader.ShaderCompileException: shadow.vsh: shadow.vsh: "
        "0:5(3): error: `a' undeclared\n"
        "0:6(1): error: no matching function for call to `sqrt(error)'; candidates are:\n0:6(1): "
        "error:    float sqrt(float)\n"
        "\tat net.irisshaders.iris.Iris.reload(Iris.java:574) "
        "~[oculus-mc1.20.1-1.8.0.jar%23409!/:?]\n"
        "\tMinecraft Version: 1.20.1\n\tOperating System: Linux (amd64) version 6.8\n"
        "\tBackend API: Mesa Intel(R) UHD Graphics 620 GL version 4.6, Intel\n"
        "\tLoaded Shaderpack: Mine\n\t\tProfile: Custom (+1 option changed by user)\n"
        "\t\tDistantHorizons-2.1.2-a-1.20.1.jar |Distant Horizons |distanthorizons |2.1.2-a "
        "|DONE\n");
    CHECK(Lines{log.loader, log.loader_version, log.minecraft, log.pack, log.profile,
                target_for(log)} ==
          Lines{"Oculus", "1.8.0", "1.20.1", "Mine", "Custom", "iris-intel"});
    CHECK(log.mods == Lines{"distant_horizons"});
    REQUIRE(log.failures.size() == 1);
    CHECK(log.failures[0].errors.size() == 1);
}

const Files logged_pack = with_vertex_stages(
    {{"composite.fsh",
      "#version 330 compatibility\n#include \"lib.glsl\"\nout vec4 c;\nvoid main() {\n    c = "
      "vec4(shade(1.0));\n}\n"},
     {"lib.glsl",
      "// A comment, and a function that Iris drops.\nfloat unused() { return 0.0; }\n//#define "
      "FOG\n"
      "float shade(float x) {\n    float glow = x\n        * 2.0;\n    if (x > 0.5) { glow += 1.0; "
      "}\n"
      "#ifdef FOG\n    glow *= fog;\n#endif\n    x += sqrt(glow);\n    return x;\n}\n"},
     {"gbuffers_textured.fsh",
      "#version 330 compatibility\nvoid main() {\n    float wet = 1.0;\n    gl_FragData[0] = "
      "vec4(wet);\n}\n"},
     {"shaders.properties", "profile.high = !FOG\n"}});

std::vector<Finding> findings_for(const std::string& log, const Files& pack) {
    return check_with_log(files_in_memory(pack), {.threads = 1}, read_player_log(log)).findings;
}

/// "rule file:line", with "?" for a best guess.
std::string summary_of(const Finding& finding) {
    CHECK_FALSE(finding.logged.empty());
    return fmt::format("{} {}:{}{}", rule_name(finding.rule), finding.place.file,
                       finding.place.line, finding.is_best_guess ? "?" : "");
}

std::string explained(const std::string& log, const Files& pack = logged_pack) {
    return summary_of(findings_for(log, pack).at(0));
}

/// A pack whose final.fsh has this code from its third line on.
Files final_pass(const std::string& code) {
    return with_vertex_stages({{"final.fsh", "#version 330 compatibility\nout vec4 c;\n" + code}});
}

TEST_CASE("each vendor's error leads to the fault, under options that the log does not name",
          "[log]") {
    for (const char* error :
         {"0(7) : error C1503: undefined variable \"fog\"", "0:7(12): error: `fog' undeclared",
          "ERROR: 0:7: 'fog' : undeclared identifier",
          "ERROR: 0:7: Use of undeclared identifier 'fog'",
          "Fragment shader failed to compile with the following errors:\nERROR: 0:7: error(#143) "
          "Undeclared identifier: fog"}) {
        INFO(error);
        CHECK(explained(std::string("> composite.fsh: composite.fsh: ") + error) ==
              "undeclared-name shaders/lib.glsl:9");
    }
}

TEST_CASE("an error that no rule finds is put at the author's line, as a guess if it is one",
          "[log]") {
    const TemporaryFolder pack(logged_pack);
    run({"compile", pack.path(), "-o", pack / "out", "--profile", "high", "--dimension", "end"});
    const std::string emitted = read_file(pack / "out/high/end/composite.frag");
    const auto line =
        1 + std::count(emitted.begin(), emitted.begin() + std::ptrdiff_t(emitted.find("x += sqrt")),
                       '\n');
    const Json map = Json::parse(read_file(pack / "out/high/end.map.json"));
    const Json origin = map["stages"]["composite.frag"][line - 1];
    CHECK((map["sources"][origin[0].get<std::size_t>()] == "shaders/lib.glsl" && origin[1] == 11));
    CHECK(std::ssize(map["stages"]["composite.frag"]) == std::ranges::count(emitted, '\n'));

    const auto at = [&](std::ptrdiff_t shift, const char* words) {
        return explained(fmt::format("composite.fsh: composite.fsh: 0({}) : error C9999: {}",
                                     line + shift, words));
    };
    CHECK(at(0, "internal fault") == "driver-error shaders/lib.glsl:11?");
    CHECK(at(2, "cannot inline \"sqrt\"") == "driver-error shaders/lib.glsl:11");
    CHECK(at(0, "\"glow\" is odd") == "driver-error shaders/lib.glsl:11?");
    CHECK(explained("ShaderCompileException: ENTITIES_CUTOUT_DIFFUSE: Fragment "
                    "info\n-------------\n0(900) : error C9999: \"wet\" is odd") ==
          "driver-error shaders/gbuffers_textured.fsh:4?");
    CHECK(explained("hand.fsh: hand.fsh: 0(1) : error C9999: no") ==
          "driver-error shaders/gbuffers_textured.fsh:2?");
    CHECK(explained("deferred9.fsh: deferred9.fsh: 0(1) : error C9999: no") == "driver-error :0?");
}

TEST_CASE("a name that the pack lacks gets no line", "[log]") {
    CHECK(explained(
              "composite.fsh: composite.fsh: 0(7) : error C1503: undefined variable \"mist\"") ==
          "driver-error :0");
}

TEST_CASE("a fault that needs two changed options is found", "[log]") {
    const Files pack = with_vertex_stages(
        {{"composite.fsh",
          "#version 330 compatibility\n#define TINT\n//#define SHAFTS\nout vec4 c;\n#ifdef TINT\n"
          "const float tint = 1.0;\n#endif\nvoid main() {\n#ifdef SHAFTS\n c = "
          "vec4(tint);\n#endif\n}\n"}});
    const Report report = check_with_log(
        files_in_memory(pack), {.threads = 1},
        read_player_log("composite.fsh: composite.fsh: 0:9(3): error: `tint' undeclared"));
    const Finding& first = report.findings.at(0);
    CHECK((first.rule == Rule::UndeclaredName && first.place.line == 10));
    CHECK(contains(first.when, Conditions::value_type("TINT", "false")));
}

TEST_CASE("a log that was pasted as one line is read as its lines", "[log]") {
    const PlayerLog log = read_player_log(
        "[09:00:00] [main/INFO] [Oculus/]: Using shaderpack: Mine.zip [09:00:01] [main/ERROR] "
        "[Oculus/]: Failed! java.io.IOException: Couldn't compile vertex program (<iris shaderpack "
        "shaders>, hand_cutout) : 0(40) : error C1038: declaration of \"wet\" conflicts with "
        "previous "
        "declaration at 0(20) 0(41) : error C1503: undefined variable \"dry\" \tat "
        "net.Thing.run()");
    CHECK(log.pack == "Mine.zip");
    REQUIRE(log.failures.size() == 1);
    const LoggedFailure& failure = log.failures[0];
    CHECK((failure.name == "hand_cutout" && failure.stage == Stage::Vertex));
    REQUIRE(failure.errors.size() == 2);
    CHECK((failure.errors[0].line == 40 && failure.errors[0].subject == "wet"));
    CHECK(failure.errors[1].text == "undefined variable \"dry\"");

    const PlayerLog mesa =
        read_player_log("final.fsh: final.fsh: 0:8(2): error: `a' undeclared 0:9(2): error: odd");
    CHECK(mesa.failures.at(0).errors.size() == 2);
}

TEST_CASE("AMD's driver for Windows is known by its wording", "[log]") {
    const std::string error = "final.fsh: final.fsh: ERROR: 0:9: 'x' : wrong\n";
    const std::string count = "ERROR: 2 compilation errors.  No code generated.\n";
    CHECK(target_for(read_player_log(error)) == "iris");
    CHECK(target_for(read_player_log(error + count)) == "iris-amd-windows");
    CHECK(target_for(read_player_log("GPU: Intel(R) HD Graphics\n" + error + count)) == "iris");
    const PlayerLog older = read_player_log(
        "final.fsh: final.fsh: ERROR: 0:9: error(#202) No matching overloaded function found: "
        "blend");
    CHECK(older.failures.at(0).errors.at(0).subject == "blend");
    CHECK(target_for(older) == "iris-amd-windows");
}

TEST_CASE("the errors on one line are one finding, whichever of them tells the fault", "[log]") {
    const auto findings = findings_for(
        "final.fsh: final.fsh: 0(70) : error C7011: implicit cast from \"float\" to \"vec3\"\n"
        "0(70) : error C1103: too few parameters in function call\n",
        final_pass("vec4 tint(vec3 a, float b) { return vec4(a, b); }\n"
                   "void main() {\n c = tint(1.0);\n}\n"));
    CHECK(summary_of(findings.at(0)) == "no-matching-function shaders/final.fsh:5?");
    CHECK(findings[0].logged.size() == 2);
}

TEST_CASE("like faults go to the log's errors in order, though the lines are shifted", "[log]") {
    const Files pack = final_pass(
        "uint pick(bool b) {\n if (b) return b ? 1 : 2;\n return b ? 3 : 4;\n}\n"
        "void main() { c = vec4(pick(true)); }\n");
    for (int line = 8; line <= 16; ++line) {
        INFO(line);
        const auto findings = findings_for(
            fmt::format("final.fsh: final.fsh: 0:{}(1): error: `return' with wrong type int\n"
                        "0:{}(1): error: `return' with wrong type int\n",
                        line, line + 1),
            pack);
        CHECK(summary_of(findings.at(0)) == "type-mismatch shaders/final.fsh:4");
        CHECK(summary_of(findings.at(1)) == "type-mismatch shaders/final.fsh:5");
    }
}

TEST_CASE("an error about an initial value is put at a line that has one", "[log]") {
    CHECK(explained("composite.csh: composite.csh: ERROR: 0:5: 'shared' : initializer is refused",
                    {{"composite.csh",
                      "#version 430\nlayout(local_size_x = 8) in;\nshared uint count = 0u;\n"
                      "shared uint a;\nshared uint b;\nvoid main() { a = b + count; }\n"}}) ==
          "driver-error shaders/composite.csh:3");
}

TEST_CASE("a quoted name is followed into code that the log's settings leave out", "[log]") {
    const Files pack = final_pass(
        "//#define GLOW\nfloat idle() { return mist; }\nvoid main() {\n c = vec4(1.0);\n"
        "#ifdef GLOW\n c.x = fract(c.y);\n#endif\n#ifdef HEADSET\n c.x = eyeGap;\n#endif\n}\n");
    const auto check = [&](const char* words, int line, const char* condition) {
        const auto findings =
            findings_for(std::string("final.fsh: final.fsh: 0(8) : error C1: ") + words, pack);
        CHECK(summary_of(findings.at(0)) == fmt::format("driver-error shaders/final.fsh:{}", line));
        CHECK_THAT(findings[0].help, says(condition));
    };
    check("undefined variable \"mist\"", 4, "debug mode");
    check("cannot inline \"fract\"", 8, "with GLOW=true");
    check("undefined variable \"eyeGap\"", 11, "a mod defines `HEADSET`");
}

TEST_CASE("a name that this version declares is only a guess, and blames no setting", "[log]") {
    const Files pack =
        final_pass("float idle(float mist) { return mist; }\nvoid main() {\n c = vec4(1.0);\n}\n");
    for (const char* name : {"mist", "main"}) {
        const auto findings = findings_for(
            fmt::format("final.fsh: final.fsh: 0(4) : error C1503: undefined variable \"{}\"",
                        name),
            pack);
        CHECK(findings.at(0).is_best_guess);
        CHECK_THAT(findings[0].help, says("another version"));
    }
}

TEST_CASE("the types that an error quotes choose among a function's calls", "[log]") {
    CHECK(explained(
              "final.fsh: final.fsh: 0(4) : error C1101: ambiguous overloaded function "
              "reference \"clamp(int, int, int)\"",
              final_pass("uniform int frameCounter;\nvoid main() {\n"
                         " c = vec4(clamp(gl_FragCoord.x, 0.0, 1.0)); c = clamp(c, vec4(0.0), c);\n"
                         " c.x = float(clamp(abs(frameCounter), 0, 3));\n}\n")) ==
          "driver-error shaders/final.fsh:6");
}

TEST_CASE("a word that the player's Iris left reserved is shown at its first use", "[log]") {
    const Files pack =
        final_pass("void main() {\n float sample = 1.0;\n sample *= 2.0;\n c = vec4(sample);\n}\n");
    for (const char* error :
         {"0(9) : error C7537: OpenGL does not allow 'sample' after a type specifier",
          "ERROR: 0:9: '' :  syntax error, unexpected SAMPLE, expecting COMMA"}) {
        CHECK(explained(std::string("final.fsh: final.fsh: ") + error, pack) ==
              "driver-error shaders/final.fsh:4");
    }
}

TEST_CASE("Iris's own name for a draw leads to the pack's program", "[log]") {
    constexpr std::pair<const char*, const char*> names[] = {
        {"sps", "gbuffers_spidereyes"},
        {"entities_eyes_trans", "gbuffers_spidereyes"},
        {"entities_translucent", "gbuffers_entities_translucent"},
        {"ie_compat", "gbuffers_block"},
        {"ie_compat_shadow", "shadow_entities"},
        {"shadow_entities_cutout", "shadow_entities"},
        {"shadow_tex", "shadow"},
        {"iris:sodium-shader-shadow", "shadow_solid"},
        {"iris:sodium-shader-shadow_cutout", "shadow_cutout"},
        {"iris:sodium-shader-terrain", "gbuffers_terrain_solid"},
        {"iris:sodium-shader-terrain_cutout", "gbuffers_terrain_cutout"}};
    Files pack;
    for (const auto& [logged, program] : names) {
        pack[fmt::format("{}.fsh", program)] =
            "#version 120\nvoid main() { float wet = 1.0; gl_FragData[0] = vec4(wet); }\n";
    }
    for (const auto& [logged, program] : names) {
        CHECK_THAT(explained(fmt::format("Shader compilation log for {}: 0(9) : error C1: \"wet\"",
                                         logged),
                             with_vertex_stages(pack)),
                   says(fmt::format("shaders/{}.fsh:2", program)));
    }
}

TEST_CASE("OptiFine's numbers are the author's own", "[log]") {
    CHECK(explained(
              "[1:00:00] [Render thread/ERROR]: [Shaders] Error compiling fragment shader: "
              "/shaders/composite.fsh\n"
              "[1:00:00] [Render thread/INFO]: [Shaders] File: 1 = /shaders/lib.glsl\n"
              "[1:00:00] [Render thread/INFO]: [Shaders] Shader info log: /shaders/composite.fsh\n"
              "1(7) : error C9999: internal fault\n") == "driver-error shaders/lib.glsl:7");
}

TEST_CASE("check --log reads a packed log, and says what it took from it", "[log]") {
    const TemporaryFolder pack(logged_pack);
    gzFile packed = gzopen((pack / "old.log.gz").c_str(), "wb");
    gzputs(packed, (fabric_log + "FOG=true\n").c_str());
    gzclose(packed);
    const ToolRun result = run({"check", pack.path(), "--log", pack / "old.log.gz"});
    CHECK(result.status == 1);
    CHECK_THAT(result.out, says("= log: composite.fsh, line 7: 'fog' : undeclared identifier") &&
                               says("log: settings: FOG=true") && says("--mc 1.21.1") &&
                               says("earlier errors, from Other.zip") &&
                               says(" on iris-amd-windows"));
    CHECK(run({"check", pack.path(), "--log", pack / "shaders/lib.glsl"}).status == 2);
    CHECK(run({"check", pack.path(), "--log", pack / "absent.log"}).status == 2);
}

}  // namespace
}  // namespace shaderpack::testing
