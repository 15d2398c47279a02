#include "tests/fuzz/file_parsers.h"

#include <fstream>

#include "compiler/source/disk.h"
#include "renderer/testing/picture_tests.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

const TemporaryFolder& small_pack() {
    static const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", R"(#version 330 compatibility
#define FOG
#define LEVEL 1 // [1 2]
uniform float viewWidht;
void main() {
#ifdef FOG
    gl_FragData[0] = vec4(LEVEL * viewWidht);
#endif
}
)"},
         {"shaders.properties", "screen = [MORE] FOG\nscreen.MORE = LEVEL\n"},
         {"voxy_opaque.glsl", "void voxy_emitFragment(VoxyFragmentParameters p) {}\n"},
         {"/docs/a.txt", ""}}));
    return pack;
}

/// One more file in that pack, for as long as this lasts.
class ExtraFile {
public:
    ExtraFile(const std::string& name, std::string_view bytes) : path(small_pack() / name) {
        std::filesystem::create_directories(std::filesystem::path(path).parent_path());
        std::ofstream(path, std::ios::binary) << bytes;
    }
    ~ExtraFile() { std::filesystem::remove(path); }
    ExtraFile(const ExtraFile&) = delete;

    const std::string path;
};

bool passes_with(const std::string& name, std::string_view input, Lines command) {
    const ExtraFile file(name, input);
    command.insert(command.begin() + 1, {small_pack().path(), "-j1"});
    return run(command).status == 0;
}

bool passes_with_code(std::string_view input, Lines command) {
    const ExtraFile vertex("shaders/composite.vsh", plain_vertex);
    return passes_with("shaders/composite.fsh", input, std::move(command));
}

bool builds_project(std::string_view input) {
    return passes_with("shaderpack.toml", input,
                       {"build", "--no-spirv", "-o", small_pack() / "dist/a.zip"});
}

bool applies_baseline(std::string_view input) {
    return passes_with("shaderpack-baseline.json", input, {"check", "--deny-warnings"});
}

bool checks_voxy(std::string_view input) {
    return passes_with("shaders/voxy.json", input, {"check", "--mod", "voxy"});
}

bool mends_labels(std::string_view input) {
    return passes_with("shaders/lang/en_us.lang", input, {"check", "--diff", "--unsafe-fixes"});
}

bool mends_code(std::string_view input) {
    return passes_with_code(input, {"check", "--diff", "--unsafe-fixes"});
}

bool estimates_code(std::string_view input) {
    return passes_with_code(input, {"cost", "--dimension", "overworld"});
}

bool checks_zip(std::string_view input) {
    const ExtraFile zip("dist/b.zip", input);
    return run({"check", zip.path, "-j1"}).status == 0;
}

bool reads_tests(std::string_view input) {
    const ExtraFile file("tests/a.toml", input);
    return !read_picture_tests("tests/a.toml", {small_pack().path()}).empty();
}

std::string sample_zip() {
    const TemporaryFolder folder;
    store_in_zip(folder / "a.zip", {{"pack/shaders/", ""},
                                    {"pack/shaders/final.fsh", plain_fragment},
                                    {"pack/shaders/final.vsh", plain_vertex}});
    return read_file(folder / "a.zip");
}

constexpr std::string_view project_sample = R"(name = "A"
version = "1.0"
targets = ["iris-amd-windows"]
ship = ["**/?.txt"]
exclude = ["*.py", "shaders/d*/**"]
[rules]
unknown-uniform = "off"
[budgets]
resolution = "640x360"
estimate_ms = 900
[budgets.default]
samplers = 4
)";

constexpr std::string_view baseline_sample = R"({"shaderpack_baseline": 2, "findings": [
{"file": "shaders/final.fsh", "rule": "unknown-uniform", "message": "", "code": "uniform float viewWidht;",
 "subjects": ["viewWidht"], "sweep": "pairs", "partial": true},
{"file": "shaders/a.glsl", "rule": "undeclared-name", "message": "`a`", "code": "a;", "subjects": [], "listed": ["a"],
 "around": ["{", "}"], "when": ["FOG=false", "target=iris"], "profiles": ["low"], "targets": ["iris"]},
{"file": "shaders/b.glsl", "rule": "syntax-error", "message": "`b` is `c`", "code": "b"}]})";

constexpr std::string_view voxy_sample = R"({"version": 1, // A comment.
"uniforms": ["far", 'near'], samplers: {"shadowtex0": "sampler2DShadow"}, "ssbos": {0: "{ vec4 sky; }"},
#ifdef FOG
"taaOffset": "{
    return vec2(far); }",
#endif
"opaqueDrawBuffers": [0], "translucentDrawBuffers": [0, 1]})";

constexpr std::string_view labels_sample = R"(# Labels.
option.FOG=§aFog \u00e9
option.fog.comment=Thick. \
    Very.
value.LEVEL.1.0=One
suffix.LEVEL=x
screen.MORE=More
option.LEVLE=Level
)";

constexpr std::string_view code_sample = R"(#version 430 compatibility
#define STEPS 4 // [2, 4  8]
uniform sampler2D colortex0; uniform mat4 gbufferProjection; uniform float far;
in vec2 uv;
struct Ray { vec3 at[2]; float left; };
const float weights[3] = float[](0.5, 0.25, 0.25);
float march(inout Ray r, out int n) {
    for (n = 0; n < STEPS; ++n) { if (r.left < 0.) return 1.0; r.at[n & 1].zy += uv * weights[n % 3]; r.left -= 1.0; }
    return 0.0;
}
/* RENDERTARGETS: 0 */
void main() {
    Ray r = Ray(vec3[](vec3(0), mat3(gbufferProjection) * vec3(uv, 1)), far); int n; float sum;
    do { sum += march(r, n); } while (sum < 2.0 && n > 1);
    switch (n) { case 1: discard; default: sum = uv.x > 0.5 ? pow(sum, 2.0) : textureLod(colortex0, uv, 1.0).r; }
    gl_FragData[0] = vec4(sum);
}
)";

constexpr std::string_view tests_sample = R"(size = [40, 20]
mc = "1.21.1"
[[test]]
name = "a"
scene = { extends = "empty", end_time = 100, origin = [16, 0, 0] }
buffer = "colortex1"
allow = ["out-of-range"]
variants.b = { set = { FOG = false }, mods = ["voxy"], iris = "1.9" }
expect = [{ measure = "psnr", against = "b", region = [0, 0, 1, 0.5], near = 1, within = 2 },
    { at = [0, 1, 2], radius = 3, channel = "r", minus = { in = "b" }, above = 0 }]
)";

}  // namespace

std::vector<FuzzedParser> file_parsers() {
    static const std::string zip = sample_zip();
    return {{"projects", project_sample, builds_project},
            {"baselines", baseline_sample, applies_baseline},
            {"voxy", voxy_sample, checks_voxy},
            {"labels", labels_sample, mends_labels},
            {"fixes", code_sample, mends_code},
            {"estimates", code_sample, estimates_code},
            {"zips", zip, checks_zip},
            {"tests", tests_sample, reads_tests}};
}

}  // namespace shaderpack::testing
