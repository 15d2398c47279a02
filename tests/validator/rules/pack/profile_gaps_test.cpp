#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

Lines profile_gaps(const std::string& properties) {
    const std::string options =
        "#define Q 1 // [0 1 2]\n#define STEPS 12 // [12 48]\n#define STYLE 0 // [0 1]\n"
        "int sum = Q + STEPS + STYLE;\n";
    Lines gaps;
    for (const Finding& finding :
         check_files({{"final.fsh", plain_fragment + options}, {"shaders.properties", properties}})
             .findings) {
        for (const std::string& name : finding.message.listed())
            gaps.push_back(finding.message.subjects().at(0) + ' ' + name);
    }
    return gaps;
}

TEST_CASE("a profile that keeps another's values is reported", "[profiles]") {
    CHECK(profile_gaps("profile.low = Q=0\nprofile.high = Q=2 STEPS=48") ==
          Lines{"profile.low STEPS"});
    CHECK(profile_gaps("profile.low = Q=0\nprofile.high = profile.low STEPS=48") ==
          Lines{"profile.low STEPS"});
    CHECK(profile_gaps("profile.plain =\nprofile.high = Q=2") == Lines{"profile.plain Q"});
}

TEST_CASE("a value of a feature that the profile has off is only a note", "[profiles]") {
    const auto warnings_for = [](const std::string& low) {
        const std::string options =
            "#define USE_CLOUDS\n#define CLOUD_STEPS 12 // [12 48]\n"
            "#ifdef USE_CLOUDS\nint steps = CLOUD_STEPS;\n#endif\n";
        const std::string profiles =
            "profile.low = " + low + "\nprofile.high = USE_CLOUDS CLOUD_STEPS=48";
        return brief(check_files({{"final.fsh", plain_fragment + options},
                                  {"shaders.properties", profiles}}),
                     Severity::Warning);
    };
    CHECK(warnings_for("USE_CLOUDS") == Lines{"incomplete-profile shaders.properties:1"});
    CHECK(warnings_for("!USE_CLOUDS").empty());
}

TEST_CASE("profiles that are whole, or are meant to combine, are left alone", "[profiles]") {
    CHECK(profile_gaps("profile.low = Q=0 STEPS=12\nprofile.high = Q=2 STEPS=48").empty());
    CHECK(profile_gaps("profile.low = Q=0\nprofile.high = Q=2 STEPS=12").empty());
    CHECK(profile_gaps("profile.low = Q=0\nprofile.high = Q=2\nprofile.warm = "
                       "STYLE=1\nprofile.reset = Q=1 STYLE=0")
              .empty());
}

}  // namespace
}  // namespace shaderpack::testing
