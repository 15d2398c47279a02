#include "compiler/pack/uniform_table.h"
#include "compiler/preprocess/scanner.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

/// The rules of the findings of one severity, under each of some versions of Iris.
std::string verdicts(const Files& files, std::initializer_list<const char*> versions,
                     Severity severity = Severity::Error) {
    Lines all;
    for (const char* version : versions) {
        Lines rules;
        for (const std::string& line :
             brief(check_files(files, {}, installation(version)), severity))
            add_once(rules, line.substr(0, line.find(' ')));
        all.push_back(rules.empty() ? "ok" : join(rules, "+"));
    }
    return join(all, " ");
}

Files with_vertex_code(const std::string& program, const std::string& globals,
                       const std::string& body = "",
                       const std::string& version = "330 compatibility") {
    return {{program + ".vsh",
             fmt::format("#version {}\n{}\nvoid main() {{ {} gl_Position = vec4(1.0); }}", version,
                         globals, body)},
            {program + ".fsh", plain_fragment}};
}

Files with_properties(const std::string& text) {
    return {{"final.fsh", plain_fragment}, {"shaders.properties", text}, {"four.bin", "abcd"}};
}

TEST_CASE("one of --iris and --mc implies the other", "[loaders]") {
    const auto chosen = [](const char* iris, const char* minecraft) {
        const Target target = installation(iris, minecraft).target;
        return fmt::format("{} {} {}", version_text(target.loader->version),
                           version_text(target.minecraft), version_text(target.loader->modelled));
    };
    CHECK(chosen("", "") == "1.10.6 1.21.11 1.10.6");
    CHECK(chosen("1.7.5", "") == "1.7.5 1.20.1 1.7.5");
    CHECK(chosen("1.8.1", "") == "1.8.1 1.21.1 1.8.8");
    CHECK(chosen("", "1.21.1") == "1.8.8 1.21.1 1.8.8");
    CHECK(chosen("", "1.21.10") == "1.9.7 1.21.10 1.9.7");
    CHECK(chosen("", "26.1") == "1.11.2 26.1 1.10.6");
    CHECK(chosen("", "1.18.2") == "1.6.11 1.18.2 1.7.5");
    CHECK(chosen("1.10.6", "1.20.1") == "1.10.6 1.20.1 1.10.6");
    CHECK(installation("1.8.8", "", "optifine").target.minecraft == parse_version("1.21.11"));
}

TEST_CASE("the summary names the release that stood in", "[loaders]") {
    const auto not_checked = [](const char* iris) {
        return join(check_files({{"final.fsh", plain_fragment}}, {}, installation(iris))
                        .coverage.not_checked,
                    "\n");
    };
    CHECK(not_checked("1.9.7").empty());
    CHECK(has_text(not_checked("1.11.2"), "1.10.6 stood in"));
}

TEST_CASE("the loaders' files name only what the tables have", "[loaders]") {
    for (const std::string& name : Loader::listed(Supply::Format))
        CHECK((find_named(texture_formats(), name) != nullptr ||
               find_named(pixel_types(), name) != nullptr));
    for (const std::string& name : Loader::listed(Supply::Program))
        CHECK((parse_program_name(name, Stage::Fragment) ||
               parse_program_name(name, Stage::Compute)));
    for (const std::string& name : Loader::listed(Supply::Uniform)) {
        INFO(name);
        CHECK(Loader::find("iris").adds(Supply::Uniform, name) ==
              (find_builtin_uniform(name) != nullptr));
    }
}

TEST_CASE("each release injects its own names", "[loaders]") {
    const auto releases = {"1.7.5", "1.8.0", "1.8.8", "1.9.7", "1.10.6"};
    const auto declaring = [&](const char* program, const std::string& code) {
        return verdicts(with_vertex_code(program, code), releases);
    };
    CHECK(declaring("gbuffers_water", "vec2 signNotZero(vec2 v) { return v; }") ==
          "ok ok ok ok redefinition");
    CHECK(declaring("gbuffers_water", "float signNotZero(float v) { return v; }") ==
          "ok ok ok ok ok");
    CHECK(declaring("gbuffers_water", "vec3 oct_to_vec3(vec2 v) { return v.xyx; }") ==
          "ok redefinition redefinition redefinition ok");
    CHECK(declaring("gbuffers_water", "float TEXTURE_FUZZ_AMOUNT;") == "ok redefinition ok ok ok");
    CHECK(declaring("gbuffers_water", "float u_TexCoordShrink;") ==
          "ok ok redefinition redefinition redefinition");
    CHECK(declaring("gbuffers_clouds", "float CloudFaces;") ==
          "ok ok ok redefinition redefinition");
    CHECK(declaring("gbuffers_hand", "float CloudFaces, signNotZero;") == "ok ok ok ok ok");
    CHECK(declaring("gbuffers_hand", "in float mc_chunkFade;") == "ok ok ok ok redefinition");
    const Files fading = {
        {"gbuffers_hand.fsh", "#version 120\nvoid main() { gl_FragColor = vec4(mc_chunkFade); }"}};
    CHECK(verdicts(fading, {"1.9.7", "1.10.6"}) == "undeclared-name ok");
}

TEST_CASE("all that a release injects compiles", "[loaders]") {
    const char* version = GENERATE("1.7.5", "1.8.0", "1.8.8", "1.10.6");
    // A member of a structure names it without a clash.
    const Environment environment = installation(version);
    const std::string& code = environment.loader().injected(Injection::Terrain);
    Lines names;
    for (const Token& token : scan_fragment(code)) {
        if (token.symbol.kind() == SymbolKind::Identifier &&
            !token.symbol.text().starts_with("iris_"))
            add_once(names, token.symbol.text());
    }
    REQUIRE(contains(names, "_material_mip_bias"));
    CHECK(verdicts(with_vertex_code("gbuffers_water",
                                    fmt::format("struct All {{ int {}; }};", join(names, ", "))),
                   {version}) == "ok");
}

TEST_CASE("releases patch attributes and matrices differently", "[loaders]") {
    const auto core = [](const char* globals, const char* body = "") {
        return verdicts(with_vertex_code("gbuffers_water", globals, body, "330 core"),
                        {"1.7.5", "1.8.8", "1.10.6"});
    };
    CHECK(core("void f() {}\nin ivec2 vaUV2;") == "attribute-type ok ok");
    CHECK(core("in ivec2 vaUV2;", "ivec2 light = vaUV2;") == "ok type-mismatch type-mismatch");
    CHECK(core("in int mc_Entity;") == "ok attribute-type attribute-type");
    CHECK(core("uniform mat4 projectionMatrix; void f(mat4 projectionMatrix) { "
               "projectionMatrix[0].x = 1.0; }",
               "f(mat4(1.0));") == "ok ok invalid-assignment");
    CHECK(verdicts(with_vertex_code("gbuffers_hand", "", "mat4 m = projectionMatrixInverse;",
                                    "330 core"),
                   {"1.8.8", "1.9.7"}) == "ok undeclared-name");
    // Iris 1.7 gives the driver GLSL 410.
    CHECK(verdicts(with_vertex_code("final", "", "uint n = 1;", "120"), {"1.7.5", "1.8.8"}) ==
          "ok type-mismatch");
    CHECK(verdicts(with_vertex_code("final", "", "float sample = 1.0;", "120"),
                   {"1.7.5", "1.8.8"}) == "syntax-error ok");
}

TEST_CASE("Iris's patcher has quirks in every release", "[loaders]") {
    const auto verdict = [](const char* globals, const char* body) {
        return verdicts(with_vertex_code("final", globals, body), {"1.10.6"});
    };
    CHECK(verdict("float f(const float) { return 1.0; }", "f(1.0);") == "invalid-glsl");
    CHECK(verdict("float f(const float) { return 1.0; }", "") == "ok");
    CHECK(verdict("", "float x = 08;") == "ok");
    CHECK(verdict("", "int x = 08;") == "type-mismatch");
    CHECK(verdict("", "int x = 0XFF;") == "syntax-error");

    const Files lines = with_vertex_code("gbuffers_line", "");
    CHECK(verdicts(lines, {"1.10.6"}) == "invalid-version");
    CHECK(brief(check_files(lines, {}, installation("", "", "iris-nvidia"))).empty());
}

TEST_CASE("releases read different properties", "[loaders]") {
    const auto releases = {"1.7.5", "1.8.0", "1.8.8", "1.10.6"};
    const auto errors = [&](const char* text) { return verdicts(with_properties(text), releases); };
    const auto warnings = [&](const char* text) {
        return verdicts(with_properties(text), releases, Severity::Warning);
    };
    CHECK(warnings("iris.features.required = SSBO\nbufferObject.12 = 16") ==
          "ignored-property ignored-property ignored-property ok");
    CHECK(warnings("iris.features.required = SSBO\nbufferObject.0 = 16 four.bin") ==
          "ignored-property ok ok ok");
    CHECK(warnings("sky = false") == "ignored-property ok ok ok");
    CHECK(warnings("shadow.culling = safe_zone") ==
          "ignored-property ignored-property ignored-property ok");
    CHECK(errors("particles.ordering = later") == "invalid-property ok ok ok");
    CHECK(errors("particles.ordering = Mixed") == "ok ok ok ok");
    CHECK(errors("customTexture.a = four.bin TEXTURE_1D RGB565 1 RED FLOAT") ==
          "invalid-property invalid-property ok ok");
    CHECK(errors("customTexture.a = four.bin TEXTURE_1D R8 5 RED BYTE") ==
          "ok texture-size texture-size texture-size");
    CHECK(errors("customTexture.a = four.bin TEXTURE_1D RGBA8 1 RGBA UNSIGNED_INT_8_8_8_8") ==
          "ok texture-size texture-size texture-size");
    CHECK(errors("iris.features.required = TESSELATION_SHADERS") ==
          "missing-feature missing-feature missing-feature missing-feature");
}

TEST_CASE("malformed keys and lists stop every release", "[loaders]") {
    const auto verdict = [](const char* text) {
        return verdicts(with_properties(text), {"1.10.6"});
    };
    CHECK(verdict("flip.final = true") == "invalid-property");
    CHECK(verdict("flip.composite.other = true") == "ok");
    CHECK(verdict("blend.final. = off") == "invalid-property");
    CHECK(verdict("iris.features.required =") == "missing-feature");
    CHECK(verdict("iris.features.required = SSBO\tCUSTOM_IMAGES") == "missing-feature");
    CHECK(verdict("iris.features.required = SSBO \\\n\tCUSTOM_IMAGES") == "ok");
    CHECK(verdict("customTexture.a = four.bin TEXTURE_1D R8 4 4 RED BYTE") == "ok");
}

TEST_CASE("a uniform comes with a version of Iris or of the game", "[loaders]") {
    const auto help = [](const std::string& name, const char* iris, const char* minecraft) {
        const Report report =
            check_files(with_vertex_code("final", fmt::format("uniform float {};", name),
                                         fmt::format("float x = {};", name)),
                        {}, installation(iris, minecraft));
        return report.findings.empty() ? "" : report.findings[0].help;
    };
    CHECK(has_text(help("chunkFadeTimeInv", "1.9.7", ""), "IRIS_VERSION >= 11000"));
    CHECK(has_text(help("endFlashIntensity", "1.9.7", ""), "MC_VERSION >= 12109"));
    CHECK(help("endFlashIntensity", "1.9.7", "1.21.10").empty());
}

TEST_CASE("OptiFine mends no numbers, and has only the macros of its time", "[loaders]") {
    const auto errors = [](const char* body, const char* minecraft = "") {
        return brief(check_files(with_vertex_code("final", "", body), {},
                                 installation("", minecraft, "optifine")));
    };
    CHECK(errors("float x = 1f;") == Lines{"syntax-error final.vsh:3"});
    CHECK(errors("float x = 08;") == Lines{"syntax-error final.vsh:3"});
    CHECK(errors("int x = 0XFF + MC_RENDER_STAGE_SUN;").empty());
    CHECK(errors("int x = MC_RENDER_STAGE_SUN;", "1.12.2") == Lines{"undeclared-name final.vsh:3"});
    CHECK(errors("int x = BIOME_PLAINS;") == Lines{"undeclared-name final.vsh:3"});
    CHECK(check_files(with_properties("shadow.culling = safe_zone"), {},
                      installation("", "", "optifine"))
              .findings.empty());
}

}  // namespace
}  // namespace shaderpack::testing
