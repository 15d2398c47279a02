#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/gl/llvmpipe.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("GLSL tests call the pack's functions and report the failing line") {
    const TemporaryFolder pack(shade_pack({{"/tests/maths.glsl", R"(#include "/lib/shade.glsl"
uniform float near;
void test_passes() { assert_near(vec2(twice(SHADE), near), vec2(1.2, 0.05), 1e-6); }
/* void test_commented_out() {} */
void test_fails() {
    assert_true(true);
    assert_near(twice(2.0), 5.0, 0.5);
}
void test_nan() { assert_less(uintBitsToFloat(0xFFC00000u), 1.0); }
void test_empty() {}
void test_hash() { assert_equal(4000000001u, 4000000002u); }
void test_negative() { assert_equal(-16777217, -3); }
)"}}));
    const ToolRun result = run(
        {"test", pack.path(), "--software", "--set", "SHADE=0.6", "--junit", pack / "junit.xml"});
    CHECK(result.status == 1);
    CHECK(has_text(result.out, "ok   tests/maths.glsl: test_passes"));
    CHECK(has_text(result.out, "tests/maths.glsl:7: got 4, expected 5 within 0.5"));
    CHECK(has_text(result.out, "ran no assertion"));
    CHECK(has_text(result.out, "got 4000000001, expected 4000000002"));
    CHECK(has_text(result.out, "got -16777217, expected -3"));
    CHECK(has_text(result.out, "1 passed, 5 failed"));
    CHECK(has_text(read_file(pack / "junit.xml"), R"(tests="6" failures="5")"));
    CHECK(run({"test", pack.path(), "--software", "--filter", "nothing"}).status == 2);
}

TEST_CASE("a broken file of unit tests does not harm the others") {
    for (const char* broken : {"#include \"lost.glsl\"", "float broken = nope;"}) {
        const TemporaryFolder pack(shade_pack(
            {{"/tests/a.glsl", broken + std::string("\nvoid test_a() { assert_true(true); }")},
             {"/tests/b.glsl", "void test_b() { assert_true(true); }"}}));
        CHECK(has_text(run({"test", pack.path(), "--software"}).out,
                       "ok   tests/b.glsl: test_b\n1 passed, 1 failed"));
    }
}

TEST_CASE("a unit test whose loops llvmpipe would cut short fails, and its neighbours do not") {
    const TemporaryFolder pack(shade_pack({{"/tests/loops.glsl", R"(uniform float viewWidth;
void count_to(int side, int wrong_from) {
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side + int(viewWidth < 0.0); x++) assert_true(y < wrong_from);
}
void test_false_late() { count_to(300, 280); }
void test_long() { count_to(200, 200); }
void test_also_long() { count_to(200, 200); }
void test_false_early() { count_to(200, 100); }
)"}}));
    const std::string out = run({"test", pack.path(), "--software"}).out;
    CHECK(has_text(out, llvmpipe_cuts_loops()
                            ? "test_false_late\n     tests/loops.glsl: its loops pass 65535 turns"
                            : "test_false_late\n     tests/loops.glsl:4: the condition is false"));
    CHECK(has_text(out, "test_false_early\n     tests/loops.glsl:4: the condition is false"));
    CHECK(has_text(out, "2 passed, 2 failed"));
}

}  // namespace
}  // namespace shaderpack::testing
