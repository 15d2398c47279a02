#include "compiler/source/text.h"

#include "compiler/source/source_map.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("split keeps inner empty parts and drops trailing ones", "[source]") {
    CHECK(split("a  b  ", ' ') == std::vector<std::string_view>{"a", "", "b"});
    CHECK(split("", ' ') == std::vector<std::string_view>{""});
    CHECK(split("  ", ' ').empty());
}

TEST_CASE("printable text holds no escapes and is valid UTF-8", "[source]") {
    CHECK(printable("a\x1b[31m\tb\xff\xc3\xa9") == "a\xef\xbf\xbd[31m\tb\xef\xbf\xbd\xc3\xa9");
    CHECK(printable("\xe2\x80\xae"
                    "x\xe2\x80\xac") == "\xef\xbf\xbdx\xef\xbf\xbd");
}

TEST_CASE("a suggestion is close, and does not depend on order", "[source]") {
    using Words = std::vector<std::string>;
    CHECK(Suggestion("rainStrenght").among(Words{"wetness", "rainStrength"}).best() ==
          "rainStrength");
    CHECK(Suggestion("fog").among(Words{"FOG", "dog"}).best() == "FOG");
    CHECK(Suggestion("fog").among(Words{"dog"}).best().empty());
    CHECK(Suggestion("lighta").among(Words{"lightc", "lightb"}).best() == "lightb");
}

TEST_CASE("a place counts characters, under every line ending", "[source]") {
    SourceMap sources;
    const SourceFile& file =
        sources.add("a", "one\r\ntwo\rthree\xe2\x80\xa8\xc3\xa9 x\n", Encoding::Utf8);
    const Place place = sources.place(file.start() + file.text().find('x'), 1);
    CHECK(place.line == 4);
    CHECK(place.column == 3);
    CHECK(place.line_text == "\xc3\xa9 x");
}

}  // namespace
}  // namespace shaderpack::testing
