#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("memory is measured without listing each element", "[targets]") {
    const Report report = check_files({{"composite.csh", R"(#version 430
        layout(local_size_x = 1) in;
        struct Cell { vec4 light[2]; };
        struct Grid { Cell[1000] cells[1000][50]; } ;
        shared Grid grid;
        void main() { grid.cells[0][0][0].light[1] = vec4(1.0); })"}});
    REQUIRE(brief(report) == Lines{"target-limit composite.csh:5"});
    CHECK(report.findings[0].message.text().find("1600000000 bytes") != std::string::npos);
    CHECK_FALSE(errors_in({{"composite.csh", R"(#version 430
        layout(local_size_x = 1) in;
        struct Loop { Loop inner; };
        shared Loop loop;
        void main() { loop; })"}})
                    .empty());
}

}  // namespace
}  // namespace shaderpack::testing
