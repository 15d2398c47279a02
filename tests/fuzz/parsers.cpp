#include "tests/fuzz/parsers.h"

#include "compiler/frontend.h"
#include "compiler/pack/expression_set.h"
#include "compiler/syntax/printer.h"
#include "renderer/scene/scene_file.h"
#include "tests/fuzz/asset_parsers.h"
#include "tests/fuzz/file_parsers.h"
#include "tests/fuzz/save_parsers.h"
#include "tests/support/test_pack.h"
#include "validator/log/logged_stage.h"
#include "validator/rules/rules.h"

namespace shaderpack::testing {
namespace {

std::unique_ptr<Pack> pack_with(const std::string& path, std::string_view text) {
    static const Environment environment;
    Files files = {{"final.fsh", "#version 330\n#include \"settings.glsl\"\nvoid main() {}\n"},
                   {"settings.glsl", "#define FOG\n#define LEVEL 1 // [1 2]\n#ifdef FOG\n#endif\n"},
                   {"shaders.properties", "screen = *\nprofile.low = !FOG LEVEL=2\n"}};
    files[path] = text;
    return load(files, environment);
}

bool preprocesses(std::string_view input) {
    const auto pack = pack_with("final.fsh", input);
    const Configuration configuration(*pack, {});
    const Program program = list_programs(configuration, "").programs.at(0);
    if (program.is_incomplete()) return false;
    const auto stage = Frontend(true).parse(configuration, program).back();
    print_preprocessed(*stage->source, pack->sources);
    Diagnostics diagnostics = stage->diagnostics;
    ProgramRules().check_stage(*pack, program, *stage, diagnostics);
    return !has_errors(diagnostics);
}

/// Each of the input's stages, split at `@`, is lowered in every way and then goes to the rules.
bool lowers(std::string_view input) {
    static const Environment environment;
    const std::size_t split = std::min(input.find('@'), input.size());
    const char* name = input.size() % 2 == 0 ? "gbuffers_textured" : "composite";
    const auto pack = load(
        {{fmt::format("{}.vsh", name), std::string(input.substr(0, split))},
         {fmt::format("{}.fsh", name), std::string(input.substr(split + (split < input.size())))}},
        environment);
    const Configuration configuration(*pack, {});
    const Program program = list_programs(configuration, "").programs.at(0);
    if (program.is_incomplete()) return false;
    Frontend frontend;
    const ParsedProgram parsed = frontend.parse(configuration, program);
    bool has_lowered = false;
    for (const Patch& patch : program.patches) {
        Diagnostics diagnostics;
        const auto lowered =
            frontend.lower_for_glslang(parsed, configuration, program, patch, diagnostics);
        if (lowered.empty() || std::exchange(has_lowered, true)) continue;
        for (const StageTree& tree : lowered) print_glsl(tree);
        ProgramFacts facts;
        ProgramRules().check_program({*pack, program, parsed, lowered, false}, facts, diagnostics);
    }
    return has_lowered;
}

bool explains_log(std::string_view input) {
    static const PackFiles files = files_in_memory(
        with_vertex_stages({{"composite.fsh", plain_fragment + "float fog = 1.0;\n"},
                            {"gbuffers_basic.fsh", plain_fragment}}));
    const PlayerLog log = read_player_log(input);
    const Pack pack(files, {load_target(target_for(log))});
    const Configuration configuration(pack, {});
    const ProgramSet set = list_programs(configuration, "");
    Frontend frontend;
    for (const LoggedFailure& failure : log.failures) {
        for (const LoggedStage& stage : LoggedStage::of(failure, configuration, set, frontend))
            stage.place(failure.errors);
    }
    return log.failures.size() > 2;
}

bool passes_pack_rules(const Pack& pack) {
    Diagnostics diagnostics = pack.diagnostics;
    check_pack_rules(pack, diagnostics);
    const Plan plan = make_plan(pack, {});
    for (const Setup& setup : plan.setups) {
        check_configuration_rules(setup.configuration, diagnostics);
        if (has_errors(setup.configuration.diagnostics)) return false;
    }
    return !has_errors(diagnostics);
}

bool reads_properties(std::string_view input) {
    return passes_pack_rules(*pack_with("shaders.properties", input));
}

bool reads_options(std::string_view input) {
    const auto pack = pack_with("settings.glsl", input);
    return passes_pack_rules(*pack) && !pack->options.all().empty();
}

bool evaluates(std::string_view input) {
    const ExpressionSource sources[] = {{"a", UniformType::Float, std::string(input)},
                                        {"b", UniformType::Int, std::string(input)},
                                        {"c", UniformType::Vec3, std::string(input)}};
    ExpressionSet set = resolve_expressions(sources, Environment());
    ExpressionInputs inputs{[](const std::string&) {
        return UniformValue{UniformType::Mat4, {2}};
    }};
    for (ExpressionSet::Entry& entry : set.entries) evaluate(entry.expression, inputs);
    return !set.entries.empty();
}

bool reads_id_map(std::string_view input) {
    const auto pack =
        pack_with(input.size() % 4 == 0 ? "item.properties" : "block.properties", input);
    Diagnostics diagnostics;
    check_id_map_rules(*pack, {}, diagnostics);
    return !has_errors(diagnostics);
}

bool reads_scene(std::string_view input) {
    Scene scene;
    change_scene(scene, input, "input");
    return true;
}

constexpr FuzzedParser parsers[] = {
    {"preprocessor", R"(#version 330
#extension GL_ARB_gpu_shader5 : enable
#include "/settings.glsl"
#define JOIN(a, b) a ## b
#define ALL(x, ...) x(__VA_ARGS__) \
    + __LINE__
#if defined(FOG) && LEVEL * 2 > (0x1 << 1) % 3 ? 1 : !MC_VERSION
const int JOIN(shadowMap, Resolution) = 1024;
#elif 0
#error never
#else
#undef FOG
#endif
/* const vec4 colortex1ClearColor = vec4(0.0, 0.5, 1.0, 1.0); */
/* RENDERTARGETS: 0,1 */
void main() { float x = ALL(max, 1.0, LEVEL.0); }
)",
     preprocesses},
    {"lowering", R"(#version 120
attribute vec4 mc_Entity; attribute vec2 mc_midTexCoord;
varying vec2 uv, light; uniform int entityId;
struct S { float a[2]; };
float f(const in S s, out int n) { for (int i = 0; i < 2; ++i) { n = i; if (s.a[i] > 0.) break; } return 1f; }
void main() { uv = (gl_TextureMatrix[0] * gl_MultiTexCoord0).xy; gl_Position = ftransform(); }
@#version 330 compatibility
in vec2 uv; flat in int lost; uniform sampler2D texture; uniform vec4 entityColor;
layout(std430, binding = 0) buffer B { uint cells[]; } b;
void main() { vec4 c; switch (lost) { case 1: discard; default: c = gl_Fog.color; }
    do { c.x += 1.0; } while (c.x < 2.0);
    gl_FragData[0] = lost > 0 ? texture2D(texture, uv) : c; }
)",
     lowers},
    {"properties", R"(screen = [MORE] <empty> <profile> FOG
screen.MORE = LEVEL \
    *
sliders = LEVEL
profile.low = !FOG LEVEL:2 !program.composite
profile.high = profile.low FOG
#if LEVEL == 1 && defined FOG
program.final.enabled = FOG && !(FOG || false)
#endif
iris.features.optional = SSBO CUSTOM_IMAGES
blend.final.colortex1 = ONE ZERO ONE ZERO
alphaTest.gbuffers_water = GREATER 0.1
size.buffer.colortex1 = 0.5 0.5
scale.composite = 0.5
flip.composite.colortex2 = true
texture.composite.colortex3 = a.dat TEXTURE_3D RGBA8 2 2 2 RGBA UNSIGNED_BYTE
image.cells = cellSampler RED_INTEGER R32UI UNSIGNED_INT true false 4 4 4
bufferObject.0 = 16 true 1.0 1.0
variable.float.a = smooth(1, rainStrength, 2, 3)
uniform.vec2.b = vec2(a, \u0031)
)",
     reads_properties},
    {"options", R"(#define FOG // Thick.
//#define BLOOM
#define LEVEL 1 // How much [0 1 2]
#define GAIN -0.5 //[-0.5 1e2 x]
const float sunPathRotation = -30.0; // [-30.0 0.0]
const bool shadowHardwareFiltering = true;
/*
const int shadowMapResolution = 512; // [512 1024]
*/
#ifdef FOG
#endif
#ifndef BLOOM
#endif
)",
     reads_options},
    {"expressions",
     "if(in(worldTime % 7, 1, 0x2) && !(rainStrength >= .5f), smooth(1, cameraPosition.y, 2, 3), "
     "-fmod(gbufferModelView.2.1, 3) / max(1, randomInt(0, 4), floor(vec2(1, pi).x)))",
     evaluates},
    {"id_maps", R"(#ifdef FOG
block.10 = stone minecraft:oak_door:half=upper:facing=north,south \
#if MC_VERSION >= 11300
    %logs mod:thing 31:2 \
#endif
    water
#endif
block.11 = stone wheat:age=7
item.3 = torch
layer.translucent = glass
)",
     reads_id_map},
    {"logs", R"([10:00:01] [main/INFO]: Loading Minecraft 1.21.1 with Fabric Loader 0.16.9
	- iris 1.8.8+mc1.21.1
	- distanthorizons 2.3.0
[10:00:02] [Render thread/INFO]: OpenGL Renderer: Radeon
[10:00:03] [Render thread/INFO]: Profile: low (+1 option changed by user)
[10:00:03] [Render thread/INFO]: Using shaderpack: mine.zip
[10:00:04] [Render thread/INFO]: Creating pipeline for dimension minecraft:the_end
[10:00:04] [Render thread/WARN]: Shader compilation log for composite.fsh: 0(4) : error C1503: undefined variable "fog"
basic: basic: 0:3(1): error: syntax error, unexpected SAMPLE
[10:00:05] [Render thread/ERROR]: [Shaders] Error compiling vertex shader: /shaders/composite.vsh
[10:00:05] [Render thread/INFO]: [Shaders] File: 1 = /shaders/lib.glsl
ERROR: 1:2: 'uv' : undeclared identifier
FOG=false
)",
     explains_log},
    {"scenes", R"(biome = "forest"
time = "day"
render_distance = 4
blocks = [
    { block = "spruce_log[axis=x]", at = [-5, 69, 6], to = [5, 69, 6], replace = "air" },
    { block = "glass", at = [6, 65, 3], to = [9, 68, 5], shape = "hollow" },
]
trees = [{ kind = "oak", at = [-2, 64, 22] }]
entities = [{ type = "item", block = "stone", at = [0.5, 64, 4.2], yaw = 30, glint = true }]
[camera]
position = [0.5, 65.62, 0.5]
pitch = 8
[player]
hand = "gold_block"
[terrain]
kind = "flat"
)",
     reads_scene},
};

}  // namespace

std::span<const FuzzedParser> fuzzed_parsers() {
    static const std::vector<FuzzedParser> all = [] {
        std::vector<FuzzedParser> found = save_parsers();
        found.push_back(model_parser());
        std::ranges::copy(file_parsers(), std::back_inserter(found));
        found.insert(found.begin(), std::begin(parsers), std::end(parsers));
        return found;
    }();
    return all;
}

}  // namespace shaderpack::testing
