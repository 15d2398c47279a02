#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

/// Three dimensions of three passes, where the End's first has `lines` after its `#version`.
Lines drift_with(const std::string& lines) {
    const std::string code =
        "void main() { gl_FragData[0] = vec4(1.0);\n#if defined END || defined SOFT || PASS == 2\n"
        "gl_FragData[0] *= 0.5;\n#endif\n}\n";
    Files files{
        {"blur.glsl", code},
        {"tone.glsl", code},
        {"stars.glsl", code},
        {"settings.glsl", "#define GAIN 1 // [1 2]\n#ifdef END\nint gain = GAIN;\n#endif\n"},
        {"plain.glsl", "#include \"/settings.glsl\"\nvoid main() { gl_FragData[0] = vec4(1.0); }"}};
    for (const auto& [folder, mark] :
         {std::pair("world0", "OVERWORLD"), {"world-1", "NETHER"}, {"world1", "END"}}) {
        const auto add = [&, folder = folder, mark = mark](const char* name, const char* rest) {
            files[fmt::format("{}/{}.fsh", folder, name)] =
                stage_330(fmt::format("#define {}\n{}", mark, rest));
        };
        add("composite", "#define SOFT\n#define PASS 1\n#include \"/blur.glsl\"");
        add("composite1", "#define SOFT\n#define PASS 2\n#include \"/blur.glsl\"");
        add("final", "#include \"/tone.glsl\"");
    }
    files["world1/composite.fsh"] = stage_330(lines);
    return findings_in(files);
}

TEST_CASE("an entry file is compared with its folder and with the other dimensions",
          "[dimensions]") {
    const auto at = [](int line) {
        return Lines{fmt::format("drifted-dimension world1/composite.fsh:{}", line)};
    };
    const std::string rest = "#define SOFT\n#define PASS 1\n#include \"/blur.glsl\"";
    CHECK(drift_with("#define END\n" + rest).empty());
    CHECK(drift_with("#define NETHER\n" + rest) == at(2));
    CHECK(drift_with(rest) == at(4));
    CHECK(drift_with("#define END\n#define PASS 1\n#include \"/blur.glsl\"") == at(4));
    CHECK(drift_with("#define END\n#define SOFT\n#define PASS 2\n#include \"/blur.glsl\"") ==
          at(4));
    CHECK(drift_with("#define END\n#include \"/tone.glsl\"") == at(3));
}

TEST_CASE("a dimension may have code and values of its own", "[dimensions]") {
    CHECK(drift_with("#define END\n#include \"/stars.glsl\"").empty());
    CHECK(drift_with("#include \"/plain.glsl\"").empty());
    CHECK(drift_with("#define END\n#define SOFT\n#define PASS 7\n#include \"/blur.glsl\"").empty());
}

}  // namespace
}  // namespace shaderpack::testing
