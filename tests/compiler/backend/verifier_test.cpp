#include "compiler/backend/verifier.h"

#include <random>

#include "compiler/frontend.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

const std::string verified_vertex = R"(
uniform float shared_time = 1.0 ; uniform mat4 view ;
out vec2 uv ; flat out int id ; out Block { vec3 tint ; } block ;
void main ( ) { uv = vec2 ( shared_time ) ; id = 1 ; block . tint = vec3 ( 0.5 ) ; gl_Position = view [ 3 ] ; }
)";

const std::string verified_fragment = R"(
uniform float shared_time = 1.0 ; uniform sampler2D image ;
in vec2 uv ; flat in int id ; in Block { vec3 tint ; } block ;
layout ( location = 0 ) out vec4 first ; layout ( location = 1 ) out vec4 second ;
const int count = 2 ; const int twice = count * 2 ; const float gain = 0.5 ;
struct Light { vec3 color ; float weights [ twice ] ; } ;
float scale = gain * 2.0 ;
float square ( float x ) { return x * x ; }
vec3 square ( vec3 x ) { return x * square ( gain ) ; }
float total ( Light light ) {
    float sum = 0.0 ;
    for ( int i = 0 ; i < twice ; i ++ ) { if ( sum > 1.0 ) break ; sum += light . weights [ i ] ; }
    return sum + light . weights [ 3 ] ;
}
void main ( ) {
    const int last = count - 1 ;
    vec3 color = square ( block . tint ) , other = color ;
    float pair [ 2 ] = float [ ] ( 1.0 , scale ) ;
    Light light ;
    if ( id == 1 ) { float color = pair [ last ] ; other *= color ; } else if ( id == 2 ) discard ; else other = color ;
    switch ( id ) { case 0 : color . x = 1.0 ; break ; case last : return ; }
    do { color += textureOffset ( image , uv , ivec2 ( last ) ) . rgb ; } while ( color . x < shared_time ) ;
    first = vec4 ( color + other , total ( light ) ) ;
    second = first ;
}
)";

/// Changes one thing: a word for another of its kind, or a statement removed or repeated.
std::string mutated(const std::string& text, std::mt19937& random) {
    static const std::vector<Lines> families = {
        {"float", "int", "vec2", "vec3", "vec4", "Light", "void"},
        {"0", "1", "2", "3", "0.5", "1.0", "40"},
        {"in", "out", "uniform", "const", ""},
        {"break", "discard", "return", "continue"},
        {"color", "other", "count", "twice", "last", "gain", "scale", "sum", "square", "total",
         "uv", "id", "x", "first", "main", "missing"}};
    const auto views = split_words(text);
    Lines words(views.begin(), views.end());
    for (;;) {
        const std::size_t at = random() % words.size();

        for (const Lines& family : families) {
            if (!contains(family, words[at])) continue;
            words[at] = family[random() % family.size()];
            return join(words, " ");
        }
        if (words[at] != ";") continue;
        std::size_t start = at;
        while (start > 0 && !contains(std::string(";{}"), words[start - 1][0])) --start;
        const Lines statement(words.begin() + std::ptrdiff_t(start),
                              words.begin() + std::ptrdiff_t(at) + 1);
        std::fill_n(words.begin() + std::ptrdiff_t(start), statement.size(), "");
        if (random() % 2 == 0) words[start] = join(statement, " ") + " " + join(statement, " ");
        return join(words, " ");
    }
}

std::string listed(const std::vector<CompilerError>& errors) {
    std::string text;
    for (const auto& [phase, stage, site, subject, message] : errors) {
        text += fmt::format("{} {} {}:{} {} {}\n", int(phase), int(stage), site.item, site.token,
                            subject, message);
    }
    return text;
}

/// One verifier and one store that see many versions of a program.
class VerifierBench {
public:
    /// Returns the errors, having required that they are those of a whole compile.
    std::optional<std::size_t> verify(const std::string& vertex, const std::string& fragment) {
        const auto& pack = packs_.emplace_back(load({{"final.vsh", "#version 330\n" + vertex},
                                                     {"final.fsh", "#version 330\n" + fragment}}));
        const Configuration configuration(*pack, {});
        const Program program = list_programs(configuration, "").programs[0];
        Diagnostics diagnostics;
        const auto lowered = frontend_.lower(frontend_.parse(configuration, program), configuration,
                                             program, program.patches[0], diagnostics);
        if (lowered.empty()) return std::nullopt;
        const std::vector<CompilerError> errors = verifier.verify(lowered);
        INFO(vertex << "\n" << fragment);
        REQUIRE(listed(errors) == listed(compile_program(lowered)));
        return errors.size();
    }

    ProofLog log;
    Verifier verifier{log};

private:
    std::vector<std::unique_ptr<Pack>> packs_;
    Frontend frontend_;
};

TEST_CASE("no shortcut changes glslang's verdict", "[backend]") {
    VerifierBench bench;
    REQUIRE(bench.verify(verified_vertex, verified_fragment) == 0U);
    std::mt19937 random(Catch::rngSeed() * 4 + GENERATE(1U, 2U, 3U, 4U));
    std::size_t passed = 0;
    std::size_t failed = 0;
    std::string fragment = verified_fragment;
    for (int round = 0; round < 500; ++round) {
        const bool in_vertex = round % 5 == 0;
        const std::string next = in_vertex ? fragment : mutated(fragment, random);
        const auto errors =
            bench.verify(in_vertex ? mutated(verified_vertex, random) : verified_vertex, next);
        if (errors) ++(*errors == 0 ? passed : failed);
        // Changes pile up for a while, faulty ones too, so that remembered errors are reused.
        fragment = round % 3 == 0 || !errors ? verified_fragment : next;
    }
    CHECK(passed > 50);
    CHECK(failed > 50);
}

TEST_CASE("glslang is shown only what is new", "[backend]") {
    VerifierBench bench;
    bench.verify(verified_vertex, verified_fragment);
    const auto shown_after = [&](std::string_view from, std::string_view to) {
        std::string fragment = verified_fragment;
        const std::size_t before = bench.verifier.work().excerpt_bytes;
        REQUIRE(bench.verify(verified_vertex,
                             fragment.replace(fragment.find(from), from.size(), to)) == 0U);
        return bench.verifier.work().excerpt_bytes - before;
    };
    CHECK(shown_after("gain = 0.5", "gain = 0.7") == 0);
    CHECK(shown_after("second = first ;", "") == 0);
    const std::size_t one_statement = shown_after("second = first ;", "second = - first ;");
    CHECK(one_statement > 0);
    CHECK(one_statement < 200);
    CHECK(bench.verifier.work().whole_stages == 0);
}

TEST_CASE("a fault in a body or a value is placed without compiling the whole stage", "[backend]") {
    VerifierBench bench;
    bench.verify(verified_vertex, verified_fragment);
    std::string fragment = verified_fragment;
    fragment.replace(fragment.find("sum = 0.0"), 9, "sum = uv");
    CHECK(bench.verify(verified_vertex, fragment) == 1U);
    fragment.replace(fragment.find("return x * x"), 12, "return x * id2");
    CHECK(bench.verify(verified_vertex, fragment) == 2U);
    fragment.replace(fragment.find("gain = 0.5"), 10, "gain = shared_time");
    CHECK(bench.verify(verified_vertex, fragment) == 3U);
    CHECK(bench.verifier.work().whole_stages == 0);
}

TEST_CASE("a late redeclaration needs the whole stage only after a use", "[backend]") {
    VerifierBench bench;
    const auto errors_with = [&](const std::string& early) {
        return bench.verify("void main() {}",

                            "void early() { " + early +
                                " }\n"
                                "layout(origin_upper_left) in vec4 gl_FragCoord;\n"
                                "void main() { early(); gl_FragCoord.x; }");
    };
    CHECK(errors_with("") == 0U);
    CHECK(bench.verifier.work().whole_stages == 0);
    CHECK(errors_with("gl_FragCoord.y;") == 1U);
}

TEST_CASE("faults that glslang cannot report itself are named", "[backend]") {
    CHECK(
        errors_in({{"final.fsh",
                    "#version 330\nvoid f() {}\nuniform f { float a; };\nvoid main() { f(); }"}}) ==
        Lines{"redefinition final.fsh:3"});
    CHECK(
        errors_in({{"composite.csh", "#version 120\nlayout(local_size_x = 1) in; void main() {}"}})
            .at(0) == "needs-version composite.csh:1");
}

TEST_CASE("faults that span functions are found", "[backend]") {
    const auto errors = [](const std::string& code) {
        return errors_in({{"final.fsh", "#version 330\n" + code}});
    };
    CHECK(errors("struct S { const float a; };\nvoid main() { S s; s.a; }") ==
          Lines{"invalid-glsl final.fsh:2"});
    CHECK(errors("void other() {}") == Lines{"missing-main final.fsh:1"});
    CHECK(errors("float f() { return f(); }\nvoid main() { f(); }") ==
          Lines{"recursion final.fsh:2"});
    CHECK(errors("void f();\nvoid main() { f(); }") == Lines{"missing-body final.fsh:2"});
    CHECK(errors("void f();\nvoid main() { f(); }\nvoid f() {}").empty());
}

}  // namespace
}  // namespace shaderpack::testing
