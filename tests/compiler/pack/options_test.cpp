#include "compiler/pack/configuration.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

Lines options_in(const std::string& text) {
    Lines found;
    const auto pack = load({{"final.fsh", text}});
    for (const Option& option : pack->options.all()) {
        found.push_back(fmt::format("{}={} [{}]", option.name.text(), option.default_value,
                                    join(Lines(option.values.begin(), option.values.end()), ",")));
    }
    return found;
}

TEST_CASE("a switch is an option only with a bare #ifdef", "[options]") {
    CHECK(options_in("#define A\n#ifdef A\n#endif") == Lines{"A=true [true,false]"});
    CHECK(options_in("\t/// #define A // off\r\n #ifndef A \r\n#endif") ==
          Lines{"A=false [true,false]"});
    CHECK(options_in("#define A\n#if defined A\n#endif").empty());
    CHECK(options_in("#define A\n#ifdef A // why\n#endif").empty());
}

TEST_CASE("a value option needs a plain value and a list", "[options]") {
    CHECK(options_in("#define A -1.5 // Tip [0  1]") == Lines{"A=-1.5 [0,,1,-1.5]"});
    CHECK(options_in("#define A 1.0f //[1.0f]\n#define B LOW//[LOW HIGH]") ==
          Lines{"A=1.0f [1.0f]", "B=LOW [LOW,HIGH]"});
    for (const std::string line :
         {"#define A 1. // [1]", "#define A -.5 // [1]", "#define A 2u // [1]", "#define A 1",
          "//#define A 1 // [1]", "#define A (1) // [1]", "const float other = 1.0; // [1.0]"}) {
        CHECK(options_in(line).empty());
    }
    CHECK(options_in("const float shadowDistance = 64.0; // [64.0 128.0]") ==
          Lines{"shadowDistance=64.0 [64.0,128.0]"});
}

TEST_CASE("declarations with different defaults drop the option", "[options]") {
    CHECK(options_in("#define A 1 // [1 2]\n#define A 1 // [1 2]").size() == 1);
    CHECK(options_in("#define A 1 // [1 2]\n#define A 2 // [1 2]").empty());
}

const std::string two_options = "#define A\n#ifdef A\n#endif\n#define N 1 // [1 2 3]\n";

TEST_CASE("profiles build on each other, and the largest match is current", "[options]") {
    const auto pack = load({{"final.fsh", two_options},
                            {"shaders.properties",
                             "profile.small=N=1\nprofile.low = !A N:2 "
                             "!program.final\nprofile.high=profile.low A N=1"}});
    REQUIRE(pack->profiles.size() == 3);
    CHECK(with_profile({}, pack->profile("low"), pack->options).size() == 2);
    CHECK(matching_profile(pack->profiles, pack->options, {})->name == "high");
    CHECK(Configuration(*pack, {}).disabled_programs.contains("final"));
    Settings custom;
    pack->options.set(custom, "N", "3");
    CHECK(Configuration(*pack, custom).disabled_programs.empty());
}

TEST_CASE("a missing, circular or repeated parent profile is one error", "[options]") {
    for (const std::string lines :
         {"profile.a=profile.none", "profile.a=profile.b\nprofile.b=profile.a",
          "profile.a=profile.b profile.b\nprofile.b=N=2"}) {
        CHECK(
            errors_in({{"final.fsh", plain_fragment + two_options}, {"shaders.properties", lines}})
                .size() == 1);
    }
}

TEST_CASE("presets inherit, and are checked against the options", "[options]") {
    Files files = {{"final.fsh", plain_fragment + two_options},
                   {"/profiles/fast.toml", "order = 2\ninherits = \"slow\"\n[options]\nN = 3.0"},
                   {"/profiles/slow.toml", "order = 1\n[options]\nA = false\nN = \"2\""}};
    const auto pack = load(files);
    REQUIRE(pack->profiles.size() == 2);
    CHECK(pack->profiles[1].name == "fast");
    CHECK(pack->profiles[1].values ==
          std::vector<std::pair<std::string, std::string>>{{"A", "false"}, {"N", "3"}});

    files["/profiles/slow.toml"] = "inherits = \"fast\"\n[options]\nB = true\nN = 4";
    CHECK(errors_in(files) == Lines{"invalid-preset profiles/fast.toml:2",
                                    "invalid-preset profiles/slow.toml:3",
                                    "invalid-preset profiles/slow.toml:4"});
}

}  // namespace
}  // namespace shaderpack::testing
