#include "validator/fixes.h"

#include "tests/support/catch.h"
#include "tests/support/test_pack.h"
#include "validator/pack_check.h"

namespace shaderpack::testing {
namespace {

Fix first_fix(const Files& files) {
    return check_files(files).findings.at(0).fix;
}

TEST_CASE("a fix that renames a declaration renames each use, in every file and branch",
          "[fixes]") {
    const Files files =
        with_vertex_stages({{"final.fsh",
                             "#version 330\r\n#include \"viewWidht.glsl\"\r\nout vec4 c;\r\n"
                             "void main() { c = vec4(viewWidht); }\r\n#if 0\r\nfloat viewWidht2 = "
                             "viewWidht;\r\n#endif\r\n"},
                            {"viewWidht.glsl", "/* \xC3\xA9 */ uniform float viewWidht;"},
                            {"composite.fsh", plain_fragment + "uniform float viewWidth;"}});
    const Fix fix = first_fix(files);
    CHECK((fix.edits.size() == 3 && fix.safety == Safety::Unsafe));
    const PackFiles fixed = with_fix(files_in_memory(files), fix);
    CHECK(fixed.read("shaders/viewWidht.glsl") == "/* \xC3\xA9 */ uniform float viewWidth;");
    CHECK(check_pack(fixed, {}).findings.empty());
}

TEST_CASE("a declaration is not renamed to a name that its stage has", "[fixes]") {
    CHECK_FALSE(first_fix({{"final.fsh",
                            "#version 330\nuniform float viewWidht;\nuniform float viewWidth;\nout "
                            "vec4 c;\nvoid main() { c = vec4(viewWidht / viewWidth); }"}}));
}

TEST_CASE("a trial tells a fix that adds an error, in any profile", "[fixes]") {
    const auto adds_error = [](const std::string& guarded) {
        FixTrial trial(
            files_in_memory(with_vertex_stages(
                {{"final.fsh", plain_fragment +
                                   "//#define SHADOWS\n#ifdef SHADOWS\n#endif\n#ifdef SHADOVS\n" +
                                   guarded + "\n#endif\n"},
                 {"/profiles/high.toml", "options.SHADOWS = true"}})),
            {.selection = {.profiles = {"default"}}}, {});
        const Finding& finding = trial.findings().at(0);
        REQUIRE(finding.fix);
        return !trial.objection_to(std::array{&finding}).empty();
    };
    CHECK_FALSE(adds_error("float a = 1.0;"));
    CHECK(adds_error("float a = missing;"));
}

TEST_CASE("the letter case of an include has a safe fix", "[fixes]") {
    CHECK(first_fix({{"final.fsh", plain_fragment + "#include \"/Lib.glsl\""}, {"lib.glsl", ""}})
              .safety == Safety::Safe);
}

}  // namespace
}  // namespace shaderpack::testing
