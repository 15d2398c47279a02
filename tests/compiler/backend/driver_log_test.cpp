#include "compiler/backend/driver_log.h"

#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("each vendor's log is understood", "[log]") {
    for (const char* log :
         {"0:3(1): warning: unused\n0:12(5): error: `fog' undeclared\n",
          "0(3) : warning C7022: odd\n0(12) : error C1008: undefined variable \"fog\"\n",
          "WARNING: 0:3: odd\nERROR: 0:12: 'fog' : undeclared identifier\n"}) {
        const auto messages = parse_driver_log(log);
        REQUIRE(messages.size() == 1);
        CHECK(messages[0].line == 12);
        CHECK(messages[0].subject == "fog");
    }
    CHECK(parse_driver_log("something else").at(0).text == "something else");
}

}  // namespace
}  // namespace shaderpack::testing
