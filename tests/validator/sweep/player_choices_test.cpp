#include "tests/support/catch.h"
#include "tests/support/test_pack.h"
#include "validator/pack_check.h"

namespace shaderpack::testing {
namespace {

std::size_t swept_errors(const std::string& code, const std::string& properties) {
    const Files files = {{"final.fsh", plain_fragment + code},
                         {"final.vsh", plain_vertex + "#ifdef BLOOM\n#endif\n"},
                         {"shaders.properties", properties}};
    return check_pack(files_in_memory(files), {.sweep = SweepDepth::Pairs}).count(Severity::Error);
}

TEST_CASE("a sweep tries every switch that a player can get to, and no other", "[sweep]") {
    const std::string code =
        "#define BLOOM\n#ifdef BLOOM\nfloat glow;\n#endif\nfloat more = glow;\n";
    for (const char* menu : {"", "screen = *", "screen = BLOOM", "screen = [a]\nscreen.a = *"})
        CHECK(swept_errors(code, menu) == 1);
    for (const char* menu : {"screen = <empty>", "screen = *\nscreen.lost = BLOOM",
                             "screen = <empty>\nscreen.lost = *"})
        CHECK(swept_errors(code, menu) == 0);
}

TEST_CASE("a sweep tries no value that a player cannot choose", "[sweep]") {
    const std::string code = "#define STEPS 8 // [7  8]\nint steps = STEPS;\n";
    CHECK(swept_errors(code, "screen = STEPS") == 1);
    CHECK(swept_errors(code, "screen = <empty>") == 0);
}

TEST_CASE("a sweep starts from each profile that is named", "[sweep]") {
    const Files files = {
        {"final.fsh",
         plain_fragment +
             "#define A 1 // [1 2 3]\n#define B 1 // [1 3]\nfloat x[4 - A * B / 2];\n"},
        {"shaders.properties", "profile.low = A=2\nprofile.high = A=3"}};
    const auto errors_from = [&](const Lines& profiles) {
        return check_pack(files_in_memory(files),
                          {.selection = {profiles}, .sweep = SweepDepth::Values})
            .count(Severity::Error);
    };
    CHECK(errors_from({"low"}) == 0);
    CHECK(errors_from({"low", "high"}) == 1);
}

TEST_CASE("options that only profiles set change together", "[sweep]") {
    const std::string options =
        "#define A 0 // [0 1 2]\n#define B 0 // [0 1]\n#define C 0 // [0 1]\n";
    const auto errors_if = [&](const std::string& condition) {
        return swept_errors(options + "#if " + condition + "\nfloat x = missing;\n#endif\n",
                            "screen = <profile> C\nprofile.low = A=0 B=0\nprofile.high = A=1 B=1");
    };
    CHECK(errors_if("A == 1 && C == 1") == 1);
    CHECK(errors_if("A == 1 && B == 0") == 0);
    CHECK(errors_if("A == 2") == 0);
}

}  // namespace
}  // namespace shaderpack::testing
