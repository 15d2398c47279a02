#include "compiler/preprocess/preprocessor.h"

#include <algorithm>

#include "compiler/selection.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

/// Preprocesses final.fsh, keeping the pack alive for the result.
struct Preprocessing {
    explicit Preprocessing(const Files& files, const std::vector<std::string>& assignments = {})
        : pack(load(files)),
          settings(make_plan(*pack, {.assignments = assignments}).chosen),
          result(Preprocessor().run({*pack->graph.find("shaders/final.fsh")->lexed,
                                     pack->glsl_macros, settings, true})) {}

    std::string text() const {
        Lines words;
        for (const Token& token : result.tokens) words.emplace_back(token.symbol.text());
        return join(words, " ");
    }

    std::unique_ptr<Pack> pack;
    Settings settings;
    Preprocessed result;
};

std::string expanded(const std::string& text) {
    return Preprocessing(Files{{"final.fsh", text}}).text();
}

bool holds(const std::string& condition) {
    return expanded("#define EMPTY\n#define TWO 2\n#if " + condition + "\nyes\n#endif\n") == "yes";
}

Lines names_of(const std::vector<Symbol>& symbols) {
    Lines names;
    for (const Symbol symbol : symbols) names.emplace_back(symbol.text());
    std::sort(names.begin(), names.end());
    return names;
}

TEST_CASE("macros expand as in C", "[preprocess]") {
    CHECK(expanded("#define A B\n#define B A + 1\nA") == "A + 1");
    CHECK(expanded("#define F(a, b) b(a)\nF((1, 2), g) F") == "g ( ( 1 , 2 ) ) F");
    CHECK(expanded("#define F(x) x * 2\n#define G F\nG\n(3)") == "3 * 2");
    CHECK(expanded("#define F(x) x + 1\nF(F(0))") == "0 + 1 + 1");
    CHECK(expanded("#define CAT(a, b) a ## b\n#define N 2\n#define X(a, b) CAT(a, b)\nCAT(v, N) "
                   "X(v, N) CAT(, y)") == "vN v2 y");
    CHECK(expanded("#define V(f, ...) f(__VA_ARGS__)\nV(g, 1, 2) V(h)") == "g ( 1 , 2 ) h ( )");
    CHECK(expanded("#define A 1\n#define A 2\nA\n#undef A\nA") == "2 A");
    CHECK(expanded("#define A 1 + \\\n 2 // a comment \\\n goes on\nA") == "1 + 2");
}

TEST_CASE("tokens that a macro leaves touching are read as one", "[preprocess]") {
    CHECK(expanded("#define N 2\nN.0") == "2.0");
    CHECK(expanded("#define M -1\na-M") == "a -- 1");
    CHECK(expanded("#define M -1\na - M") == "a - - 1");
    CHECK(expanded("#define N 1.0\nN.x") == "1.0 . x");
}

TEST_CASE("conditions follow Iris", "[preprocess]") {
    CHECK(holds("TWO * 3 == 6 && defined TWO && !defined(THREE)"));
    CHECK(holds("1.9 == 1.2"));
    CHECK_FALSE(holds("0.5"));
    CHECK_FALSE(holds("true"));
    CHECK_FALSE(holds("EMPTY"));
    CHECK_FALSE(holds("+1"));
    CHECK_FALSE(holds("1 / 0"));
    CHECK_FALSE(holds("__VERSION__ > 0"));
    CHECK(holds("1 junk"));
    CHECK(holds("(1 << 40) > 0x7fffffff && 010 == 8"));
    CHECK(holds("0 ? 0 : -TWO < 0"));
    CHECK(holds("MC_VERSION >= 12100 && defined IS_IRIS && MC_RENDER_STAGE_STARS == 6"));
    CHECK(expanded("#if 0\na\n#elif 1\nb\n#elif 1\nc\n#else\nd\n#endif") == "b");
    CHECK(expanded("#if 0\n#if 1\na\n#else\nb\n#endif\n#endif\n#endif\n#error no\n#what\nc") ==
          "c");
}

TEST_CASE("includes are pasted as text", "[preprocess]") {
    CHECK(Preprocessing(Files{{"final.fsh", "#include \"open.glsl\"\na\n#else\nb\n#endif"},
                              {"open.glsl", "#if 0"}})
              .text() == "b");
    CHECK(Preprocessing(Files{{"final.fsh", "#if 0\n#include \"flip.glsl\"\nb\n#endif"},
                              {"flip.glsl", "#else\na"}})
              .text() == "a b");
    CHECK(Preprocessing(Files{{"final.fsh", "/*\n#include \"x.glsl\"\n*/ b"}, {"x.glsl", "a"}})
              .text() == "b");
    CHECK(Preprocessing(Files{{"final.fsh", "/*\n#include \"x.glsl\"\nb"}, {"x.glsl", "/* c */ a"}})
              .text() == "a b");
    CHECK(Preprocessing(Files{{"final.fsh", "#include \"lib/a.glsl\""},
                              {"lib/a.glsl", "#include \"../../b.glsl\""},
                              {"b.glsl", "b"}})
              .text() == "b");
}

const Files option_pack = {{"final.fsh", R"(
//#define OFF
#define ON // A switch
#define LEVEL 1 // [1 2 3]
#define UNREAD 1 // [1 2]
const int shadowMapResolution = 1024; // [512 1024]
#ifdef OFF
off
#endif
#ifdef ON
#define DEEP LEVEL
#if DEEP > 1
high
#endif
#endif
)"}};

TEST_CASE("settings edit the options' lines", "[preprocess]") {
    CHECK(Preprocessing(option_pack).text() == "const int shadowMapResolution = 1024 ;");
    CHECK(Preprocessing(option_pack, {"OFF=true", "LEVEL=2", "shadowMapResolution=512"}).text() ==
          "const int shadowMapResolution = 512 ; off high");
    CHECK(Preprocessing(option_pack, {"ON=false", "LEVEL=2"}).text() ==
          "const int shadowMapResolution = 1024 ;");
}

TEST_CASE("a stage and its conditions know the options that they read", "[preprocess]") {
    const Preprocessing run(option_pack);
    CHECK(names_of(run.result.options) == Lines{"LEVEL", "OFF", "ON", "shadowMapResolution"});
    REQUIRE(run.result.conditions.size() == 3);
    CHECK(names_of(run.result.conditions[2].options) == Lines{"LEVEL"});
    CHECK(names_of(Preprocessing(option_pack, {"ON=false"}).result.options) ==
          Lines{"OFF", "ON", "shadowMapResolution"});
}

TEST_CASE("blow-ups are refused by the name of their limit", "[preprocess][limits]") {
    const auto refusal = [](const Files& files) -> std::string {
        try {
            check_files(files);
        } catch (const Failure& failure) {
            return failure.what();
        }
        return "";
    };
    const auto numbered = [](int count, const char* format) {
        std::string text;
        for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(format), i, i + 1);
        return text;
    };
    CHECK(has_text(refusal({{"final.fsh", numbered(60, "#define M{0} M{1} M{1}\n") + "M0"}}),
                   "64 MiB"));
    CHECK(has_text(refusal({{"final.fsh", numbered(600, "#define M{0} M{1}\n") + "M0"}}),
                   "limit of 500"));
    CHECK(has_text(refusal({{"final.fsh", numbered(600, "#if 1\n")}}), "limit of 500"));
    CHECK(has_text(refusal({{"final.fsh", "#if " + std::string(5000, '(')}}), "limit of 500"));
    CHECK(has_text(refusal({{"final.fsh", "#version 330\nfloat a = " + std::string(600, '(')}}),
                   "limit of 500"));
    CHECK(has_text(refusal({{"final.fsh", "#define F(x) x\n" + numbered(100'000, "F(")}}),
                   "limit of 500"));
    const auto sum = [&](int terms) -> Files {
        return {{"final.fsh", "#version 330\nuniform float far;\nvoid main() { gl_FragDepth = far" +
                                  numbered(terms, " + far") + "; }"}};
    };
    CHECK(refusal(sum(4900)).empty());
    CHECK(has_text(refusal(sum(5100)), "limit of 5,000"));
    CHECK(has_text(refusal({{"final.fsh", std::string(17 << 20, ' ')}}), "16 MiB"));

    const auto chain = [](int depth, int fan_out) {
        Files files = {{"final.fsh", "#include \"0.glsl\""}, {fmt::format("{}.glsl", depth), ""}};
        for (int i = 0; i < depth * fan_out; ++i)
            files[fmt::format("{}.glsl", i % depth)] +=
                fmt::format("#include \"{}.glsl\"\n", i % depth + 1);
        return files;
    };
    CHECK(has_text(refusal(chain(250, 1)), "limit of 200"));
    CHECK(has_text(refusal(chain(80, 2)), "64 MiB"));
}

}  // namespace
}  // namespace shaderpack::testing
