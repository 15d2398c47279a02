#include "compiler/backend/built_ins/trimming.h"
#include "compiler/backend/glslang.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

/// Each names something that those before it do not, so the tables are made anew many times.
std::vector<GlslangSource> uses_of_built_ins() {
    const std::pair<Stage, const char*> stages[] = {
        {Stage::Vertex, "void main() { gl_Position = vec4(gl_VertexID); }"},
        {Stage::Vertex, "const int n = int(exp2(2.0)); float a[n]; void main() { a[4] = 1.0; }"},
        {Stage::Vertex, "out float gl_ClipDistance[99]; void main() {}"},
        {Stage::Vertex, "float a[gl_MaxViewports]; void main() { a[16] = 1.0; }"},
        {Stage::Vertex,
         "void main() { vec4 v = gl_TextureMatrix[0] * gl_LightSource[0].ambient; }"},
        {Stage::Vertex, "void main() { dFdxFine(1.0); }"},
        {Stage::Vertex, "void main() { int a = GL_ARB_texture_gather, b = GL_core_profile; }"},
        {Stage::Fragment, "void main() { dFdxFine(1.0); fwidthCoarse(gl_SamplePosition); }"},
        {Stage::Fragment, "uniform sampler2D s; void main() { textureProjGrad(s, vec2(0.0)); }"},
        {Stage::Fragment, "uniform usampler1DArray s; void main() { texture(s, vec2(0.0)); }"},
        {Stage::Fragment, "uniform sampler2D s; void main() { imageSize(s); }"},
        {Stage::Fragment, "layout(r32i) uniform iimageCube i; void main() { imageSize(i); }"},
        {Stage::Fragment, "void main() { subgroupQuadSwapDiagonal(1.0); }"},
        {Stage::Fragment,
         "#extension GL_KHR_shader_subgroup_quad : enable\n"
         "void main() { subgroupQuadSwapVertical(gl_SubgroupSize); }"},
        {Stage::Fragment, "float asinh(float x) { return x; } void main() { asinh(vec2(1.0)); }"},
        {Stage::Fragment, "float faceforward; void main() { faceforward = uaddCarry(1, 2); }"},
        {Stage::TessControl, "layout(vertices = 3) out; void main() { gl_in[32].gl_PointSize; }"},
        {Stage::Geometry,
         "layout(points) in; layout(points, max_vertices = 1) out; void main() { EndPrimitive(); "
         "}"},
        {Stage::Compute, "layout(local_size_x = 2) in; void main() { groupMemoryBarrier(); }"}};
    std::vector<GlslangSource> sources;
    for (const auto& [stage, code] : stages) {
        for (const char* version : {"150", "330 core", "430 compatibility", "460 core"})
            sources.push_back({fmt::format("#version {}\n{}", version, code), stage, true});
    }
    return sources;
}

Lines verdicts_on(const std::vector<GlslangSource>& sources, unsigned threads) {
    Lines verdicts(sources.size());
    parallel_for(sources.size(), threads, [&](std::size_t index, unsigned) {
        const GlslangProgram program(sources[index]);
        for (const GlslangError& error : program.errors())
            verdicts[index] += error.subject + ": " + error.text + '\n';
    });
    return verdicts;
}

TEST_CASE("leaving out built-ins changes no verdict", "[backend]") {
    const std::vector<GlslangSource> sources = uses_of_built_ins();
    reset_built_ins(true);
    const Lines trimmed = verdicts_on(sources, 4);
    const std::size_t left_out = reset_built_ins(false);
    const Lines whole = verdicts_on(sources, 1);
    CHECK(reset_built_ins(true) == 0);
    CHECK((left_out > 100) == bool(TRIMS_BUILT_INS));
    CHECK(trimmed == whole);
    const auto passed = std::count(whole.begin(), whole.end(), "");
    CHECK(passed > 15);
    CHECK(std::ssize(whole) - passed > 15);
}

TEST_CASE("glslang's declarations are cut to the wanted names", "[backend]") {
    const auto is_wanted = [](std::string_view word) {
        return contains(Lines{"sin", "texture", "sampler2D", "gl_A"}, word);
    };
    CHECK(trim_declarations("float sin(float);float cos (float);vec4 texture(sampler3D,vec3);"
                            "vec4 texture(sampler2D,vec2);in int gl_A[2];in int gl_B;"
                            "const ivec3 gl_C = ivec3(1,1,1);out gl_D { int gl_E; int gl_F; };\n",
                            is_wanted) ==
          "float sin(float);vec4 texture(sampler2D,vec2);in int gl_A[2];"
          "out gl_D { int gl_E; int gl_F; };\n");
}

}  // namespace
}  // namespace shaderpack::testing
