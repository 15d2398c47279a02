#include "compiler/backend/plain_words.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"
#include "validator/report/text_report.h"

namespace shaderpack::testing {
namespace {

Finding only_error(const std::string& code, const Files& more = {}) {
    Files files = more;
    files["final.fsh"] = "#version 330\n" + code;
    const Report report = check_files(files);
    INFO(text_report(report, false));
    REQUIRE(report.count(Severity::Error) == 1);
    return report.findings[0];
}

TEST_CASE("a diagnostic shows the line, the chains and where it applies", "[diagnostics]") {
    const std::string stage = "#version 330\n#include \"/lib/fog.glsl\"\nvoid main() { fog(); }\n";
    Report report = check_files(
        {{"world0/final.fsh", plain_fragment},
         {"world-1/final.fsh", stage},
         {"world-1/composite.fsh", stage},
         {"shaders.properties", "profile.low=LEVEL=0\nprofile.high=LEVEL=1"},
         {"lib/fog.glsl",
          "#define LEVEL 1 // [0 1]\n#define THICK (2.0 * densty)\nconst float density = 1.0;\n"
          "void fog() {\n#if LEVEL == 0\n\tfloat a = THICK;\n#endif\n}\n"}});
    report.findings.resize(1);
    const std::string text = text_report(report, false);
    CHECK(text.substr(0, text.find("\n\n")) == R"(error[undeclared-name]: `densty` is not declared
 --> shaders/lib/fog.glsl:2:22
  |
2 | #define THICK (2.0 * densty)
  |                      ^^^^^^
note: in this use of the macro `THICK`
 --> shaders/lib/fog.glsl:6:12
  |
6 |     float a = THICK;
  |               -----
  = included from: shaders/world-1/composite.fsh:2
  = when: LEVEL=0
  = shows in: profile low; dimension nether
  = programs: composite and final
  = reproduce: shaderpack check . --set LEVEL=0 --dimension nether
  = help: did you mean `density`?
  = unsafe fix: change to `density`)");
    CHECK(has_text(text_report(report, true), "\x1b[1;31merror"));
}

TEST_CASE("errors are worded in GLSL's terms, at the token that is wrong", "[diagnostics]") {
    const auto worded = [](const std::string& body) {
        const Finding finding = only_error(
            "uniform float u; uniform sampler2D s; float f(float x) { return x; }\nvoid main() { "
            "f(u);\n" +
            body + "\n}");
        return fmt::format("{} {}", finding.place.column, finding.message.text());
    };
    CHECK(worded("vec3 a = vec4(1.0);") == "6 cannot assign a `vec4` to a `vec3`");
    CHECK(worded("ivec2 a; a = a + mat3(1.0);") == "16 `+` cannot combine an `ivec2` and a `mat3`");
    CHECK(worded("float a = f(vec2(u));") == "11 no function `f` takes these arguments: `(vec2)`");
    CHECK(worded("vec4 a = texure(s, vec2(u));") == "10 the function `texure` is not declared");
    CHECK(worded("Light a;") == "1 the type `Light` is not declared");
    CHECK(worded("vec2 a; a.z;") == "11 `.z` names a component that this vector does not have");
    CHECK(worded("vec4 a = vec4(u, u);") == "10 this constructor is given too few components");
    CHECK(worded("const float a = u;") ==
          "13 the constant `a` is given a value that is not a constant expression");
    CHECK(worded("float a; int a;") == "14 `a` is declared twice");
    CHECK(worded("u = 1.0;") == "3 a uniform cannot be assigned to");
    CHECK(worded("const int a = 1.0;") == "11 the constant `a` is given a value of another type");
    CHECK(worded("vec2 a[2]; a.x;") == "14 an array has no member `x`");
    CHECK(worded("float a[2]; a.length;") == "15 `.length` is a call");
    CHECK(plain_type(" temp 3-component vector of float16_t") == "f16vec3");
}

TEST_CASE("one fault is one message", "[diagnostics]") {
    CHECK(only_error("void f() { gone.xyz; }\nvoid main() { f();\nvec3 a = gone;\na = "
                     "normalize(gone) * gone.rgb; }")
              .related.at(0)
              .place.line == 4);
    CHECK(only_error("float f() { return 1.0; }\nconst float a = f();\nconst float b = a;\nvoid "
                     "main() { float c[int(b)]; }")
              .place.line == 3);
    CHECK(only_error("#define F(a) a\nvoid main() { float x = F(1, 2); }").rule ==
          Rule::MacroArguments);
    CHECK(only_error("void main() { early = 1.0;\nfloat early; }").rule == Rule::UndeclaredName);
    const Finding twice = only_error("#include \"a.glsl\"\n#include \"a.glsl\"\nvoid main() {}",
                                     {{"a.glsl", "float a;\nfloat b() { return a; }\n"}});
    CHECK(has_text(twice.help, "guard"));
}

TEST_CASE("an undeclared name comes with its likeliest cause", "[diagnostics]") {
    CHECK(has_text(only_error("#ifdef RAIN\nfloat wet;\n#endif\nvoid main() { wet; }").help,
                   "#ifdef RAIN"));
    CHECK(
        has_text(only_error("void main() { rainStrength; }").help, "uniform float rainStrength;"));
    CHECK(only_error("void main() { late; }\nfloat late;").related.at(0).place.line == 3);
    CHECK(only_error("void main() { normalise(vec2(1)); }").fix.edits.at(0).text == "normalize");
}

TEST_CASE("code that needs another version, profile or stage is told so", "[diagnostics]") {
    const auto [file, code, help] = GENERATE(table<std::string, std::string, std::string>(
        {{"final.fsh", "#version 420\nuniform sampler2D s; void main() { texture2D(s, vec2(0)); }",
          "the core profile has no such lookup"},
         {"final.fsh", "#version 420\nvoid main() { gl_FragData[0] = vec4(1); }",
          "`compatibility`"},
         {"final.vsh", "#version 120\nvoid main() { gl_TexCoord[0] = vec4(1); }",
          "a variable of your own"},
         {"final.vsh", "#version 330\nuniform sampler2D s; void main() { texture(s, vec2(0), 1); }",
          "a bias only in the fragment stage"},
         {"final.fsh", "#version 120\nreadonly buffer B { float x; }; void main() {}",
          "raise it to 130"}}));
    Files files = {{"final.fsh", plain_fragment}};
    files[file] = code;
    const std::string given = check_files(files).findings.at(0).help;
    CAPTURE(code, given);
    CHECK(has_text(given, help));
}

TEST_CASE("a pack's text cannot reach the terminal as escapes", "[diagnostics]") {
    const std::string text =
        text_report(check_files({{"final.fsh", "#version 330\n#include \"\x1b[2J\a\"\n"}}), false);
    CHECK(has_text(text, "[2J"));
    CHECK(text.find_first_of("\x1b\a") == std::string::npos);
}

}  // namespace
}  // namespace shaderpack::testing
