#include <filesystem>

#include "compiler/source/disk.h"
#include "tests/support/catch.h"
#include "tests/support/says.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

Files pack_with_options(const std::string& options, const std::string& properties) {
    return with_vertex_stages(
        {{"final.fsh", plain_fragment + options}, {"shaders.properties", properties}});
}

TEST_CASE("options --diff lists what changed, and whose settings are lost", "[publishing]") {
    const TemporaryFolder old(
        pack_with_options("#define STEPS 8 // [4 8 16]\n#define FOG_DENSTY 1 // [1 2]\n#define "
                          "SIZE 1 // [1 2]\n#define BLOOM 1 // [0 1]\n",
                          "profile.low = STEPS=4\nprofile.high = STEPS=16\n"));
    const TemporaryFolder now(
        pack_with_options("#define STEPS 4 // [2 4 8]\n#define FOG_DENSITY 1 // [1 2]\n#define "
                          "SIZE 1 // [1 2.0]\n#define BLOOM\n#ifdef BLOOM\n#endif\n",
                          "profile.low = STEPS=2\nprofile.best = STEPS=8\n"));
    const ToolRun text = run({"options", now.path(), "--diff", old.path()});
    CHECK(text.status == 0);
    CHECK_THAT(text.out,
               says("  STEPS: loses 16; gains 2\n  STEPS: the default goes from 8 to 4\n") &&
                   says("FOG_DENSTY: removed; perhaps it became FOG_DENSITY") &&
                   says("BLOOM: is now a switch") &&
                   says("  low: STEPS from 4 to 2\n  high: removed\n  best: added\n"));
    const auto lost = [&](Lines more) {
        more.insert(more.begin(),
                    {"options", now.path(), "--diff", old.path(), "--format", "json"});
        const Json json = Json::parse(run(more).out);
        Lines settings;
        for (const Json& each : json["lost"])
            settings.push_back(each["name"].get<std::string>() + each["values"].dump());
        return settings;
    };
    CHECK(lost({}) == Lines{R"(BLOOM["0"])", R"(FOG_DENSTY["2"])", R"(STEPS["16"])"});
    write_file(old / "player.txt", "STEPS=4\nFOG_DENSTY=2\n");
    CHECK(lost({"--settings", old / "player.txt"}) == Lines{R"(FOG_DENSTY["2"])"});
    CHECK_THAT(run({"options", old.path(), "--diff", old.path()}).out,
               says("0 changes to options") && says("lost for 0 options"));
}

TEST_CASE("build --sweep writes no zip that some setting breaks", "[publishing]") {
    const TemporaryFolder pack(pack_with_options(
        "//#define FOG\n#ifdef FOG\nfloat fog = missing;\n#endif\n", "vignete = false\n"));
    const Lines build = {"build", pack.path(), "--no-spirv", "-o", pack / "out.zip"};
    for (const std::string flag : {"--sweep", "--deny-warnings"}) {
        Lines strict = build;
        strict.push_back(flag);
        CHECK(run(strict).status == 1);
        CHECK_FALSE(std::filesystem::exists(pack / "out.zip"));
    }
    CHECK(run(build).status == 0);
}

TEST_CASE("init --ci adds a workflow at the repository's root, and replaces nothing",
          "[publishing]") {
    const TemporaryFolder repository;
    write_file(repository / ".git/HEAD", "");
    write_file(repository / "My Pack/shaders/final.fsh", plain_fragment);
    const std::string workflow = repository / ".github/workflows/check.yml";
    REQUIRE(run({"init", "--ci", repository / "My Pack"}).status == 0);
    CHECK_THAT(read_file(workflow), says("pack: \"My Pack\"\n") &&
                                        says(R"(run: "shaderpack build --sweep \"My Pack\"")") &&
                                        says("path: \"My Pack/dist/*.zip\"") &&
                                        !says("shaderpack test"));
    CHECK(run({"check", repository / "My Pack"}).status == 0);
    write_file(workflow, "mine");
    CHECK_THAT(run({"init", "--ci", repository / "My Pack"}).err, says("kept"));
    CHECK(read_file(workflow) == "mine");
    CHECK(run({"init", "--ci", repository / ".github"}).status == 2);
}

}  // namespace
}  // namespace shaderpack::testing
