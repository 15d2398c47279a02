#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

Files computing(const std::string& code) {
    return {{"final.fsh", plain_fragment},
            {"composite.csh",
             "#version 430\n#extension GL_KHR_shader_subgroup_ballot : require\n"
             "layout(local_size_x = 8) in; struct Tile { uvec2 peak; }; shared Tile tile; shared "
             "uvec2 peak;\n" +
                 code}};
}

TEST_CASE("what players report of AMD's Windows driver is a warning there alone", "[targets]") {
    const auto [faulty, mended] = GENERATE(table<std::string, std::string>({
        {"void main() { atomicMax(tile.peak.x, 1u); }", "void main() { atomicMax(peak.x, 1u); }"},
        {"float f(float x) { return x; } vec2 f(vec2 x) { return x; } void main() { f(8); }",
         "float f(float x) { return x; } int f(int x) { return x; } void main() { f(8); }"},
        {"void main() { peak.x = subgroupBroadcast(1u, gl_WorkGroupID.x); }",
         "void main() { const uint lane = 2u; peak.x = subgroupBroadcast(1u, lane); }"},
        {"uint packFloat2x16(vec2 v) { return 1u; } void main() { packFloat2x16(vec2(1.0)); }",
         "uint pack32(vec2 v) { return 1u; } void main() { pack32(vec2(1.0)); }"},
    }));
    CAPTURE(faulty);
    CHECK(findings_in(computing(faulty), "iris-amd-windows") ==
          Lines{"unportable-code composite.csh:4"});
    CHECK(findings_in(computing(faulty), "iris").empty());
    CHECK(findings_in(computing(mended), "iris-amd-windows").empty());
}

}  // namespace
}  // namespace shaderpack::testing
