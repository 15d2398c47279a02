#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("an extension required of some vendors is judged on their targets", "[targets]") {
    const auto under = [](const std::string& conditions, const std::string& after) {
        return Files{
            {"final.fsh",
             writing(conditions + "\n#extension GL_AMD_shader_trinary_minmax : require\n" + after,
                     "1.0")}};
    };
    const Files all_but_nvidia = under("#ifdef MC_GL_VENDOR_NVIDIA\n#else", "#endif");
    CHECK(findings_in(all_but_nvidia).empty());
    CHECK(brief(check_files(all_but_nvidia), Severity::Note) ==
          Lines{"unknown-extension final.fsh:4"});
    CHECK(findings_in(under("#ifdef MC_GL_VENDOR_NVIDIA", "#endif"), "iris-nvidia") ==
          Lines{"error unknown-extension final.fsh:3"});
    CHECK(findings_in(under("#ifdef MC_GL_VENDOR_NVIDIA\n#endif", "")) ==
          Lines{"error unknown-extension final.fsh:4"});
}

}  // namespace
}  // namespace shaderpack::testing
