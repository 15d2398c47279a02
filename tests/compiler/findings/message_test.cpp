#include "compiler/findings/message.h"

#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a message keeps its facts apart from its words", "[findings]") {
    const std::string name = "a{}";
    Message message("`{}` {} {}", name, "has {",
                    Message("{} of {}", 2, quoted_names(Lines{"x", "y"})));
    CHECK(message.text() == "`a{}` has { 2 of `x` and `y`");
    CHECK(message.subjects() == Lines{"a{}", "2"});
    CHECK(message.also_about(Lines{"z"}).listed() == Lines{"x", "y", "z"});
    CHECK(message.text() == "`a{}` has { 2 of `x` and `y`");
    CHECK(Message("expected `}`").also_about(Lines{"z"}).text() == "expected `}`");
}

}  // namespace
}  // namespace shaderpack::testing
