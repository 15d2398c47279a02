#include "renderer/gl/link_workers.h"

#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

ProgramGlsl program_reading(const std::string& value) {
    return {{Stage::Vertex, "#version 330\nvoid main() { gl_Position = vec4(0); }"},
            {Stage::Fragment,
             "#version 330\nuniform float shade; out vec4 color;\n"
             "void main() { color = vec4(" +
                 value + "); }"}};
}

TEST_CASE("another process links a program, and leaves a faulty one to this", "[workers]") {
    const GlContext context;
    LinkWorkers workers(SHADERPACK_PROGRAM, context.driver(), 2);
    const LinkWorkers::Binary good = workers.link(program_reading("shade"));
    const LinkWorkers::Binary bad = workers.link(program_reading("nope"));
    GlHandle handle = load_binary(good.get());
    REQUIRE(handle.id() != 0);
    const GlProgram program = describe_linked(std::move(handle), false);
    REQUIRE(program.values.size() == 1);
    CHECK(program.values[0].name == "shade");

    CHECK(bad.get().empty());
    CHECK(&workers.link(program_reading("shade")).get() == &good.get());
}

TEST_CASE("a worker that is missing or ends leaves the program to this process", "[workers]") {
    const GlContext context;
    LinkWorkers workers(GENERATE("/no/such/program", "/bin/true"), context.driver(), 1);
    for (const char* value : {"1", "2"}) CHECK(workers.link(program_reading(value)).get().empty());
}

}  // namespace
}  // namespace shaderpack::testing
