#include "compiler/source/crash_report.h"

#include <array>
#include <csignal>

#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a crash names the work in hand, and exits with 2", "[source]") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        report_crashes();
        const Activity outer("checking a\x1b.fsh");
        { const Activity finished("something else"); }
        raise(SIGSEGV);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    close(ends[1]);
    std::array<char, 100> text{};
    CHECK(read(ends[0], text.data(), text.size() - 1) > 0);
    close(ends[0]);
    CHECK(std::string(text.data()) == "error: shaderpack crashed while checking a?.fsh\n");
    CHECK(WEXITSTATUS(status) == 2);
}

}  // namespace
}  // namespace shaderpack::testing
