#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

/// Checks a zip of exactly these entries, in this order. Each `.fsh` is a stage that has an error
/// unless it is below `good/` or `shaders/`.
ToolRun check_zip_of(const Lines& names, const std::function<void(std::string&)>& change = {}) {
    const TemporaryFolder folder;
    std::vector<std::pair<std::string, std::string>> entries;
    for (const std::string& name : names) {
        const bool is_good = has_text(name, "good/") || name.starts_with("shaders/");
        entries.emplace_back(name, name.ends_with('/') ? "" : is_good ? plain_fragment : "broken(");
    }
    store_in_zip(folder / "a.zip", entries);
    std::string bytes = read_file(folder / "a.zip");
    if (change) change(bytes);
    write_file(folder / "a.zip", bytes);
    return run({"check", folder / "a.zip"});
}

TEST_CASE("a zip that Java refuses is refused, with the entry's name", "[zip]") {
    for (const char* name : {"\xE9.txt", "./a.txt", "docs/./a.txt", "../escape", "shaders/../a"}) {
        const ToolRun result = check_zip_of({"shaders/final.fsh", name});
        CHECK(result.status == 2);
        CHECK(has_text(result.err, "its entry `" + printable(name) + '`'));
    }
    constexpr std::size_t method_offset = 10;
    constexpr char bzip2 = 12;
    CHECK(has_text(check_zip_of({"shaders/final.fsh", "a.txt"},
                                [&](std::string& bytes) {
                                    bytes[bytes.rfind("PK\1\2") + method_offset] = bzip2;
                                })
                       .err,
                   "other than Deflate"));
    CHECK(has_text(check_zip_of({"shaders/final.fsh"},
                                [](std::string& bytes) { bytes[bytes.find("#version")] ^= 0x55; })
                       .err,
                   "damaged"));
}

TEST_CASE("odd slashes and repeated entries are read as Java reads them", "[zip]") {
    CHECK(check_zip_of({"/good/shaders//final.fsh"}).status == 0);
    CHECK(check_zip_of({"/shaders/final.fsh", "shaders/final.fsh"}).status == 0);
    CHECK(check_zip_of({"shaders/final.fsh", "/shaders/final.fsh"}).status == 1);
}

TEST_CASE("of several `shaders` folders, the one that Iris finds is checked", "[zip]") {
    CHECK(check_zip_of({"shaders/final.fsh", "old/shaders/final.fsh"}).status == 0);
    CHECK(check_zip_of({"good/shaders/final.fsh", "old/shaders/final.fsh"}).status == 1);
    const ToolRun last_wins = check_zip_of({"old/shaders/final.fsh", "good/shaders/final.fsh"});
    CHECK(last_wins.status == 0);
    CHECK(has_text(last_wins.out, "not checked: old/shaders: the zip has several"));
    // A folder's own entry decides its place.
    CHECK(check_zip_of({"old/shaders/final.fsh", "good/shaders/final.fsh", "old/"}).status == 1);

    CHECK(check_zip_of({"__MACOSX/good/shaders/._final.fsh", "good/shaders/final.fsh"})
              .out.starts_with("0 errors"));
    const ToolRun by_finder = check_zip_of({"good/", "__MACOSX/._good", "good/shaders/final.fsh",
                                            "__MACOSX/good/shaders/._final.fsh"});
    CHECK(by_finder.status == 2);
    CHECK(has_text(by_finder.err, "`__MACOSX/good/shaders`"));
}

}  // namespace
}  // namespace shaderpack::testing
