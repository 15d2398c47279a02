#include <filesystem>

#include "cli/install/game_folder.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/scene/scene_file.h"
#include "tests/releases/saved_options.h"
#include "tests/support/json.h"
#include "tests/support/tool.h"
#include "validator/budgets_file.h"
#include "validator/policy/rule_levels.h"

namespace shaderpack::testing {
namespace {

const std::string first_release = SHADERPACK_SOURCE_DIR "/tests/releases/0.1.0/";
const std::string kept_pack = first_release + "pack";

TEST_CASE("0.1.0's project file and presets give the same files and settings", "[releases]") {
    const TemporaryFolder out;
    const ToolRun built = run({"build", kept_pack, "-o", out / "a.zip", "--format", "json"});
    INFO(built.out << built.err);
    REQUIRE(built.status == 0);
    CHECK(Json::parse(built.out)["summary"]["targets"] ==
          Json{"iris", "iris-nvidia", "iris-amd", "iris-intel", "iris-macos", "optifine"});
    const Project project = read_project(PackFiles::open(kept_pack));
    CHECK(project.name + ' ' + project.version == "Kept 1.2.0");

    const PackFiles zip = PackFiles::open(out / "a.zip");
    CHECK(zip.has("extras/notes.txt"));
    CHECK(zip.below("shaders/drafts").empty());
    CHECK(zip.read("shaders/shaders.properties")
              .ends_with("profile.low = LEVEL=1 TINT=RED sunPathRotation=30.0 !GLOW "
                         "!program.composite1\n"
                         "profile.high = LEVEL=3 TINT=RED sunPathRotation=30.0 GLOW\n"));
}

TEST_CASE("0.1.0's rule levels, comments and baseline hide the same findings", "[releases]") {
    // A later release may find more, so this looks only at the rules that the pack was made for.
    const auto findings = [](const Lines& more) {
        Lines arguments = {"check", kept_pack, "--target", "iris", "--format", "json"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        const Json report = Json::parse(run(arguments).out);
        Lines found;
        for (const Json& each : report["diagnostics"]) {
            const std::string rule = each["rule"];
            if (contains(Lines{"unknown-option", "unknown-property", "unknown-uniform"}, rule))
                found.push_back(each["severity"].get<std::string>() + ' ' + rule);
        }
        return found;
    };
    CHECK(findings({"--no-baseline"}) ==
          Lines{"error unknown-option", "warning unknown-property", "note unknown-uniform"});
    CHECK(findings({}).empty());

    const RuleLevels levels = read_rule_levels(
        files_in_memory({{"/shaderpack.toml", read_file(first_release + "every-rule.toml")}}));
    CHECK(levels.size() == 97);
    CHECK(levels.at(Rule::MissingLabel) == std::nullopt);
}

TEST_CASE("0.1.0's budgets set the same limits", "[releases]") {
    const Budget low = read_budgets(Pack(PackFiles::open(kept_pack), {})).at("low");
    const auto most = [](const std::optional<Limit>& limit) { return limit ? limit->most : -1; };
    CHECK(std::tie(low.screen.width, low.screen.height) == std::tuple(1280, 720));
    CHECK(std::vector{most(low.memory_mib), most(low.shadow_texels), most(low.samplers),
                      most(low.fetches)} == std::vector<double>{50.5, 1048576, 4, 8});
    CHECK(low.compiled_out.at(0).name == "glow");
    CHECK(low.compiled_in.at(0).assignments == Lines{"GLOW=true", "LEVEL=2"});
}

TEST_CASE("0.1.0's pack tests still pass", "[releases]") {
    const ToolRun result = run({"test", kept_pack, "--software"});
    INFO(result.out << result.err);
    CHECK(has_text(result.out, "7 passed, 0 failed"));
}

TEST_CASE("0.1.0's scene is the same scene", "[releases]") {
    const Scene scene = load_scene("everything", {"", kept_pack + "/scenes"});
    CHECK(scene.description == "Every key");
    CHECK((scene.world == WorldKind::Nether && scene.biome.name == "swamp"));
    CHECK(std::vector{static_cast<int>(scene.time), scene.render_distance, scene.distant_distance,
                      scene.frames.value_or(0)} == std::vector{2 * 24000 + 12450, 3, 32, 4});
    CHECK(std::vector{scene.rain, scene.thunder, scene.brightness, scene.frame_time, scene.settle,
                      scene.clock} == std::vector<float>{0.5, 1, 0.25, 0.5, 2, 60});
    CHECK_FALSE(scene.pbr);

    CHECK(scene.camera.position == dvec3(0.5, 66, -1));
    CHECK(std::vector{scene.camera.yaw, scene.camera.pitch, scene.fov, scene.fov_effects} ==
          std::vector<float>{30, 10, 90, 0.5});
    CHECK(scene.approach.at(0).position == dvec3(0.5, 66, -5));
    CHECK(std::vector{std::round(scene.approach.at(0).yaw), scene.approach.at(1).yaw,
                      scene.approach.at(1).pitch} == std::vector<float>{90, 45, 5});

    const auto name_of = [](const std::optional<BlockState>& block) {
        return block ? block->type.name : "";
    };
    const Player& player = scene.player;
    CHECK((name_of(player.holding) == "torch" && !player.visible));
    CHECK((player.target == ivec3(0, 63, 3)));
    CHECK(std::vector{player.breaking, player.blindness, player.darkness, player.night_vision} ==
          std::vector<float>{0.5, 0.25, 0.75, 1});

    const Terrain& land = scene.terrain;
    CHECK((land.kind == TerrainKind::Hills && land.seed == 7 && name_of(land.block) == "stone"));
    CHECK((land.clearings.at(0).center == ivec3(1, 64, 2) && land.clearings.at(0).radius == 5));

    const Fill& logs = scene.fills.at(0);
    CHECK((logs.low == ivec3(0, 64, 7) && logs.high == ivec3(4, 66, 9)));
    CHECK((logs.block.property("axis") == "x" && logs.shape == FillShape::Hollow));
    CHECK(logs.chance == 0.5F);
    const Fill& cell = scene.fills.at(1);
    CHECK(Lines{cell.block.type.name, cell.replace, cell.on, cell.under} ==
          Lines{"mirror", "air", "stone", "glass"});
    CHECK((scene.trees.at(0).kind == TreeKind::Birch && scene.trees.at(0).root == ivec3(5, 64, 5)));
    const SceneEntity& pig = scene.entities.at(0);
    CHECK((pig.type == "pig" && pig.position == dvec3(2.5, 64, 5.5) && pig.yaw == 120));
    CHECK((pig.hurt && pig.glint && name_of(scene.entities.at(1).block) == "stone"));

    const Texel& mirror = scene.flat_textures.at("mirror");
    CHECK(mirror.color == vec3(0.25, 0.5, 0.75));
    CHECK(std::vector{mirror.alpha, mirror.smoothness, mirror.emission} ==
          std::vector<float>{0.5, 0.75, 0.25});
    CHECK(std::vector{mirror.f0, mirror.softness, scene.flat_textures.at("wax").softness} ==
          std::vector{231, 32, 255});
    const BlockType lamp = parse_block_state("lamp", scene.block_types).type;
    CHECK(lamp.layer == parse_block_state("glass", {}).type.layer);
    CHECK((lamp.side == "stone" && lamp.emission == 9 && lamp.tags == "logs"));
}

TEST_CASE("a zip that 0.1.0 installed can be replaced", "[releases]") {
    const TemporaryFolder game;
    std::filesystem::copy(first_release + "shaderpacks", game.path());
    install_zip("newer", game / "Kept.zip");
    CHECK(read_file(game / "Kept.zip") == "newer");
}

TEST_CASE("options that a player saved in Snell 0.1.0 keep their values", "[releases][snell]") {
    check_snell_keeps(first_release + "shaderpacks/Snell-0.1.0.zip.txt", 57);
}

}  // namespace
}  // namespace shaderpack::testing
