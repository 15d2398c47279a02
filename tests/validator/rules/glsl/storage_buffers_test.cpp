#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a storage block is measured with its padding and constants", "[glsl]") {
    const std::string header =
        GENERATE("430 compatibility",
                 "330 compatibility\n#extension GL_ARB_shader_storage_buffer_object : enable");
    const auto with_buffer = [&](const std::string& size) {
        return findings_in(
            {{"final.fsh", "#version " + header +
                               "\nconst int count = 2 * 2; struct Light { vec3 at; };\n"
                               "layout(std430, binding = 1) buffer Lights { int used; Light "
                               "all[count]; } lights;\n"
                               "void main() { gl_FragData[0] = vec4(lights.used); }"},
             {"shaders.properties", "iris.features.required = SSBO\nbufferObject.1 = " + size}});
    };
    CHECK(with_buffer("80").empty());
    CHECK(with_buffer("64") == Lines{header.starts_with("430") ? "storage-overflow final.fsh:3"
                                                               : "storage-overflow final.fsh:4"});
    CHECK(with_buffer("4 true 1.0 1.0").empty());
}

}  // namespace
}  // namespace shaderpack::testing
