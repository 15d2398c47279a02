#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("outputs are matched with the list of buffers", "[glsl]") {
    const auto with_list = [](const std::string& comment) {
        return findings_in(
            {{"final.fsh",
              writing("uniform sampler2D colortex1, colortex4;",
                      "texture(colortex1, vec2(0.0)) + texture(colortex4, vec2(0.0))")},
             {"deferred.fsh", stage_330("/* DRAWBUFFERS:14 */ void main() { gl_FragData[0] = "
                                        "gl_FragData[1] = vec4(1.0); }")},
             {"composite.fsh",
              stage_330(comment +
                        "\nvoid main() { gl_FragData[0] = gl_FragData[1] = vec4(1.0); }")}});
    };
    CHECK(with_list("/* DRAWBUFFERS:03 */").empty());
    CHECK(with_list("/* DRAWBUFFERS:0 */") == Lines{"discarded-output composite.fsh:3"});
    CHECK(with_list("// DRAWBUFFERS:03") == Lines{"discarded-output composite.fsh:3"});
    CHECK(with_list("/* DRAWBUFFERS:00 */") == Lines{"discarded-output composite.fsh:2"});
    CHECK(with_list("/* DRAWBUFFERS:034 */") == Lines{"unwritten-output composite.fsh:2"});
}

TEST_CASE("a return that writes some outputs and skips others is reported", "[glsl]") {
    const auto with_start = [](const std::string& start) {
        return findings_in(
            {{"composite.fsh",
              stage_330("uniform float near; /* DRAWBUFFERS:01 */\nvoid main() { " + start +
                        " gl_FragData[0] = gl_FragData[1] = vec4(1.0); }")}});
    };
    CHECK(with_start("if (near > 0.0) { gl_FragData[0] = vec4(0.0); return; }") ==
          Lines{"unwritten-output composite.fsh:3"});
    CHECK(with_start("if (near > 0.0) { gl_FragData[0] = vec4(0.0); discard; }").empty());
    CHECK(with_start("if (near > 0.0) return;").empty());
}

TEST_CASE("a slip in what goes to a buffer is only a note while nothing reads the buffer",
          "[glsl]") {
    const auto notes_and_warnings = [](const std::string& code, const std::string& read) {
        const Report report =
            check_files({{"gbuffers_basic.fsh", stage_330(code)},
                         {"final.fsh", writing("uniform sampler2D colortex1;", read)}});
        Lines notes = brief(report, Severity::Note);
        std::erase(notes, "unread-buffer gbuffers_basic.fsh:2");
        return std::pair(notes, brief(report, Severity::Warning));
    };
    const auto [code, fault] = GENERATE(table<std::string, std::string>(
        {{"/* DRAWBUFFERS:01 */ void main() { gl_FragData[0] = vec4(1.0); }", "unwritten-output"},
         {"void main() { gl_FragData[0] = gl_FragData[1] = vec4(1.0); }", "discarded-output"}}));
    const Lines found = {fault + " gbuffers_basic.fsh:2"};
    CHECK(notes_and_warnings(code, "1.0") == std::pair(found, Lines()));
    CHECK(notes_and_warnings(code, "texture(colortex1, vec2(0.0))") == std::pair(Lines(), found));
}

}  // namespace
}  // namespace shaderpack::testing
