#include "renderer/testing/test_reports.h"

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("JUnit holds only characters that XML allows") {
    const std::string odd = "<\"&\x01\xFF\xEF\xBF\xBE\xEF\xBF\xBF\xED\xA0\x80]]>";
    const std::string xml = junit_report(std::vector<TestResult>{{odd, odd, {odd}, {odd}}});
    CHECK_FALSE(find_invalid_utf8(xml));
    for (const char* banned : {"\x01", "\xEF\xBF\xBE", "\xEF\xBF\xBF", "]]>", "<\""})
        CHECK_FALSE(has_text(xml, banned));
}

TEST_CASE("a run that stops leaves no earlier run's JUnit to pass for it") {
    const TemporaryFolder pack(
        shade_pack({{"/tests/a.glsl", "void test_a() { assert_true(true); }"}}));
    const Lines arguments = {"test", pack.path(), "--software", "--junit", pack / "junit.xml"};
    REQUIRE(run(arguments).status == 0);
    write_file(pack / "tests/b.toml", "[[test]]\nname = 'b'\nscene = 'moon'");
    CHECK(run(arguments).status == 2);
    CHECK(has_text(read_file(pack / "junit.xml"), R"(failures="1")"));
}

}  // namespace
}  // namespace shaderpack::testing
