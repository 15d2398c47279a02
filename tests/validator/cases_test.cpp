#include <filesystem>

#include "compiler/pack/properties.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("each case gives its expected diagnostic, and its mended twin none", "[cases]") {
    std::size_t count = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(SHADERPACK_SOURCE_DIR "/tests/cases")) {
        INFO(entry.path().filename().string());
        ++count;
        const SourceFile file("expect.txt", read_file(entry.path() / "expect.txt"), Encoding::Utf8);
        const Properties expectations = parse_properties(file);
        const auto expected = [&](std::string_view key) {
            return expectations.find(key)->value.text();
        };

        Lines arguments = {"check", "", "--format", "json", "--sweep=pairs"};
        Json when = Json::object();
        const std::string trigger = expected("when");
        for (const std::string_view word :
             split_words(trigger == "always" ? std::string_view() : trigger)) {
            const auto parts = split(word, '=');
            const std::string name(parts[0] == "os" ? "target" : parts[0]);
            const std::string value = (parts[0] == "os" ? "iris-" : "") + std::string(parts[1]);
            when[name] = value;
            if (name == "target" || name == "mc")
                arguments.insert(arguments.end(), {"--" + name, value});
        }
        const auto diagnostics_of = [&](const char* twin) {
            arguments[1] = (entry.path() / twin).string();
            return Json::parse(run(arguments).out)["diagnostics"];
        };
        CHECK(diagnostics_of("fixed") == Json::array());
        const Json broken = diagnostics_of("broken");
        CHECK(broken.size() == 1);
        if (broken.empty()) continue;
        CHECK(broken[0]["severity"] == expected("severity"));
        CHECK(broken[0]["file"] == expected("file"));
        CHECK(broken[0]["line"].dump() == expected("line"));
        CHECK(has_text(broken[0]["message"].get<std::string>(), expected("names")));
        CHECK(nlohmann::json(broken[0]["when"]) == nlohmann::json(when));
    }
    CHECK(count > 0);
}

}  // namespace
}  // namespace shaderpack::testing
