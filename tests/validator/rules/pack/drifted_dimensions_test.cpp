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

TEST_CASE("a vertex stage may differ where its fragment stage is the folder's own",
          "[dimensions]") {
    const auto with_fragment = [](const std::string& fragment) {
        const std::string vertex = "void main() { gl_Position = ftransform(); }";
        Files files{{"a.glsl", vertex},
                    {"b.glsl", vertex},
                    {"c.glsl", "void main() { gl_FragData[0] = vec4(1.0); }"}};
        for (const std::string folder : {"world0/", "world-1/", "world1/"}) {
            files[folder + "composite.vsh"] = stage_330("#include \"/a.glsl\"");
            files[folder + "final.vsh"] = stage_330("#include \"/b.glsl\"");
            files[folder + "composite.fsh"] = plain_fragment;
            files[folder + "final.fsh"] = fragment;
        }
        files["world1/final.vsh"] = files["world1/composite.vsh"];
        return findings_in(files);
    };
    CHECK(with_fragment(plain_fragment).empty());
    CHECK(with_fragment(stage_330("#include \"/c.glsl\"")) ==
          Lines{"drifted-dimension world1/final.vsh:2"});
}

TEST_CASE("a dimension may have code and values of its own", "[dimensions]") {
    CHECK(drift_with("#define END\n#include \"/stars.glsl\"").empty());
    CHECK(drift_with("#include \"/plain.glsl\"").empty());
    CHECK(drift_with("#define END\n#define SOFT\n#define PASS 7\n#include \"/blur.glsl\"").empty());
}

}  // namespace
}  // namespace shaderpack::testing
