#include "compiler/frontend.h"
#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

/// The lowered text of a pack's first program, stage after stage.
std::string lowered_text(const Files& files) {
    const auto pack = load(files);
    const Configuration configuration(*pack, {});
    const ProgramSet set = list_programs(configuration, "");
    const Program& program = set.programs.at(0);
    Frontend frontend;
    Diagnostics diagnostics;
    std::string text;
    for (const StageTree& tree :
         frontend.lower(frontend.parse(configuration, program), configuration, program,
                        program.patches[0], diagnostics)) {
        text += print_glsl(tree);
    }
    return text;
}

const std::string legacy_vertex = R"(#version 120
attribute vec4 mc_Entity;
attribute vec2 mc_midTexCoord;
attribute vec4 at_tangent;
uniform vec4 entityColor;
uniform int entityId;
flat varying vec4 color;
void main() {
    gl_Position = ftransform() + gl_ModelViewProjectionMatrix * gl_Vertex;
    color = gl_Color * entityColor + gl_TextureMatrix[1] * gl_MultiTexCoord2 + gl_MultiTexCoord0 + at_tangent;
    color.xyz += gl_NormalMatrix * gl_Normal + mc_Entity.x + mc_midTexCoord.y + float(entityId % 2);
    gl_FogFragCoord = 1f;
};
)";

const std::string legacy_fragment = R"(#version 120
uniform sampler2D texture, gcolor;
uniform sampler2DShadow shadow;
uniform vec4 entityColor;
flat varying vec4 color;
void main() {
    vec4 sample = texture2D(texture, color.xy) + texture2DLod(gcolor, color.xy, 0.0) * shadow2D(shadow, color.xyz).r;
    gl_FragColor = sample * gl_Fog.color * gl_FogFragCoord * entityColor;
}
)";

TEST_CASE("legacy GLSL compiles in every family and vertex format", "[lower]") {
    const std::string program =
        GENERATE(as<std::string>{}, "gbuffers_basic", "shadow", "composite", "dh_terrain");
    CHECK(
        brief(check_files({{program + ".vsh", legacy_vertex}, {program + ".fsh", legacy_fragment}},
                          {}, {.mods = {Mod::DistantHorizons}}))
            .empty());
}

TEST_CASE("core-profile names are supplied in every family", "[lower]") {
    const std::string program =
        GENERATE(as<std::string>{}, "gbuffers_basic", "gbuffers_line", "composite");
    const Files files = {{program + ".vsh", R"(#version 330 core
in vec3 vaPosition; in vec2 vaUV0; uniform mat4 modelViewMatrix, projectionMatrix; out vec2 uv;
void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(vaPosition, 1.0); uv = vaUV0; })"},
                         {program + ".fsh",
                          "#version 150\nout vec4 outColor0, outColor2;\nvoid main() { outColor0 = "
                          "outColor2 = vec4(1.0); }"}};
    CHECK(errors_in(files).empty());
    CHECK(has_text(lowered_text(files), "layout(location = 2) out vec4 outColor2;"));
}

TEST_CASE("entity data passes through geometry and tessellation stages", "[lower]") {
    const std::string head =
        "#version 400 compatibility\nuniform vec4 entityColor;\nuniform int entityId;\n";
    const std::string use = "entityColor * entityId";
    Files files = {
        {"shaders.properties", "iris.features.required = TESSELLATION_SHADERS"},
        {"gbuffers_entities.tcs", head + "layout(vertices = 3) out; void main() { "
                                         "gl_out[gl_InvocationID].gl_Position = entityColor; }"},
        {"gbuffers_entities.tes",
         head + "layout(triangles) in; void main() { gl_Position = entityColor; }"},
        {"gbuffers_entities.gsh", head +
                                      "layout(triangles) in; layout(points, max_vertices = 1) out; "
                                      "void main() { gl_Position = " +
                                      use + "; EmitVertex(); }"},
        {"gbuffers_entities.fsh", head + "void main() { gl_FragData[0] = " + use + "; }"}};
    const Report report = check_files(files);
    CHECK(brief(report).empty());
    CHECK(report.coverage.stages == 5);
    files["gbuffers_entities.tes"] += "\nfloat bad = missing;";
    CHECK(errors_in(files) == Lines{"undeclared-name gbuffers_entities.tes:5"});
    // Iris's own code for an ID does not compile there.
    files["gbuffers_entities.tes"] =
        head + "layout(triangles) in; void main() { gl_Position = " + use + "; }";
    CHECK(errors_in(files) == Lines{"undeclared-name gbuffers_entities.tes:4"});
}

TEST_CASE("a fragment stage alone gets the default vertex stage", "[lower]") {
    const std::string text = lowered_text(
        {{"final.fsh", "#version 120\nvoid main() { gl_FragColor = gl_Color * gl_TexCoord[0]; }"}});
    CHECK(has_text(text, "out vec4 irs_texCoords[3];"));
    CHECK(has_text(text, "iris_FragData0 = irs_Color * irs_texCoords[0];"));
}

TEST_CASE("only geometry passes get an alpha test", "[lower]") {
    const std::string test = "iris_FragData0.a > iris_currentAlphaTest";
    CHECK(has_text(lowered_text({{"gbuffers_hand.fsh", plain_fragment}}), test));
    CHECK_FALSE(has_text(lowered_text({{"composite.fsh", plain_fragment}}), test));
    CHECK_FALSE(has_text(lowered_text({{"gbuffers_hand.fsh", plain_fragment},
                                       {"shaders.properties", "alphaTest.gbuffers_hand = off"}}),
                         "discard"));
}

TEST_CASE("an unused function may have a type error but no syntax error", "[lower]") {
    const auto errors = [](const std::string& code) {
        return errors_in({{"final.fsh", plain_fragment + code}});
    };
    CHECK(errors("void unused() { vec3 a = missing; }").empty());
    CHECK(errors("void unused() { vec3 a = ; }") == Lines{"syntax-error final.fsh:3"});
    CHECK(errors("void kept() { missing; }\nvoid dead() { kept(); }") ==
          Lines{"undeclared-name final.fsh:3"});
    CHECK(errors("void twice(int a) { missing; }\nvoid twice() {}") ==
          Lines{"undeclared-name final.fsh:3"});
}

TEST_CASE("what lax drivers accept is repaired", "[lower]") {
    CHECK(errors_in({{"final.fsh",
                      "#version 330\nfloat f(const float p) { const float a = p; const float b = "
                      "a; return b; };\nvoid main() { f(1.0); }"}})
              .empty());
    CHECK(has_text(lowered_text({{"final.csh",
                                  "#version 430\nlayout(local_size_x = 1) in; buffer B { float[] "
                                  "a; }; void main() {}"}}),
                   "float a[];"));
}

TEST_CASE("varyings are made to fit, or are link errors", "[lower]") {
    const auto files = [](const std::string& output, const std::string& input) -> Files {
        return {{"final.vsh", "#version 330\n" + output},
                {"final.fsh", "#version 330\n" + input +
                                  "\nout vec4 o; void main() { o = vec4(vec3(v), 1.0); }"}};
    };
    CHECK(has_text(lowered_text(files("void main() {}", "flat in int v;")), "flat out int v;"));
    CHECK(
        has_text(lowered_text(files("out vec3 v; void main() {}", "in vec3 v;")), "v = vec3(0);"));
    const Files widened = files("out vec2 a, v; void main() { v = vec2(1.0); }", "in vec3 v;");
    CHECK(has_text(lowered_text(widened), "v = vec3(iris_template_v, vec4(0.0f));"));
    CHECK(errors_in(widened).empty());
    CHECK(errors_in(files("out vec3 v; void main() { v = vec3(1.0); }", "in float v;")).empty());
    CHECK(errors_in(files("out mat3 v; void main() { v = mat3(1.0); }", "in float v;")) ==
          Lines{"link-mismatch final.fsh:2"});
    for (const std::string first : {"uniform sampler2D v;", "struct v { int a; };"}) {
        CHECK(errors_in(files(first + "\nout vec2 v; void main() {}", "in vec3 v;")) ==
              Lines{"redefinition final.vsh:3"});
    }
}

TEST_CASE("a raw texture takes over only samplers of its shape", "[lower]") {
    const auto lowered = [](const std::string& type) {
        return lowered_text(
            {{"composite.fsh", "#version 330\nuniform " + type + " depthtex0; void main() {}"},
             {"shaders.properties",
              "texture.composite.depthtex0 = a.dat TEXTURE_3D R8 1 1 1 RED BYTE"}});
    };
    CHECK(has_text(lowered("sampler3D"), "uniform sampler3D customtex0;"));
    CHECK(has_text(lowered("sampler2D"), "uniform sampler2D depthtex0;"));
}

TEST_CASE("what Iris refuses to patch is an error", "[lower]") {
    CHECK(errors_in({{"final.fsh", plain_fragment + "float iris_size;"}}) ==
          Lines{"reserved-name final.fsh:3"});
    CHECK(errors_in({{"gbuffers_terrain.fsh", plain_fragment},
                     {"gbuffers_terrain.vsh", plain_vertex + "in uint mc_Entity;"}}) ==
          Lines{"attribute-type gbuffers_terrain.vsh:7"});
    const auto signed_entity = [](const std::string& behaviour) {
        return errors_in({{"gbuffers_terrain.fsh", plain_fragment},
                          {"gbuffers_terrain.vsh",
                           plain_vertex + "#extension GL_ARB_gpu_shader5 : " + behaviour +
                               "\nin int mc_Entity;"}});
    };
    CHECK(signed_entity("enable").empty());
    CHECK(signed_entity("disable") == Lines{"attribute-type gbuffers_terrain.vsh:8"});
    const Files collision = {{"gbuffers_terrain.fsh", plain_fragment},
                             {"gbuffers_terrain.vsh", plain_vertex + "float VERTEX_SCALE;"}};
    CHECK(errors_in(collision) == Lines{"redefinition gbuffers_terrain.vsh:7"});
    const Files core_distant = {{"dh_terrain.fsh", "#version 330\nvoid main() {}"}};
    CHECK(errors_in(core_distant).empty());
    CHECK(brief(check_files(core_distant, {}, {.mods = {Mod::DistantHorizons}})) ==
          Lines{"invalid-version dh_terrain.fsh:1"});
}

}  // namespace
}  // namespace shaderpack::testing
