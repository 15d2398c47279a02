#include "compiler/source/text.h"
#include "tests/drivers/probe.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

std::string error_at_330(const std::string& extensions, const std::string& body) {
    return judge(files_of_probe("330 " + extensions + " | void main() { " + body + " }"),
                 load_target("iris"))
        .error;
}

TEST_CASE("an extension enables its own features, and not the rest of a later version",
          "[backend]") {
    const auto [extensions, own] = GENERATE(table<std::string, std::string>({
        {"ARB_texture_query_levels", "o.x = float(textureQueryLevels(s));"},
        {"ARB_derivative_control", "o = dFdxFine(gl_FragCoord);"},
        {"ARB_arrays_of_arrays", "float grid[2][2];"},
        {"ARB_shader_storage_buffer_object",
         "`layout(binding = 0) coherent buffer B { uint r; };` atomicAdd(r, 1u);"},
        {"ARB_shader_image_load_store ARB_shader_image_size",
         "`layout(r8) uniform image3D m;` o.xyz = imageSize(m);"},
    }));
    CAPTURE(extensions);
    CHECK(error_at_330(extensions, own).empty());
    CHECK_FALSE(error_at_330("", own).empty());
    for (const char* later :
         {"float w[2] = {u, u};", "uint n = int(u);", "o = u.xxxx;", "o.x = fma(u, u, u);"})
        CHECK_FALSE(error_at_330(extensions, own + later).empty());
}

TEST_CASE("with bindless textures a sampler can be copied, but not to another type", "[backend]") {
    const auto error_for = [](const std::string& body, const char* target = "iris-nvidia") {
        return judge(files_of_probe("450 ARB_bindless_texture | void main() { " + body + " }"),
                     load_target(target))
            .error;
    };
    const std::string copies = "sampler2D t = s; if (u > 0.0) t = s; o = texture(t, vec2(u));";
    CHECK(error_for(copies).empty());
    CHECK_FALSE(error_for(copies, "iris").empty());
    CHECK_FALSE(error_for("sampler3D t = s;").empty());
    CHECK_FALSE(error_for(copies + "o = vec2(u);").empty());
}

TEST_CASE("where glslang needs a later version, the names of that version are refused",
          "[backend]") {
    CHECK(error_at_330("ARB_gpu_shader5", "uint n = int(fma(u, u, u));").empty());
    CHECK(has_text(error_at_330("ARB_gpu_shader5", "double d;"), "`double`"));
    CHECK(has_text(error_at_330("ARB_gpu_shader_int64", "o.x = dFdxFine(u);"), "`dFdxFine`"));
    CHECK(error_at_330("ARB_gpu_shader_int64", "float imageSize = u; o.x = imageSize;").empty());
}

}  // namespace
}  // namespace shaderpack::testing
