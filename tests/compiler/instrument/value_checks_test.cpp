#include "compiler/instrument/value_checks.h"

#include "compiler/backend/whole_compile.h"
#include "compiler/frontend.h"
#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

/// Gives glslang each program of one dimension that it accepts, with each kind of checks.
void check_stays_valid(const Pack& pack) {
    const Configuration configuration(pack, {});
    Frontend frontend;
    const Symbol growing[] = {"cameraPosition"_sym, "frameTimeCounter"_sym};
    std::size_t sites = 0;
    for (const Program& program :
         list_programs(configuration, pack.dimensions.find("overworld").folder).programs) {
        if (program.patches.empty()) continue;
        Diagnostics refusals;
        const auto lowered =
            frontend.lower_for_glslang(frontend.parse(configuration, program), configuration,
                                       program, program.patches.front(), refusals);
        if (lowered.empty() || !compile_program(lowered).empty()) continue;
        for (const Instrumenting what :
             {Instrumenting::Detect, Instrumenting::Explain, Instrumenting::Precision}) {
            SyntaxStore store;
            const InstrumentedProgram checked = add_value_checks(lowered, what, store, growing);
            sites += checked.sites.size() - 1;
            for (std::size_t stage = 0; stage < lowered.size(); ++stage) {
                const StageTree& tree = checked.shaders[2 * stage];
                const GlslangProgram compiled(
                    {print_glsl(tree), tree.stage, false, tree.tolerated});
                if (compiled.errors().empty()) continue;
                const GlslangError& first = compiled.errors().front();
                const std::string text = print_glsl(tree);
                FAIL_CHECK(program.name << ": " << first.subject << ' ' << first.text << '\n'
                                        << split(text, '\n').at(first.line - 1));
            }
        }
    }
    CHECK(sites > 0);
}

}  // namespace

TEST_CASE("code with checks in it is still valid", "[instrument]") {
    check_stays_valid(*load(with_vertex_stages({{"final.fsh", R"(#version 430 compatibility
struct Ray { vec3 from[2]; mat3x2 turn; };
layout(std430, binding = 0) buffer Store { uint counts[]; } store;
uniform sampler2D maps[2];
uniform usampler3D cells;
uniform float frameTimeCounter, gain = sqrt(2.0);
const int n = int(pow(2.0, 2.0)) / 2;
const float half_turn = acos(-1.0), steps[n] = float[](half_turn / n, 1.0);
vec3 tint = normalize(vec3(gain));
in vec2 uv;
out vec4 color[2];
float none(void);
float none(void) { return 1 / gain; }
vec3 pow(vec3 base, float power) { return exp2(log2(base) * power); }
float pick(float a) { return a; }
vec2 pick(vec2 a) { return a; }
void fill(out vec3, out float value) { value = 1.0; }
void main() {
    Ray ray; float a, b[n], c = none(); int i = int(uv.x); uint u = 3u;
    const ivec2 offset = ivec2(4 / n);
    fill(ray.from[i], a);
    b[i++ % n] /= a; u %= u; i /= i;
    switch (i) { case 4 / n: a = steps[i] / pick(a); break; default: return; }
    vec2 d = pick(uv) / 2 / (ray.turn * ray.from[i]) / ray.turn[i][i] + frameTimeCounter;
    mat2 m = mat2(a) / a;
    store.counts[i] += u / texelFetchOffset(cells, ivec3(i), 0, ivec3(1)).x;
    color[0] = textureOffset(maps[i], d / c, offset) / vec4(pow(tint, 2.0), clamp(i, 0, 1));
    color[1] = vec4(m[i], smoothstep(0, 1, mod(d, frameTimeCounter))) / float(double(a) / 3.0lf);
})"}})));
}

TEST_CASE("Snell's programs with checks in them are still valid", "[instrument]") {
    check_stays_valid(Pack(PackFiles::open(SHADERPACK_SOURCE_DIR "/shaderpack"), {}));
}

}  // namespace shaderpack::testing
