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

/// "rule file:line", with "?" for a best guess, for the first finding.
std::string explained(const std::string& log) {
    const Report report =
        check_with_log(files_in_memory(logged_pack), {.threads = 1}, read_player_log(log));
    const Finding& first = report.findings.at(0);
    CHECK_FALSE(first.logged.empty());
    return fmt::format("{} {}:{}{}", rule_name(first.rule), first.place.file, first.place.line,
                       first.is_best_guess ? "?" : "");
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
