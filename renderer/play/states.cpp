#include "renderer/play/states.h"

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/scene/scene_file.h"

namespace shaderpack {
namespace {

constexpr std::string_view of_the_sun =
    "sunPosition moonPosition shadowLightPosition sunAngle shadowAngle worldTime shadowModelView "
    "shadowModelViewInverse skyColor fogColor";
constexpr std::string_view of_the_weather = "rainStrength wetness thunderStrength";
constexpr std::string_view of_the_biome =
    "biome biome_category biome_precipitation temperature rainfall";
constexpr std::string_view of_the_view =
    "gbufferModelView gbufferModelViewInverse upPosition playerLookVector sunPosition "
    "shadowLightPosition";
constexpr std::string_view of_the_place =
    "cameraPosition previousCameraPosition cameraPositionInt previousCameraPositionInt eyePosition";
constexpr std::string_view of_the_height =
    "cameraPosition cameraPositionInt eyePosition eyeAltitude";
constexpr std::string_view of_the_window =
    "viewWidth viewHeight aspectRatio gl_FragCoord textureSize gl_GlobalInvocationID";
constexpr std::string_view of_the_clock = "frameTimeCounter frameCounter cloudTime";
constexpr std::string_view of_the_last_frame =
    "frameTime frameCounter frameTimeCounter previousCameraPosition previousCameraPositionInt "
    "previousCameraPositionFract gbufferPreviousModelView gbufferPreviousProjection";

std::vector<GameState> list_states() {
    using enum GameState::Trait;
    constexpr unsigned anywhere = LooksDifferent | InEveryDimension;
    const auto moon = [](std::string_view name, int day) {
        return GameState{name, 0, fmt::format("time = 'night'\nday = {}", day),
                         "moonPhase worldDay"};
    };
    const auto hour = [](std::string_view name, int tick, unsigned traits = Fine) {
        return GameState{name, traits, fmt::format("time = {}", tick), of_the_sun};
    };
    // Along an axis, so that the sun's place in the view has exact zeros too.
    const auto exactly = [](std::string_view name, unsigned traits, int tick, double angle,
                            int yaw) {
        return GameState{
            name, traits,
            fmt::format("time = {}\nsun_angle = {}\ncamera = {{ yaw = {}, pitch = 0 }}", tick,
                        angle, yaw),
            of_the_sun};
    };
    const auto window = [](std::string_view name, unsigned traits, ivec2 size) {
        return GameState{name, LooksDifferent | traits, "", of_the_window, "", size};
    };
    return {
        {"usual", anywhere | Core | Calm},

        hour("night", 21700, LooksDifferent | Core | Calm),
        hour("sunset", 12450, LooksDifferent | Core),
        hour("dawn", 0),
        hour("morning", 1500),
        hour("afternoon", 9000),
        hour("evening", 12000),
        hour("dusk", 13200),
        hour("nightfall", 14500),
        hour("twilight", 22800),
        hour("sunrise", 23600),
        hour("last-tick", 23999),
        exactly("sun-overhead", 0, 6000, 0.25, 90),
        exactly("sun-on-west-horizon", 0, 12785, 0.5, 90),
        exactly("sun-on-east-horizon", 0, 23215, 0, 180),
        exactly("moon-overhead", Fine, 18000, 0.75, 90),
        moon("new-moon", 4),
        moon("waning-gibbous-moon", 1),
        moon("last-quarter-moon", 2),
        moon("waning-crescent-moon", 3),
        moon("waxing-crescent-moon", 5),
        moon("first-quarter-moon", 6),
        moon("waxing-gibbous-moon", 7),

        {"rain", LooksDifferent | Core, "weather = 'rain'", of_the_weather},
        {"drizzle", Fine, "rain = 0.5", of_the_weather},
        {"after-rain", Fine, "", "wetness rainStrength", "", {256, 144}, "weather = 'rain'"},
        {"thunder", LooksDifferent | MayBeDark,
         "weather = 'thunder'\ntime = 'night'\n"
         "entities = [{ type = 'lightning_bolt', at = [-20.5, 64, 6.5] }]",
         "thunderStrength lightningBoltPosition", "playground"},
        {"snow", 0, "weather = 'rain'\nbiome = 'snowy_plains'", of_the_biome, "playground"},
        {"desert", Fine, "weather = 'rain'\nbiome = 'desert'", of_the_biome, "playground"},
        {"swamp", Fine, "biome = 'swamp'", of_the_biome, "playground"},
        // No water has a purer colour.
        {"warm-ocean", LooksDifferent, "biome = 'warm_ocean'", of_the_biome, "playground"},

        {"in-water", LooksDifferent | Core, "camera = { position = [4.5, 61.6, 0.5], pitch = -25 }",
         "isEyeInWater", "playground"},
        {"in-water-at-night", Fine | MayBeDark,
         "time = 'night'\ncamera = { position = [4.5, 61.6, 0.5], pitch = -25 }", "isEyeInWater",
         "playground"},
        {.name = "in-lava", .traits = anywhere, .told_by = "isEyeInWater", .engulfed_by = "lava"},
        {.name = "in-powder-snow",
         .traits = LooksDifferent,
         .told_by = "isEyeInWater",
         .engulfed_by = "powder_snow"},

        {"blindness", anywhere | MayBeDark, "player.blindness = 1", "blindness"},
        {"darkness", LooksDifferent | MayBeDark, "player.darkness = 1",
         "darknessFactor darknessLightFactor"},
        {"night-vision", InEveryDimension, "time = 'night'\nplayer.night_vision = 1",
         "nightVision"},
        {"fading-effects", Fine | MayBeDark,
         "player = { blindness = 0.5, darkness = 0.5, night_vision = 0.5 }",
         "blindness darknessFactor darknessLightFactor nightVision"},

        {"looking-up", anywhere, "time = 'noon'\ncamera = { yaw = 90, pitch = -90 }", of_the_view},
        {"looking-down", anywhere, "time = 'noon'\ncamera = { yaw = 90, pitch = 90 }", of_the_view},
        {"moving", 0, "camera.path = [{ position = [13.2, 68.5, 0.8], yaw = 91, pitch = 9 }]",
         of_the_last_frame, "playground"},
        {"in-a-cave", LooksDifferent, "", "eyeBrightness eyeBrightnessSmooth", "cave"},
        {"below-zero", 0,
         "camera = { position = [0.5, -50.4, 0.5], pitch = 15 }\nblocks = ["
         "{ block = 'deepslate', at = [-4, -53, -4], to = [4, -47, 9], shape = 'hollow' },"
         "{ block = 'torch', at = [1, -52, 4] }, { block = 'water', at = [-3, -52, 6], to = [-1, "
         "-52, 8] }]",
         of_the_height, "empty"},
        {"above-the-clouds", 0, "camera.position = [12.5, 420.6, 0.5]", of_the_height,
         "playground"},

        {"among-oddities", LooksDifferent, "", "entityId blockEntityId entityColor", "oddities"},
        {"among-materials", 0, "", "specular normals", "materials"},
        {"plain-textures", 0, "pbr = false", "specular normals"},
        {"moody", Fine, "brightness = 0", "screenBrightness"},
        {"bright", 0, "brightness = 1", "screenBrightness"},
        {"short-view", 0, "render_distance = 2", "far fogStart fogEnd gl_Fog"},
        {"long-view", Fine, "render_distance = 32\nterrain.kind = 'none'",
         "far fogStart fogEnd gl_Fog", "playground"},

        {"first-frame", anywhere | Sudden, "", of_the_last_frame},
        {"resize",
         LooksDifferent | Sudden | Resizes,
         "frame_counter = 600\nclock = 10",
         of_the_last_frame,
         "",
         {256, 144},
         "frame_counter = 1"},
        {"clock-wrap",
         Sudden,
         "clock = 3599.975\nframe_counter = 720718",
         of_the_clock,
         "",
         {256, 144},
         ""},
        {"an-hour-in", Remote | InEveryDimension, "clock = 3590\nframe_counter = 720000",
         of_the_clock},
        {"old-world", Remote | InEveryDimension, "day = 100000", "worldDay"},
        // `cameraPosition` is near its largest there.
        {"far-out", Remote | InEveryDimension, "origin = [20009000, 0, -20009000]", of_the_place},

        window("odd-window", 0, {255, 143}),
        window("tall-window", Fine, {144, 256}),
        window("full-screen", Fine | KeepsItsSize, {1920, 1080}),
        window("tiny-window", Fine | KeepsItsSize | MayBeDark | Passing, {15, 9}),
    };
}

}  // namespace

ivec2 GameState::real_size() const {
    // An odd side stays odd.
    return is(KeepsItsSize) ? size : size * 4 + size % 2 * 3;
}

std::span<const GameState> game_states() {
    static const std::vector<GameState> states = list_states();
    return states;
}

const GameState& find_state(std::string_view name) {
    std::vector<std::string> names;
    for (const GameState& state : game_states()) {
        if (state.name == name) return state;
        names.emplace_back(state.name);
    }
    const std::string guess = Suggestion(name).among(names).question();
    throw Failure("no state is called `{}`; {}", name,
                  guess.empty() ? "the states are " + list_in_words(names, names.size()) : guess);
}

Scene stage_state(const GameState& state, std::string_view dimension, const Scene* own) {
    const WorldKind world = dimension == "nether" ? WorldKind::Nether
                            : dimension == "end"  ? WorldKind::End
                                                  : WorldKind::Overworld;
    Scene scene;
    if (!state.scene.empty()) {
        scene = load_scene(state.scene);
    } else if (own != nullptr && own->world == world) {
        scene = *own;
    } else {
        scene = load_scene(world == WorldKind::Overworld ? "playground" : dimension);
        scene.render_distance = world == WorldKind::Nether ? 3 : 4;
    }
    scene.approach.clear();
    change_scene(scene, state.changes, state.name);
    scene.settle = 0;
    if (!state.engulfed_by.empty()) {
        const ivec3 eye = glm::floor(scene.camera.position);
        scene.fills.push_back({parse_block_state(state.engulfed_by), eye - 1, eye + 1});
    }
    return scene;
}

}  // namespace shaderpack
