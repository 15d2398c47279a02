#include <random>

#include "compiler/source/failure.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

/// Cuts, repeats or overwrites a few short runs of bytes.
std::string garbled(std::string text, std::mt19937& random) {
    for (auto changes = random() % 3 + 1; changes > 0; --changes) {
        const std::size_t at = random() % text.size();
        const std::size_t length = random() % 12;
        const std::string elsewhere = text.substr(random() % text.size(), length);
        const std::string pieces[] = {"", elsewhere, std::string(1, static_cast<char>(random()))};
        text.replace(at, random() % 2 * length, pieces[random() % 3]);
    }
    return text;
}

TEST_CASE("each parser accepts its sample, and survives garbled copies", "[fuzz]") {
    for (const FuzzedParser& parser : fuzzed_parsers()) {
        INFO(parser.name);
        REQUIRE(parser.accepts(parser.sample));
        std::mt19937 random(1);
        std::size_t refused = 0;
        for (int round = 0; round < 400; ++round) {
            const std::string input = garbled(std::string(parser.sample), random);
            INFO(input);
            try {
                refused += parser.accepts(input) ? 0 : 1;
            } catch (const Failure&) {
                ++refused;
            }
        }
        // Nothing in an ID map or a language file but a bad escape stops a pack loading.
        if (parser.name != "id_maps" && parser.name != "labels") CHECK(refused > 0);
    }
}

}  // namespace
}  // namespace shaderpack::testing
