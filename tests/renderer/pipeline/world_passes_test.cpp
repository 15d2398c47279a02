#include <fmt/core.h>

#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

/// Looking down from two blocks above a floor whose top is at height 64.
const std::string above_floor = R"(
terrain = { kind = "flat", block = "stone" }
camera = { position = [0.5, 66, 0.5], pitch = 90, fov = 10 }
render_distance = 2
)";

/// Stores a vec4 expression of a vertex stage in colortex4, as floats.
Files vertex_probe(const std::string& program, const std::string& declarations,
                   const std::string& value) {
    return {{program + ".vsh", glsl(declarations + "out vec4 seen;",
                                    "gl_Position = ftransform(); seen = " + value + ";")},
            {program + ".fsh",
             writing("4", "seen", "in vec4 seen;\n/*\nconst int colortex4Format = RGBA32F;\n*/")},
            {"shaders.properties", "blend." + program + "=off\nalphaTest." + program + "=off\n"}};
}

vec4 seen_by(const Files& files, const std::string& scene, const Environment& environment = {}) {
    return middle(render_files(files, scene, {{"colortex4"}}, environment));
}

vec4 terrain_input(const std::string& declarations, const std::string& value,
                   const std::string& scene = above_floor) {
    return seen_by(vertex_probe("gbuffers_terrain", declarations, value), scene);
}

TEST_CASE("terrain vertices carry light, frame and IDs") {
    const std::string torch = above_floor + "blocks = [{ block = 'torch', at = [4, 64, 0] }]";
    // A torch gives 14, less one for each block, and smoothing averages over the rows beside it.
    check_near(
        terrain_input(
            "", "vec4(gl_MultiTexCoord1.xy, (gl_TextureMatrix[1] * gl_MultiTexCoord1).xy)", torch) /
            vec4(16, 16, 1, 1),
        {9.5, 15, 10.0 / 16, 31.0 / 32}, 0.04);
    check_near(terrain_input("", "vec4(gl_Normal, gl_Vertex.y)"), {0, 1, 0, -2});
    check_near(terrain_input("in vec4 at_tangent;", "at_tangent"), {1, 0, 0, 1});
    CHECK(terrain_input("in vec4 at_midBlock;", "at_midBlock").y == -32);

    Files files = vertex_probe("gbuffers_terrain", "in vec4 mc_Entity;", "mc_Entity");
    files["block.properties"] = "block.7 = dirt\n";
    check_near(seen_by(files, above_floor), {-1, 0, 0, 1});
    files["block.properties"] = "block.7 = minecraft:stone\nblock.9 = water:level=0\n";
    check_near(seen_by(files, above_floor), {7, 0, 0, 1});
    files["shaders.properties"] += "clouds=off\n";
    check_near(seen_by(files, above_floor + "blocks = [{ block = 'water', at = [0, 64, 0] }]"),
               {9, 1, 0, 1});
}

TEST_CASE("ambient occlusion is in the colour, or in alpha with separateAo") {
    // In a pit every corner has three solid neighbours: (1 + 3 * 0.2) / 4.
    const std::string pit = above_floor + "blocks = [{ block = 'air', at = [0, 63, 0] }]";
    Files files = vertex_probe("gbuffers_terrain", "", "gl_Color");
    check_near(seen_by(files, pit), {0.4, 0.4, 0.4, 1}, 0.003);
    files["shaders.properties"] += "separateAo=true\n";
    check_near(seen_by(files, pit), {1, 1, 1, 0.4}, 0.003);
}

TEST_CASE("entities have their ID and hurt colour") {
    Files files =
        vertex_probe("gbuffers_entities", "uniform int entityId; uniform vec4 entityColor;",
                     "vec4(entityId, entityColor.rga)");
    const std::string pig =
        above_floor + "entities = [{ type = 'pig', at = [0.5, 64, 0.5], hurt = true }]";
    check_near(seen_by(files, pig), {65535, 1, 0, 0.302});
    files["entity.properties"] = "entity.12 = pig\n";
    CHECK(seen_by(files, pig).x == 12);
}

/// Which of several programs draws the middle of the picture last, with its `alphaTestRef`.
std::pair<std::string, float> drawn_by(const std::string& entity,
                                       const Environment& environment = {}) {
    const Lines programs = {"gbuffers_basic",    "gbuffers_terrain",
                            "gbuffers_block",    "gbuffers_block_translucent",
                            "gbuffers_entities", "gbuffers_entities_translucent",
                            "clrwl_gbuffers"};
    Files files;
    std::string properties;
    for (std::size_t index = 0; index < programs.size(); ++index) {
        files.merge(vertex_probe(programs[index], "uniform float alphaTestRef;",
                                 fmt::format("vec4({}, min(alphaTestRef, 9.0), 0, 2)", index)));
        properties += "blend." + programs[index] + "=off\n";
    }
    files["shaders.properties"] = properties;
    const vec4 seen = seen_by(files,
                              "render_distance = 2\ncamera = { position = [0.5, 64.8, 3], yaw = "
                              "180, fov = 2 }\nentities = [{ " +
                                  entity + " }]",
                              environment);
    return {programs.at(std::lround(seen.x)), seen.y};
}

TEST_CASE("each thing goes to the program that its release chooses") {
    const std::string here = "at = [0.5, 64, 0.5], ";
    CHECK(drawn_by(here + "type = 'zombie'").first == "gbuffers_entities");
    CHECK(drawn_by(here + "type = 'player'").first == "gbuffers_entities_translucent");
    CHECK(drawn_by(here + "type = 'oak_sign'").first == "gbuffers_block_translucent");
    CHECK(drawn_by("at = [0.5, 62.4, 0.5], type = 'zombie', named = true").first ==
          "gbuffers_entities_translucent");

    const std::string leaves = here + "type = 'falling_block', block = 'oak_leaves'";
    CHECK(drawn_by(leaves).first == "gbuffers_terrain");
    CHECK(drawn_by(leaves).second == Approx(0.5));
    CHECK(drawn_by(leaves, on_minecraft("1.21.8")).second == Approx(0.1));
    CHECK(drawn_by(leaves, on_minecraft("1.21.1")).first == "gbuffers_block");

    Environment colorwheel;
    colorwheel.mods = {Mod::Colorwheel};
    CHECK(drawn_by(here + "type = 'machine', block = 'stone'").first == "gbuffers_block");
    CHECK(drawn_by(here + "type = 'machine', block = 'stone'", colorwheel).first ==
          "clrwl_gbuffers");
}

TEST_CASE("a pack that discards on alphaTestRef loses the dying dragon") {
    const auto nearest = [](const std::string& reference) {
        const Files files = {
            {"gbuffers_entities.vsh", glsl("", "gl_Position = ftransform();")},
            {"gbuffers_entities.fsh",
             glsl("uniform float alphaTestRef;",
                  "if (1.0 < " + reference + ") discard; gl_FragData[0] = vec4(2);")}};
        return middle(render_files(files,
                                   "camera = { position = [0.5, 66, 0.5], pitch = 90 }\nentities = "
                                   "[{ type = 'ender_dragon', at = [0.5, 64, 0.5], dying = 0.5 }]",
                                   {{"depthtex0"}}))
            .x;
    };
    CHECK(nearest("alphaTestRef") == 1);
    CHECK(nearest("0.1") < 1);
}

TEST_CASE("translucent entities come before or after the deferred passes by release") {
    const auto is_early = [](const std::string& properties, std::string_view minecraft) {
        const Rendering slime =
            render_files({{"final.fsh", plain_fragment}, {"shaders.properties", properties}},
                         above_floor + "entities = [{ type = 'slime', at = [0.5, 64, 0.5] }]",
                         {{"depthtex0"}, {"depthtex1"}}, on_minecraft(minecraft));
        return middle(slime, 0) == middle(slime, 1);
    };
    CHECK(is_early("", "1.21.1"));
    CHECK_FALSE(is_early("separateEntityDraws=true", "1.21.1"));
    CHECK(is_early("separateEntityDraws=true", "1.21.11"));
    CHECK_FALSE(is_early("", "26.1"));
}

TEST_CASE("mobs have a round shadow only where the pack draws none") {
    const auto floor_beside = [](const std::string& properties) {
        return middle(render_files(
                          {{"final.fsh", writing("0", "texture(colortex0, vec2(0.5))",
                                                 "uniform sampler2D colortex0;")},
                           {"shaders.properties", properties}},
                          above_floor + "entities = [{ type = 'skeleton', at = [0.5, 64, 0.1] }]"))
            .x;
    };
    CHECK(floor_beside("") / floor_beside("shadow.enabled=true") == Approx(0.5).margin(0.03));
}

TEST_CASE("Colorwheel gives a fragment its colour and light") {
    Environment colorwheel;
    colorwheel.mods = {Mod::Colorwheel};
    Files files = vertex_probe("clrwl_gbuffers", "", "vec4(0)");
    files["clrwl_gbuffers.fsh"] =
        glsl("/*\nconst int colortex4Format = RGBA32F;\n*/\n/* DRAWBUFFERS:4 */",
             "vec4 color, overlay; vec2 light; float ao; clrwl_computeFragment(vec4(0.5), color, "
             "light, ao, overlay); gl_FragData[0] = vec4(color.r, light, clrwl_vertexNormal.y);");
    check_near(
        seen_by(
            files,
            above_floor + "entities = [{ type = 'machine', at = [0.5, 64, 0.5], block = 'stone' }]",
            colorwheel),
        {0.5, 1.0 / 32, 31.0 / 32, 1}, 0.003);
}

TEST_CASE("Voxy draws beyond the game's terrain, into its own depth and the game's") {
    Environment voxy;
    voxy.mods = {Mod::Voxy};
    const auto looking_at = [&](int z, const std::string& more) {
        return render_files(
            {{"voxy.json",
              R"({"version": 1, "uniforms": ["vxProjInv"], "opaqueDrawBuffers": [4], "translucentDrawBuffers": [5])" +
                  more + "}"},
             {"voxy_opaque.glsl",
              "layout(location = 0) out vec4 seen;\nvoid voxy_emitFragment(VoxyFragmentParameters "
              "p) {\n"
              "vec4 view = vxProjInv * vec4(0, 0, gl_FragCoord.z * 2.0 - 1.0, 1);\nseen = "
              "vec4(p.face, p.customId, p.lightMap.y, -view.z / view.w); }"},
             {"final.fsh", writing("0", "vec4(1)", "/*\nconst int colortex4Format = RGBA32F;\n*/")},
             {"block.properties", "block.7 = grass_block"}},
            fmt::format("render_distance = 2\nterrain.kind = 'flat'\ncamera = {{ position = [0, "
                        "104, 0], look_at = [0, 64, {}], fov = 1 }}",
                        z),
            {{"colortex4"}, {"vxDepthTexOpaque"}, {"depthtex0"}}, voxy);
    };
    const Rendering far = looking_at(96, "");
    check_near(middle(far) / vec4(1, 1, 1, 104), {1, 7, 31.0 / 32, 1}, 0.01);
    CHECK(middle(far, 1).x == Approx(1 - 8.0 / 104).margin(0.002));
    CHECK(middle(far, 2).x < 1);
    CHECK(middle(looking_at(96, R"(, "excludeLodsFromVanillaDepth": true)"), 2).x == 1);
    CHECK(middle(looking_at(20, ""), 1).x == 1);
}

TEST_CASE("dh_generic draws a distant beam") {
    Environment distant;
    distant.mods = {Mod::DistantHorizons};
    const vec4 seen =
        seen_by(vertex_probe("dh_generic", "", "vec4(gl_Normal.z, gl_Vertex.z, dhMaterialId, 1)"),
                "camera = { position = [0.5, 70, 0], fov = 1 }\nentities = [{ type = "
                "'distant_beam', at = [0.5, 64, 50] }]",
                distant);
    check_near(seen, {-1, 49.5, 15, 1}, 0.01);
}

TEST_CASE("the depth copies leave out water, then the hand") {
    const Files files = {{"final.fsh", plain_fragment}};
    const std::vector<Probe> depths = {{"depthtex0"}, {"depthtex1"}, {"depthtex2"}};
    const auto depth_at = [](double distance) {
        return (1 / 0.05 - 1 / distance) / (1 / 0.05 - 1.0 / 128);
    };
    const Rendering pool = render_files(
        files,
        above_floor + "player.hand = 'stone'\nblocks = [{ block = 'water', at = [0, 64, 0] }]",
        depths);
    CHECK(middle(pool, 0).x == Approx(depth_at(2 - 8.0 / 9)).margin(1e-4));
    CHECK(middle(pool, 1).x == Approx(depth_at(2)).margin(1e-5));
    const auto at_hand = [&](std::size_t probe) { return pool.pictures[probe].at(15, 15).x; };
    CHECK(at_hand(0) == Approx(0.5).margin(0.0625));
    CHECK(at_hand(1) == at_hand(0));
    CHECK(at_hand(2) > 0.9);
}

TEST_CASE("shadowtex1 leaves out translucent casters") {
    const Files files = {
        {"final.fsh",
         writing("0", "texture(shadowtex0, vec2(0.5))",
                 "uniform sampler2D shadowtex0;\nconst int shadowMapResolution = 32;\n"
                 "const float shadowDistance = 8.0;\nconst float shadowIntervalSize = 0.0;")}};
    const Rendering roofed = render_files(
        files,
        above_floor +
            "blocks = [{ block = 'red_stained_glass', at = [-2, 69, -2], to = [2, 69, 2] }]",
        {{"shadowtex0"}, {"shadowtex1"}});
    CHECK(middle(roofed, 0).x == Approx(96.05 / 256.05).margin(1e-4));
    CHECK(middle(roofed, 1).x == Approx(102.05 / 256.05).margin(1e-4));
}

TEST_CASE("the safe zone of shadow culling shrinks with the shadows' reach") {
    const auto casts_from_behind = [](const std::string& factor) {
        const Rendering rendering = render_files(
            {{"shaders.properties", "shadow.culling = reversed"},
             {"final.fsh",
              writing("0", "texture(shadowtex0, vec2(0.5))",
                      "uniform sampler2D shadowtex0;\nconst int shadowMapResolution = 128;\n"
                      "const float voxelDistance = 64.0;\n"
                      "const float shadowDistanceRenderMul = " +
                          factor + ";")}},
            "render_distance = 6\ncamera = { position = [0, 66, 0], yaw = 0, pitch = 0 }\n"
            "blocks = [{ block = 'stone', at = [2, 66, -60], to = [9, 66, -52] }]",
            {{"shadowtex0"}});
        return std::ranges::any_of(rendering.pictures.at(0).pixels,
                                   [](const vec4& texel) { return texel.x < 1; });
    };
    CHECK(casts_from_behind("1.0"));
    CHECK_FALSE(casts_from_behind("0.5"));
}

TEST_CASE("distant terrain has its own depth, light and material") {
    Environment distant;
    distant.mods = {Mod::DistantHorizons};
    const Files files =
        vertex_probe("dh_terrain", "", "vec4(gl_MultiTexCoord1.xy, gl_Normal.y, dhMaterialId)");
    const std::string far_ground =
        "terrain.kind = 'flat'\nrender_distance = 2\ndistant_distance = 16\ncamera = { position = "
        "[0, 84, 0], pitch = 10, fov = 5 }";
    const Rendering rendering =
        render_files(files, far_ground, {{"colortex4"}, {"dhDepthTex0"}, {"depthtex0"}}, distant);
    check_near(middle(rendering), {0.5 / 16, 15.5 / 16, 1, 13});
    CHECK(middle(rendering, 1).x < 1);
    CHECK(middle(rendering, 2).x == 1);
}

}  // namespace
}  // namespace shaderpack::testing
