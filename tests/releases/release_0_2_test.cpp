#include <filesystem>

#include "renderer/scene/scene_file.h"
#include "tests/releases/saved_options.h"
#include "tests/renderer/save/save_writer.h"
#include "tests/support/json.h"
#include "validator/budgets_file.h"
#include "validator/policy/baseline.h"
#include "validator/policy/rule_levels.h"

namespace shaderpack::testing {
namespace {

const std::string second_release = SHADERPACK_SOURCE_DIR "/tests/releases/0.2.0/";
const std::string second_pack = second_release + "pack";

TEST_CASE("0.2.0's wildcards, targets and budgets mean the same", "[releases]") {
    const TemporaryFolder out;
    const ToolRun built = run({"build", second_pack, "-o", out / "a.zip", "--format", "json"});
    INFO(built.out << built.err);
    REQUIRE(built.status == 0);
    CHECK(Json::parse(built.out)["summary"]["targets"] == Json{"iris", "iris-amd-windows"});
    const PackFiles zip = PackFiles::open(out / "a.zip");
    CHECK(zip.has("notes/en/read.txt"));
    for (const char* path : {"notes/en/read.md", "shaders/table.gen", "shaders/drafts/idea.txt"}) {
        REQUIRE(std::filesystem::exists(second_pack + '/' + path));
        CHECK_FALSE(zip.has(path));
    }

    const auto budgets = read_budgets(Pack(PackFiles::open(second_pack), {}));
    CHECK(budgets.at("default").estimate_ms.value().most == 1000);
    CHECK(budgets.at("low").estimate_ms.value().most == 500.5);
}

TEST_CASE("0.2.0's baseline and rule levels hide the same findings", "[releases]") {
    // A later release may find more, so this looks only at the rules that the pack was made for.
    const auto findings = [](const Lines& more) {
        Lines arguments = {"check", second_pack, "--sweep=pairs", "--format", "json"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return std::ranges::count_if(
            Json::parse(run(arguments).out)["diagnostics"], [](const Json& each) {
                return each["rule"] == "undeclared-name" || each["rule"] == "unknown-option";
            });
    };
    CHECK(findings({"--no-baseline"}) == 5);
    CHECK(findings({}) == 0);

    const std::string text = read_file(second_pack + "/shaderpack-baseline.json");
    CHECK(Json::parse(baseline_text(parse_baseline(text, "")))["findings"] ==
          Json::parse(text)["findings"]);

    const RuleLevels levels = read_rule_levels(
        files_in_memory({{"/shaderpack.toml", read_file(second_release + "every-rule.toml")}}));
    CHECK(levels.size() == 128);
}

TEST_CASE("0.2.0's pack tests still pass", "[releases]") {
    const TemporaryFolder pack;
    std::filesystem::copy(second_pack, pack.path(), std::filesystem::copy_options::recursive);
    write_regions(pack / "save/region", {{ivec2(0), chunk_nbt({section_of(3, "stone")})}});
    const ToolRun result = run({"test", pack.path(), "--software"});
    INFO(result.out << result.err);
    CHECK(has_text(result.out, "3 passed, 0 failed"));
}

TEST_CASE("0.2.0's scene is the same scene", "[releases]") {
    const Scene scene = load_scene("everything", {"", second_pack + "/scenes"});
    CHECK(scene.biome.name == "crimson_forest");
    CHECK(std::vector{scene.day(), scene.time_of_day(), scene.end_time.value_or(0),
                      scene.frame_counter} == std::vector{100000, 9000, 13200, 700000});
    CHECK(scene.world_border == 40);
    CHECK(load_scene("horizon", {"", second_pack + "/scenes"}).sun_angle == 0.5F);
    CHECK(scene.origin == ivec3(20000000, 0, -16));
    const BlockState& cog = scene.fills.back().block;
    CHECK((cog.type.name == "create:cogwheel" && cog.property("axis") == "x"));

    const std::span added = std::span(scene.entities).last(8);
    Lines types;
    for (const SceneEntity& entity : added) types.push_back(entity.type);
    CHECK(types == Lines{"creeper", "ender_dragon", "falling_block", "machine", "distant_beam",
                         "end_portal", "oak_sign", "player"});
    CHECK((added[0].charged && added[0].named && added[0].leash == dvec3(1, 65, 4.5)));
    CHECK((added[1].dying == 0.25F && added[2].block.value().type.name == "sand"));
}

TEST_CASE("options that a player saved in Snell 0.2.0 keep their values", "[releases][snell]") {
    check_snell_keeps(second_release + "shaderpacks/Snell-0.2.0.zip.txt", 63);
}

}  // namespace
}  // namespace shaderpack::testing
