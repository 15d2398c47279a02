#include "compiler/syntax/printer.h"
#include "compiler/syntax/syntax_store.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

Lines spellings(const std::vector<Symbol>& symbols) {
    Lines names;
    for (const Symbol symbol : symbols) names.emplace_back(symbol.text());
    return names;
}

TEST_CASE("the parser takes every kind of declaration and statement", "[syntax]") {
    const std::string text = GENERATE(
        as<std::string>{},
        "layout(std430, binding = 1 + 1) restrict buffer B { float[] a; S b[2], c; } name[2];",
        "layout(local_size_x = 8) in;", "invariant gl_Position;", "precision highp float;",
        "struct S { vec2 a; } s = S(vec2(0));", "const float k[2][2] = {{1., .5}, {2e3, 1.0f},};",
        "float[2] f(const in float, out S b[2]);",
        "void f(void) { [[unroll]] for (;;) break; do x++; while (--y); while (bool b = g()) {} }",
        "void f() { switch (a) { case 1: default: return; } if (a) b = c ? d : e, g; else ; }",
        "void f() { S[2] a = S[](b, c); a[0].x.length(); (a)[1] = -~b ^^ c << 2u; float(1); }");
    SyntaxStore store;
    const auto items = store.declarations(text);
    REQUIRE(items.size() == 1);
    CHECK_FALSE(items[0]->error);

    std::string printed;
    print_tokens(items[0]->tokens, printed);
    CHECK(store.declarations(printed)[0].syntax == items[0].syntax);
}

TEST_CASE("operators nest by precedence", "[syntax]") {
    SyntaxStore store;
    const Node value = store.declarations("int a = 1 - 2 - 3 * 4;")[0]
                           ->root()
                           .child(NodeKind::Declarator)
                           .first()
                           .first();
    CHECK(value.token() == 6);
    CHECK(value.first().tokens().size() == 3);
    CHECK(value.first().next().symbol() == "*"_k);
}

TEST_CASE("the index tells locals from globals", "[syntax]") {
    SyntaxStore store;
    const Item item = store.declarations(
        "R f(P p) { float a = a + p.m; { float g; g; } g; for (int i;;) i; i; h(); }")[0];
    CHECK(spellings(item->declares) == Lines{"f"});
    CHECK(spellings(item->uses) == Lines{"R", "P", "a", "g", "i", "h"});
    CHECK(spellings(item->signature_uses) == Lines{"R", "P"});
    CHECK(spellings(store.declarations("uniform U { float a, b; };")[0]->declares) ==
          Lines{"U", "a", "b"});
    CHECK(spellings(store.declarations("uniform U { float a; } u;")[0]->declares) ==
          Lines{"U", "u"});
}

TEST_CASE("a number is part of the shape only where a compiler looks at its value", "[syntax]") {
    SyntaxStore store;
    const auto same_shape = [&](const char* format) {
        return store.declarations(fmt::format(fmt::runtime(format), 1))[0]->shape_hash ==
               store.declarations(fmt::format(fmt::runtime(format), 2))[0]->shape_hash;
    };
    CHECK(same_shape("void f() {{ const int n = {}; a = n * 2.0; }}"));
    CHECK_FALSE(same_shape("void f() {{ const int n = {}; const int m = n; a[m]; }}"));
    CHECK_FALSE(same_shape("void f() {{ switch (a) {{ case {}: break; }} }}"));
    CHECK_FALSE(same_shape("void f() {{ textureOffset(s, p, ivec2({})); }}"));
}

TEST_CASE("a syntax error is one message, at the place to mend", "[syntax]") {
    const auto first = [](const std::string& text) {
        const Report report = check_files({{"final.fsh", "#version 330\n" + text}});
        REQUIRE(report.count(Severity::Error) == 1);
        return fmt::format("{}:{} {}", report.findings[0].place.line,
                           report.findings[0].place.column, report.findings[0].message.text());
    };
    CHECK(first("void main() {\n float a = 1.0\n a = 2.0;\n}") == "3:12 expected `;` after this");
    CHECK(first("void main() { f(1, ); }") == "2:20 expected an expression, found `)`");
    CHECK(first("void f() {\nvoid main() {}") ==
          "3:6 expected `}` to end the function before this one");
    CHECK(first("void main() {") == "2:13 expected a `}` to close this");
    CHECK(first("void main() {}\n}") == "3:1 expected a declaration, found `}`");
    CHECK(first("void main() {} /* open") == "2:16 this comment is never closed");
    CHECK(first("void main() { float a = 1.0x; }") == "2:25 `1.0x` is not a number");
}

TEST_CASE("a stage has exactly one #version, before its extensions", "[syntax]") {
    const auto errors = [](const std::string& header) {
        return errors_in({{"final.fsh", header + "\nvoid main() {}"}});
    };
    CHECK(errors("float a;\n#version 120").empty());
    CHECK(errors("# version 330") == Lines{"invalid-version final.fsh:1"});
    CHECK(errors("#version 331") == Lines{"invalid-version final.fsh:1"});
    CHECK(errors("#version 330\n#version 330") == Lines{"invalid-version final.fsh:2"});
    CHECK(errors("#extension GL_ARB_gpu_shader5 : enable\n#version 330") ==
          Lines{"invalid-version final.fsh:2"});
    CHECK(errors("#version 330\n#extension GL_NONE_such : require") ==
          Lines{"unknown-extension final.fsh:2"});
}

}  // namespace
}  // namespace shaderpack::testing
