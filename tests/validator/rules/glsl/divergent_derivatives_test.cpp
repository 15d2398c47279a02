#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

/// The warnings and errors, then each note with "note " before it.
Lines findings_and_notes(const Files& files) {
    Lines lines = findings_in(files);
    for (const std::string& line : brief(check_files(files), Severity::Note))
        lines.push_back("note " + line);
    return lines;
}

/// `functions` is on line 3, and `body`, which changes `c`, on line 4.
Lines derivative_findings(const std::string& body, const std::string& functions = "",
                          const std::string& program = "gbuffers_terrain") {
    return findings_and_notes(
        {{program + ".vsh",
          stage_330("in vec4 mc_Entity; out vec2 uv; out float id, range; flat out vec2 corner;\n"
                    "void main() { gl_Position = ftransform(); corner = uv = gl_MultiTexCoord0.xy; "
                    "id = mc_Entity.x; range = length(gl_Vertex.xyz); }")},
         {program + ".fsh",
          stage_330("uniform sampler2D gtexture, normals, noisetex; uniform float near; in vec2 "
                    "uv; in float id, range; flat in vec2 corner;\n" +
                    functions + "\nvoid main() { vec4 c = texture(gtexture, uv); " + body +
                    " gl_FragData[0] = c; }")}});
}

const Lines derivative_in_main{"note divergent-derivative gbuffers_terrain.fsh:4"};
const Lines derivative_in_helper{"note divergent-derivative gbuffers_terrain.fsh:3"};

TEST_CASE("a derivative needs every neighbour to have come the same way", "[derivatives]") {
    for (const char* body :
         {"if (c.a > 0.5) c += texture(normals, uv);",
          "if (range < 32.0) { vec2 p = uv + 0.1; c += texture2D(normals, p); }",
          "c.x += uv.x > 0.5 ? dFdx(uv.x * uv.y) : 0.0;",
          "gl_FragData[0] = c; if (c.a < 0.5) return; c.x = fwidth(c.x * 2.0);",
          "bool deep = false; if (c.a < 0.5) deep = true; if (deep) c.x = dFdy(c.x + 1.0);",
          "for (int i = 0; i < 4; ++i) { if (c.a > 0.5) continue; c += texture(normals, uv + i); }",
          "if (c.a > 0.5) { c += texture(normals, uv * 2.0); c += texture(normals, uv * 3.0); }"}) {
        INFO(body);
        CHECK(derivative_findings(body) == derivative_in_main);
    }
}

TEST_CASE("a loop that neighbours leave at different turns is a warning", "[derivatives]") {
    for (const char* body :
         {"vec2 p = uv; while (texture(normals, p).a < 0.5) p += 0.1;",
          "vec2 p = uv; for (int i = 0; i < 4; ++i) { c = texture(normals, p); p += 0.1; if "
          "(c.a > 0.5) break; }",
          "if (c.a > 0.5) { for (float x = uv.x; x < 1.0; x += 0.1) c.x += dFdx(x * x); }"}) {
        INFO(body);
        CHECK(derivative_findings(body) == Lines{"divergent-derivative gbuffers_terrain.fsh:4"});
    }
}

TEST_CASE("derivatives are fine where neighbours agree, or no level is chosen", "[derivatives]") {
    for (const char* body :
         {"if (near > 0.5) c += texture(normals, uv * 2.0);",
          "if (gl_FragCoord.x > 640.0) return; c += texture(normals, uv * 2.0) + dFdx(uv.x * "
          "uv.y);",
          "if (id == 3.0 || corner.x > 0.5) c += texture(normals, uv * 2.0);",
          "for (int i = 0; i < 4; ++i) c += texture(normals, uv + i);",
          "if (c.a > 0.5) c += textureLod(normals, uv * 2.0, 0.0) + texture(noisetex, uv * 2.0);",

          "if (c.a > 0.5) c += texture(normals, corner * 2.0);",
          "if (c.a < 0.1) { discard; return; } c += texture(normals, uv * 2.0);",
          "float k = near; if (k > 0.5) c += texture(normals, uv * 2.0); k = c.a; c *= k;",
          "vec2 p = uv; for (int i = 0; i < 4; ++i) { p += 0.1; if (c.a > p.x) break; } c += "
          "texture(normals, p * 2.0);"}) {
        INFO(body);
        CHECK(derivative_findings(body).empty());
    }
}

TEST_CASE("divergence is followed through calls and outputs", "[derivatives]") {
    const std::string fetch = "vec4 fetch(sampler2D s, vec2 p) { return texture(s, p); }";
    CHECK(derivative_findings("if (c.a > 0.5) c += fetch(normals, uv * 2.0);", fetch) ==
          derivative_in_helper);
    CHECK(derivative_findings("if (near > 0.5) c += fetch(normals, uv);", fetch).empty());
    CHECK(
        derivative_findings(
            "c += fetch(normals, uv * 2.0); if (c.a > 0.5) c += fetch(noisetex, uv * 2.0);", fetch)
            .empty());

    const std::string use = "float k = near; get(k); if (k > 0.5) c.x = dFdx(c.x * 2.0);";
    CHECK(derivative_findings(use, "void get(out float k) { k = uv.x; }") == derivative_in_main);
    CHECK(derivative_findings(use, "void get(float k) { k = uv.x; }").empty());
}

TEST_CASE("a buffer has levels to choose from only where its pass builds them", "[derivatives]") {
    const auto findings = [](const std::string& directive, const std::string& condition) {
        return findings_and_notes(
            {{"final.fsh",
              writing("uniform sampler2D colortex0, depthtex0; in vec2 uv;" + directive,
                      condition + " ? texture(colortex0, uv * 0.5) : vec4(0.0)")}});
    };
    const std::string mipmaps = "\nconst bool colortex0MipmapEnabled = true;";
    CHECK(findings(mipmaps, "texture(depthtex0, uv).x < 1.0") ==
          Lines{"note divergent-derivative final.fsh:4"});
    CHECK(findings("", "texture(depthtex0, uv).x < 1.0").empty());
    CHECK(findings(mipmaps, "uv.x < 0.5").empty());
}

}  // namespace
}  // namespace shaderpack::testing
