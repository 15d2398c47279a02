#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "compiler/spirv/linked_batch.h"
#include "compiler/spirv/tools.h"
#include "tests/support/json.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

/// What `compile` writes for the overworld.
struct Emitted {
    explicit Emitted(const Files& files, const std::string& language = "spirv")
        : pack(with_vertex_stages(files)),
          result(run({"compile", pack.path(), "--emit", language, "--dimension", "overworld", "-o",
                      pack / "out"})) {}

    std::string path(const std::string& name) const {
        return pack / ("out/default/overworld/" + name);
    }
    Json program(const std::string& name) const {
        return named(Json::parse(read_file(path("manifest.json")))["programs"], name);
    }

    /// Read back from the file, so that the manifest is not taken at its word.
    Interface interface(const std::string& name) const {
        const Words words = words_of(read_file(path(name)));
        REQUIRE(validate_spirv(words).empty());
        return reflect(words);
    }

    TemporaryFolder pack;
    ToolRun result;
};

std::uint32_t number_in_module(const std::vector<InterfaceVariable>& variables,
                               const std::string& name) {
    const InterfaceVariable* variable = find_named(std::span(variables), name);
    REQUIRE(variable != nullptr);
    return variable->declared.value();
}

const Files two_busy_stages = {{"final.vsh", R"(#version 330 compatibility
uniform float viewWidth, unused, far; uniform vec3 sunPosition;
uniform sampler2D noisetex, colortex3;
out mat3 basis; out vec2 taps[3]; out float zenith; out Shade { vec4 tint; float fog; } shade;
void main() {
    gl_Position = ftransform() * viewWidth * far;
    basis = mat3(sunPosition.x); taps = vec2[3](gl_Vertex.xy, gl_Vertex.yx, gl_Vertex.zz);
    zenith = texture(noisetex, vec2(0)).r; shade.tint = texture(colortex3, vec2(0)); shade.fog = far;
})"},
                               {"final.fsh", R"(#version 330 compatibility
uniform vec3 sunPosition; uniform mat4 gbufferProjection; uniform float far; uniform float gain = 1.5;
uniform sampler2D colortex0, noisetex;
in Shade { vec4 tint; float fog; } lit; in float zenith; in vec2 taps[3];
void main() {
    gl_FragData[0] = gbufferProjection * texture(colortex0, taps[2]) * texture(noisetex, sunPosition.xy) * lit.tint * zenith * far * gain;
})"}};

}  // namespace

TEST_CASE("the stages of a program agree on locations, bindings and offsets", "[spirv]") {
    const Emitted emitted(two_busy_stages);
    REQUIRE(emitted.result.status == 0);
    const Interface vertex = emitted.interface("final.vert.spv");
    const Interface fragment = emitted.interface("final.frag.spv");
    for (const char* name : {"Shade", "taps", "zenith"})
        CHECK(number_in_module(vertex.outputs, name) == number_in_module(fragment.inputs, name));
    CHECK(number_in_module(vertex.outputs, "basis") ==
          number_in_module(vertex.outputs, "Shade") + 2);
    CHECK(number_in_module(vertex.outputs, "zenith") ==
          number_in_module(vertex.outputs, "taps") + 3);

    CHECK(number_in_module(fragment.samplers, "colortex0") == 0);
    CHECK(number_in_module(vertex.samplers, "colortex3") == 1);
    const Json program = emitted.program("final");
    for (const Interface& stage : {vertex, fragment}) {
        CHECK(number_in_module(stage.samplers, "noisetex") == 2);
        CHECK(number_in_module(stage.buffers, "ProgramUniforms") == 3);
        for (const BlockMember& member : stage.buffers[0].members)
            CHECK(named(program["uniforms"], member.name)["offset"] == member.offset);
    }
    CHECK(names_in(program["uniforms"]) ==
          Lines{"far", "gain", "gbufferProjection", "sunPosition", "viewWidth"});
    CHECK(named(program["uniforms"], "viewWidth")["offset"] == 92);
    CHECK(named(program["uniforms"], "gain")["initial"] == "1.5");
    CHECK(named(program["stages"][1]["inputs"], "taps")["type"] == "vec2[3]");
}

TEST_CASE("the author's locations stay, and a geometry stage links on both sides", "[spirv]") {
    const Emitted emitted(Files{{"composite.vsh",
                                 "#version 430\nlayout(location = 0) out vec2 given; out mat2 "
                                 "other;\nvoid main() { given = vec2(1); other = mat2(1); }"},
                                {"composite.gsh", R"(#version 430
layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec2 given[]; in mat2 other[]; out vec2 result;
void main() { result = other[1] * given[0]; EmitVertex(); })"},
                                {"composite.fsh", R"(#version 430
/* RENDERTARGETS: 4,2,7 */
in vec2 result; out vec4 second; layout(location = 0) out vec4 first; out vec4 last;
void main() { last = first = second = result.xyxy; })"}});
    const Interface geometry = emitted.interface("composite.geom.spv");
    const Interface fragment = emitted.interface("composite.frag.spv");
    CHECK(number_in_module(geometry.inputs, "given") == 0);
    CHECK(number_in_module(geometry.inputs, "other") ==
          number_in_module(emitted.interface("composite.vert.spv").outputs, "other"));
    CHECK(number_in_module(geometry.outputs, "result") ==
          number_in_module(fragment.inputs, "result"));
    CHECK(number_in_module(fragment.outputs, "second") == 1);
    CHECK(number_in_module(fragment.outputs, "last") == 2);
    CHECK(emitted.program("composite")["render_targets"] == Json{4, 2, 7});
}

TEST_CASE("the manifest says how images and buffers are used", "[spirv]") {
    const Emitted emitted(Files{{"final.fsh", plain_fragment}, {"composite.csh", R"(#version 430
layout(local_size_x = 8) in;
layout(rgba8) uniform image2D colorimg0, colorimg1; layout(r32ui) uniform uimage2D colorimg2;
layout(std430, binding = 3) buffer Lights { vec4 sun; float levels[]; };
void main() {
    imageStore(colorimg1, ivec2(0), imageLoad(colorimg0, imageSize(colorimg1)) * sun);
    imageAtomicAdd(colorimg2, ivec2(0), 1u);
})"}});
    const Json program = emitted.program("composite");
    const auto use = [](const Json& each) {
        return std::string(each["read"] ? "r" : "") + (each["written"] ? "w" : "");
    };
    CHECK(use(named(program["images"], "colorimg0")) == "r");
    CHECK(use(named(program["images"], "colorimg1")) == "w");
    CHECK(use(named(program["images"], "colorimg2")) == "rw");
    CHECK(named(program["images"], "colorimg2")["type"] == "uimage2D");
    const Json lights = named(program["buffers"], "Lights");
    CHECK(use(lights) == "r");
    CHECK(lights["index"] == 3);
    CHECK(named(lights["members"], "levels")["offset"] == 16);
}

TEST_CASE("GLSL that only OpenGL takes is rewritten for Vulkan", "[spirv]") {
    const Emitted emitted(Files{{"final.fsh", R"(#version 330
uniform sampler2D sampler; uniform sampler2DShadow shadowtex0; uniform bool hideGUI;
layout(shared) uniform Extra { float bias; };
struct Lamp { vec3 at; float power; }; const int lamps = 2; uniform Lamp lamp[lamps];
out vec4 color; float total = 0.0;
float count() { return total += bias; }
float unread = count();
mediump vec4 texture3D(sampler2D s) { return texture2DLod(s, vec2(0), 0.0); }
void main() { color = hideGUI ? texture3D(sampler) : shadow2D(shadowtex0, lamp[1].at) * total; })"}});
    INFO(emitted.result.out);
    CHECK_FALSE(has_text(emitted.result.out, "untranslatable"));
    const Json program = emitted.program("final");
    CHECK(names_in(program["samplers"]) == Lines{"sampler", "shadowtex0"});
    CHECK(named(program["uniforms"], "lamp")["size"] == 32);
    CHECK(named(program["buffers"], "Extra")["read"] == true);
}

TEST_CASE("a long table is validated without its numbers, and compiled with them", "[spirv]") {
    std::string table = "#version 330\nout vec4 color; const float table[3000] = float[3000](0.5";
    for (int entry = 1; entry < 3000; ++entry) table += fmt::format(", {}.5", entry);
    const auto pack = load(with_vertex_stages(
        {{"final.fsh", table + ");\nvoid main() { color = vec4(table[int(gl_FragCoord.x)]); }"}}));
    const Plan plan = make_plan(*pack, {});
    for (const Tables tables : {Tables::AsWritten, Tables::Blank}) {
        SpirvBatch batch(distinct_setups(plan), 1, tables);
        batch.compile_plain(batch.all());
        const BatchStage& stage = *batch.programs().at(0).stages.at(1);
        CHECK(stage.complaint.empty());
        CHECK(has_text(stage.text, "2999.5") == (tables == Tables::AsWritten));
    }
}

TEST_CASE("a table too long for one instruction is refused, not misread", "[spirv]") {
    for (const int entries : {65'532, 65'533, 65'536}) {
        CAPTURE(entries);
        std::string table = "#version 330\nout vec4 color; const float table[] = float[](0.5";
        for (int entry = 1; entry < entries; ++entry) table += ", 0.5";
        table += ");\nvoid main() { color = vec4(table[int(gl_FragCoord.x)]); }";
        const auto pack = load(with_vertex_stages({{"final.fsh", table}}));
        const Plan plan = make_plan(*pack, {});
        SpirvBatch batch(distinct_setups(plan), 1, Tables::Blank);
        batch.compile_plain(batch.all());
        CHECK(batch.programs().at(0).stages.at(1)->complaint ==
              (entries > 65'532 ? "a table has more than 65,532 entries" : ""));
    }
}

TEST_CASE("what SPIR-V cannot express is a note that names it", "[spirv]") {
    const Files files = {{"final.fsh", R"(#version 330 compatibility
uniform sampler2DRect layer;
void main() { gl_FragData[0] = texture(layer, vec2(0)); })"}};
    const Emitted emitted(files);
    CHECK(emitted.result.status == 0);
    CHECK(has_text(emitted.result.out, "note[untranslatable]"));
    CHECK(has_text(emitted.result.out, "shaders/final.fsh"));
    CHECK(emitted.program("final")["stages"][1]["file"].is_null());
    CHECK(emitted.program("final")["stages"][0]["file"] == "final.vert.spv");

    const ToolRun built = run({"build", emitted.pack.path(), "-o", emitted.pack / "pack.zip"});
    CHECK(built.status == 0);
    CHECK(has_text(built.err, "1 of 2 stages passed SPIR-V validation"));
    const ToolRun quick =
        run({"build", emitted.pack.path(), "-o", emitted.pack / "quick.zip", "--no-spirv"});
    CHECK_FALSE(has_text(quick.out + quick.err, "SPIR-V"));
    CHECK(read_file(emitted.pack / "quick.zip") == read_file(emitted.pack / "pack.zip"));
}

TEST_CASE("a subroutine is never compiled into something else", "[spirv]") {
    const Emitted emitted(Files{{"final.fsh", R"(#version 400 compatibility
subroutine vec4 Tint();
subroutine(Tint) vec4 red() { return vec4(1, 0, 0, 1); }
subroutine uniform Tint tint;
void main() { gl_FragData[0] = tint(); })"}});
    CHECK(emitted.result.status == 0);
    CHECK(has_text(emitted.program("final")["notes"][0].get<std::string>(), "subroutine"));
}

TEST_CASE("a fault in the pack stays one error, with no note beside it", "[spirv]") {
    const Emitted emitted(Files{
        {"final.fsh", "#version 330 compatibility\nvoid main() { gl_FragData[0] = missing; }"}});
    CHECK(emitted.result.status == 1);
    CHECK_FALSE(has_text(emitted.result.out, "untranslatable"));
}

TEST_CASE("MSL and HLSL keep the program's numbers", "[spirv]") {
    const std::string metal = read_file(Emitted(two_busy_stages, "msl").path("final.frag.metal"));
    CHECK(has_text(metal, "noisetex [[texture(2)]]"));
    CHECK(has_text(metal, "[[buffer(0)]]"));
    const std::string hlsl = read_file(Emitted(two_busy_stages, "hlsl").path("final.vert.hlsl"));
    CHECK(has_text(hlsl, "noisetex : register(t2, space0)"));
    CHECK(has_text(hlsl, "viewWidth : packoffset(c5.w)"));
}

TEST_CASE("stages that differ only in unused code are compiled once", "[spirv]") {
    const auto fragment = [](const std::string& code) {
        return "#version 330 compatibility\n" + code +
               "void main() { gl_FragData[0] = vec4(near, far, 0, 1); }";
    };
    const auto pack = load(with_vertex_stages(
        {{"composite.fsh", fragment("uniform float near, far;")},
         {"composite1.fsh", fragment("uniform float far; uniform float idle, near; float f() { "
                                     "return idle; } float g() { return f(); }")},
         {"composite2.fsh", fragment("uniform float near; const float far = 1.0;")}}));
    const Plan plan = make_plan(*pack, {});
    CHECK(SpirvBatch(distinct_setups(plan), 1).distinct_stages() == 3);
}

TEST_CASE("every stage of Snell's presets becomes valid SPIR-V, MSL and HLSL", "[spirv][snell]") {
    const auto pack =
        std::make_unique<Pack>(PackFiles::open(SHADERPACK_SOURCE_DIR "/shaderpack"), Environment());
    const Plan plan = make_plan(*pack, {});
    SpirvBatch batch(distinct_setups(plan), 0);
    Memo memo;
    batch.compile_optimized(batch.all(), memo);
    std::size_t stages = 0;
    for (const Language language : {Language::Msl, Language::Hlsl}) {
        for (const auto& program : link_programs(batch.all(), language, 0, memo)) {
            if (!program) continue;
            for (const Diagnostic& note : program->notes)
                FAIL(note.place.file << ": " << note.message.text());
            for (const SpirvStage& stage : program->stages) stages += stage.contents ? 1 : 0;
            REQUIRE(program->stages.back().contents);
        }
    }
    CHECK(stages > 1000);
}

}  // namespace shaderpack::testing
