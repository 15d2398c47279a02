#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("the view and projection matrices are the game's") {
    const std::string west = "camera.yaw = 90";
    check_near(
        in_final("uniform mat4 gbufferModelView;", "gbufferModelView * vec4(-1, 2, 0, 1)", west),
        {0, 2, -1, 1});
    // Near 0.05, and the far plane at four times 64 blocks.
    check_near(
        in_final(
            "uniform mat4 gbufferProjection; uniform float far;",
            "vec4(gbufferProjection[1][1], gbufferProjection[2][2], gbufferProjection[3][2], far)"),
        {1.42815, -1.00039, -0.10002, 64}, 1e-5);
}

TEST_CASE("the shadow matrices match the values in Iris's own checks") {
    const std::string dawn = "time = 0\ncamera.position = [0.646046, 82.532745, -514.026428]";
    check_near(in_final("uniform mat4 shadowModelView;", "shadowModelView[3]", dawn),
               {0.38002, 1.02643, -100.44631, 1});
    check_near(
        in_final("uniform mat4 shadowProjection;\nconst float shadowDistance = 32.0;",
                 "vec4(shadowProjection[0][0], shadowProjection[2][2], shadowProjection[3][2], 0)"),
        {0.03125, -0.007814, -1.00039, 0}, 1e-5);
}

TEST_CASE("the sun rises in the east and leans by sunPathRotation") {
    const std::string declarations =
        "uniform vec3 shadowLightPosition; uniform float sunAngle; uniform mat4 "
        "gbufferModelViewInverse;\n";
    const std::string light =
        "vec4(mat3(gbufferModelViewInverse) * shadowLightPosition / 100.0, sunAngle)";
    check_near(in_final(declarations, light, "time = 0"), {0.97657, 0.21519, 0, 0.03452});
    check_near(
        in_final(declarations + "const float sunPathRotation = -30.0;", light, "time = 6000"),
        {0, 0.86603, 0.5, 0.25});
    check_near(in_final(declarations, light, "time = 18000"), {0, 1, 0, 0.75});
}

TEST_CASE("the first frame has no past and later ones do") {
    const std::string declarations =
        "uniform vec3 previousCameraPosition; uniform float frameTime; uniform int frameCounter;";
    const std::string value = "vec4(previousCameraPosition.xy, frameTime, frameCounter)";
    const std::string path =
        "\ncamera = { position = [4, 70, 0], path = [{ position = [0, 70, 0] }] }";
    check_near(in_final(declarations, value, "frames = 1" + path), {0, 0, 0, 1});
    check_near(in_final(declarations, value, "frames = 5" + path), {3, 70, 0.016, 5});
}

TEST_CASE("the eye knows its medium and light") {
    const std::string declarations =
        "uniform int isEyeInWater; uniform ivec2 eyeBrightness; uniform int heldBlockLightValue;";
    const std::string value = "vec4(isEyeInWater, eyeBrightness, heldBlockLightValue)";
    const std::string sea =
        "player.hand = 'torch'\nblocks = [{ block = 'water', at = [-9, 60, -9], to = [9, 67, 9] "
        "}]\n";
    check_near(in_final(declarations, value, sea + "camera.position = [0, 65.5, 0]"),
               {1, 0, 12 * 16, 14});
    check_near(in_final(declarations, value, sea + "camera.position = [0, 67.95, 0]"),
               {0, 0, 14 * 16, 14});
}

TEST_CASE("water narrows the view, unless FOV effects are off") {
    const auto half_height = [](const std::string& camera) {
        return in_final("uniform mat4 gbufferProjectionInverse;",
                        "vec4(gbufferProjectionInverse[1][1])",
                        "blocks = [{ block = 'water', at = [0, 65, 0] }]\n" + camera);
    };
    check_near(half_height("camera.fov = 105"), vec4(1));
    check_near(half_height("camera = { fov = 90, fov_effects = 0 }"), vec4(1));
}

TEST_CASE("noisetex starts with Java's Random(0)") {
    // Its first nextInt() is -1155484576, or 0xBB20B460.
    check_near(in_final("uniform sampler2D noisetex;", "texelFetch(noisetex, ivec2(0), 0) * 255.0"),
               {0x60, 0xB4, 0x20, 255});
}

TEST_CASE("custom uniforms read built-in ones, and a mistyped uniform stays zero") {
    const Files files = {{"shaders.properties",
                          "variable.float.half_time = worldTime / 2\nuniform.vec2.pair = "
                          "vec2(half_time, viewWidth)\n"},
                         {"final.fsh", writing("0", "vec4(pair, worldTime, 1)",
                                               "uniform vec2 pair; uniform float worldTime;")}};
    check_near(middle(render_files(files, "time = 101")), {50.5, 16, 0, 1});
}

}  // namespace
}  // namespace shaderpack::testing
