#include "tests/compiler/backend/verifier_bench.h"

namespace shaderpack::testing {
namespace {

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

TEST_CASE("a prototype needs the whole stage only if it could hide a fault", "[backend]") {
    VerifierBench bench;
    const auto errors_with = [&](const std::string& late) {
        return bench.verify("void main() {}",
                            "float late(float x);\n"
                            "float early() { return late(1.0); }\n"
                            "void main() { early(); }\n" +
                                late);
    };
    CHECK(errors_with("float late(float y) { return y; }") == 0U);
    CHECK(bench.verifier.work().whole_stages == 0);
    CHECK(errors_with("float late(float y) { return early(); }") > 0U);
    CHECK(errors_with("float late(vec2 y) { return y.x; }") > 0U);
    CHECK(errors_with("") > 0U);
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
