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
               {0.38002, 1.02643, -0.44631, 1});
    check_near(in_final("uniform mat4 shadowModelView;", "shadowModelView[3]", dawn,
                        on_minecraft("1.20.1")),
               {0.38002, 1.02643, -100.44631, 1});
    check_near(
        in_final("uniform mat4 shadowProjection;\nconst float shadowDistance = 32.0;",
                 "vec4(shadowProjection[0][0], shadowProjection[2][2], shadowProjection[3][2], 0)"),
        {0.03125, -2 / 256.05, -55.95 / 256.05, 0}, 1e-5);
}

TEST_CASE("far from the origin only `cameraPosition` and the previous one are shifted") {
    for (const std::string where :
         {"camera.position = [20000000.5, 70, -45000.5]",
          "origin = [20000000, 0, -45000]\ncamera.position = [0.5, 70, -0.5]"}) {
        check_near(in_final("uniform vec3 cameraPosition, previousCameraPosition;",
                            "vec4(cameraPosition.xz, previousCameraPosition.xz)", where),
                   {20000.5, -15000.5, 20000.5, -15000.5});
        CHECK(in_final(
                  "uniform ivec3 cameraPositionInt; uniform vec3 cameraPositionFract, eyePosition;",
                  "vec4(cameraPositionInt.xz, cameraPositionFract.x, eyePosition.z)",
                  where) == vec4(20000000, -45001, 0.5, -45000.5));
    }
}

TEST_CASE("the clocks wrap to 0, and a world can be centuries old") {
    CHECK(in_final("uniform float frameTimeCounter; uniform int frameCounter, worldDay, worldTime;",
                   "vec4(frameTimeCounter, frameCounter, worldDay, worldTime)",
                   "clock = 3599.99\nframe_counter = 720719\nframes = 2\nday = 9000000") ==
          vec4(0, 0, 9000000, 6000));
}

TEST_CASE("the sun can be exactly overhead or on the horizon") {
    const auto sun = [](const std::string& scene) {
        return in_final("uniform vec3 sunPosition; uniform float sunAngle;",
                        "vec4(sunPosition, sunAngle)", scene);
    };
    CHECK(sun("time = 'noon'") == vec4(0, 100, 0, 0.25));
    CHECK(sun("time = 12785\nsun_angle = 0.5\ncamera.yaw = 90") == vec4(0, 0, -100, 0.5));
}

TEST_CASE("a negative shadow plane means the render distance as each release has it") {
    const auto depth_range = [](const std::string& near, const Environment& environment) {
        return in_final("uniform mat4 shadowProjection;\nconst float shadowNearPlane = " + near +
                            ";\nconst float shadowFarPlane = 100.0;",
                        "vec4(-2.0 / shadowProjection[2][2])", "render_distance = 4", environment)
            .x;
    };
    CHECK(depth_range("-1.0", {}) == Approx(164));
    CHECK(depth_range("-20.0", {}) == Approx(120));
    CHECK(depth_range("-20.0", on_minecraft("1.20.1")) == Approx(104));
}

TEST_CASE("fog leaves out the render distance from 1.21.6") {
    const auto fog = [](const std::string& scene, const Environment& environment) {
        return in_final("uniform float fogStart, fogEnd;", "vec4(fogStart, fogEnd, 0, 0)",
                        "render_distance = 10\n" + scene, environment);
    };
    check_near(fog("", on_minecraft("1.21.1")), {144, 160, 0, 0});
    check_near(fog("", {}), {0, 1024, 0, 0});
    check_near(fog("weather = 'rain'", on_minecraft("1.21.8")), {-160, 768, 0, 0});
}

TEST_CASE("the moon takes over the shadows by the tick from 1.21.11") {
    const auto shadow_angle = [](const Environment& environment) {
        return in_final("uniform float shadowAngle;", "vec4(shadowAngle)", "time = 12770",
                        environment)
            .x;
    };
    CHECK(shadow_angle({}) == Approx(0.999).margin(0.001));
    CHECK(shadow_angle(on_minecraft("1.21.8")) == Approx(0.499).margin(0.001));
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
