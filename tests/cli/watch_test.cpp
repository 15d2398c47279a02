#include "cli/watch/watch.h"

#include <sstream>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a watch runs once for each change, and outlives failures", "[cli][daily]") {
    const TemporaryFolder pack(with_vertex_stages({{"final.fsh", plain_fragment}}));
    const std::vector<std::pair<std::string, std::string>> saves = {
        {"shaders/final.fsh", "#version 330\nvoid main() {"},
        {"shaders/.final.fsh.swp", "no run"},
        {"shaders/final.fsh~", "no run"},
        {"check.log", "no run"},
        {"shaderpack.toml", "name = \"half"},
        {"shaders/final.fsh", plain_fragment},
        {"shaderpack.toml", "name = \"whole\""},
        {"profiles/low.toml", "[options]\nMISSING = 1\n"},
    };
    std::vector<int> statuses;
    const auto check_once = [&](const Console& console) {
        statuses.push_back(run({"check", pack.path()}).status);
        write_file(pack / "shaders/shot.png", std::string(statuses.size(), 'x'));
        if (statuses.back() == 2) throw std::runtime_error("could not run");
        console.print("ran\n");
        return ExitStatus::Success;
    };
    constexpr std::size_t looks_per_save = 5;
    std::size_t looks = 0;
    const auto pause = [&] {
        const std::size_t step = looks / looks_per_save;
        if (step == saves.size()) return false;
        if (looks++ % looks_per_save == 0) write_file(pack / saves[step].first, saves[step].second);
        return true;
    };
    std::ostringstream log;
    watch({.pack = pack.path(), .outputs = {pack / "shaders/shot.png"}}, check_once, {log, log},
          pause);
    CHECK(statuses == std::vector{0, 1, 2, 2, 0, 1});
    CHECK(has_text(log.str(), "error: could not run\n"));
    CHECK(has_text(log.str(), "changed: profiles/low.toml\n"));
}

TEST_CASE("a watch sees a file go, and refuses what it cannot do", "[cli][daily]") {
    const TemporaryFolder pack(with_vertex_stages({{"final.fsh", plain_fragment}}));
    const Snapshot before = take_snapshot({pack.path()});
    std::filesystem::remove(pack / "shaders/final.vsh");
    CHECK(changes_between(before, take_snapshot({pack.path()})) ==
          std::vector<std::string>{"shaders/final.vsh"});
    CHECK(run({"check", pack / "missing", "--watch"}).status == 2);
    CHECK(run({"check", pack.path(), "--watch", "--write-baseline"}).status == 2);
}

}  // namespace
}  // namespace shaderpack::testing
