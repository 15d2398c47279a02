#include <thread>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "preview/state/view.h"
#include "renderer/image/buffer_view.h"
#include "renderer/scene/scene_file.h"
#include "tests/preview/virtual_screen.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

namespace fs = std::filesystem;

/// Red is `red`, green says how far south the camera is, and blue counts the frames.
std::string telltale(const std::string& red) {
    return writing("0",
                   "vec4(" + red + ", cameraPosition.z / 255.0, frameCounter % 256 / 255.0, 1)",
                   "#define SHADE 0.2 // [0.0 0.2 0.4 0.6 0.8 1.0]\n"
                   "uniform vec3 cameraPosition;\nuniform int frameCounter;");
}

Files telltale_pack() {
    return with_vertex_stages({{"final.fsh", telltale("SHADE")},
                               {"shaders.properties", "screen = SHADE\nsliders = SHADE\n"}});
}

bool turns_red(const VirtualScreen& screen, int red, int x = 100) {
    return eventually([&] { return screen.pixel(x, 400).r == red; });
}

/// Waits until no more frames come.
void let_settle(const VirtualScreen& screen) {
    for (std::size_t seen = 0;
         std::exchange(seen, screen.frames().size()) != screen.frames().size();)
        std::this_thread::sleep_for(std::chrono::milliseconds(700));
}

TEST_CASE("the window flies, pauses and steps, and a save keeps all that", "[window]") {
    const TemporaryFolder pack(telltale_pack());
    VirtualScreen screen;
    const Process& preview = screen.open_preview(pack.path());
    REQUIRE(turns_red(screen, 51));

    screen.send("keydown w");
    CHECK(eventually([&] { return screen.pixel(100, 400).g > 2; }));
    screen.send("keyup w mousedown 3 mousemove 300 400 mouseup 3 key p");
    let_settle(screen);
    const Rgba paused = screen.pixel(100, 400);
    screen.send("key n");
    CHECK(eventually([&] { return screen.pixel(100, 400).b != paused.b; }));
    let_settle(screen);
    CHECK(screen.pixel(100, 400).b == (paused.b + 1) % 256);

    const long ticks = preview.cpu_ticks();
    const std::size_t frames = screen.frames().size();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    CHECK(screen.frames().size() == frames);
    CHECK(preview.cpu_ticks() - ticks <= 1);

    write_file(pack / "shaders/final.fsh", telltale("1.0"));
    CHECK(turns_red(screen, 255));
    let_settle(screen);
    CHECK(screen.frames().size() == frames + 1);
    CHECK(screen.frames().back()["links"] == 1);
    CHECK(screen.pixel(100, 400).g == paused.g);
    CHECK(screen.close_preview() == 0);

    const preview::View last =
        preview::read_view(preview::view_file(screen.folder() / "cache/shaderpack", pack.path()));
    CHECK(last.point.value_or(preview::Viewpoint()).camera.yaw == Approx(15));
    CHECK(last.is_paused);
    screen.open_preview(pack.path(), {});
    CHECK(turns_red(screen, 255));
    CHECK(screen.pixel(100, 400).g == paused.g);
    CHECK(std::distance(fs::recursive_directory_iterator(pack.path()), {}) == 4);
}

TEST_CASE("a fault or a deleted pack keeps the picture, and a click opens the line", "[window]") {
    const TemporaryFolder pack(telltale_pack());
    VirtualScreen screen;
    screen.open_preview(pack.path(), {"--scene", "empty", "--editor", "touch {file}.{line}"});
    screen.send("key p");
    const auto is_covered = [&] { return screen.pixel(22, 70).r < 30; };
    REQUIRE(turns_red(screen, 51));
    CHECK_FALSE(is_covered());

    write_file(pack / "shaders/final.fsh", telltale("SHADY"));
    CHECK(eventually(is_covered));
    CHECK(screen.pixel(100, 400).r == 51);
    screen.send("mousemove 60 70 click 1");
    CHECK(eventually([&] { return fs::exists(pack / "shaders/final.fsh.6"); }));
    write_file(pack / "shaders/final.fsh", telltale("0.4"));
    CHECK(turns_red(screen, 102));
    CHECK_FALSE(is_covered());

    fs::remove_all(pack.path());
    CHECK(eventually(is_covered));
    CHECK(screen.pixel(100, 400).r == 102);
    for (const auto& [name, text] : telltale_pack()) write_file(pack / ("shaders/" + name), text);
    CHECK(turns_red(screen, 51));

    screen.send("search --name shaderpack windowunmap --sync %1 windowmap --sync %1");
    CHECK(turns_red(screen, 51));
    CHECK(screen.close_preview() == 0);
}

TEST_CASE("a slider moves the picture, a wipe shows both, and keys save what is seen", "[window]") {
    const TemporaryFolder pack(telltale_pack());
    VirtualScreen screen;
    const Process& preview =
        screen.open_preview(pack.path(), {"--scene", "empty", "--time", "sunset"});
    screen.send("key p key c key o sleep 0.3 key s h a Return mousemove 610 150 mousedown 1");
    CHECK(turns_red(screen, 102, 400));
    // Still held, and with no compile.
    screen.send("mousemove 799 150");
    CHECK(turns_red(screen, 255, 400));
    screen.send("mouseup 1");
    CHECK(eventually([&] {
        return std::ranges::any_of(screen.frames(), [](const Json& frame) {
            return frame["change"] == "numbers" && frame["links"] == 0;
        });
    }));
    CHECK(screen.pixel(100, 400).r == 51);
    screen.send("mousemove 220 300 mousedown 1 mousemove 50 300 mouseup 1");
    CHECK(turns_red(screen, 255, 100));
    CHECK(screen.pixel(20, 400).r == 51);

    // The list of keys is wider than the picture here, and must not leave the window.
    screen.send("key h");
    CHECK(eventually([&] { return screen.pixel(420, 400).r < 60; }));
    CHECK(screen.pixel(20, 400).r == 51);

    screen.send("key F3 F4 F2");
    REQUIRE(eventually([&] { return has_text(preview.err(), "saved screenshots/empty.png"); }));
    const Image shot = decode_png(read_file(screen.folder() / "screenshots/empty.png"), "");
    CHECK(ivec2(shot.width, shot.height) == ivec2(1920, 1080));
    CHECK(shot.at(0, 0).r == 255);
    CHECK(load_scene(pack / "scenes/view.toml").time == 12450);
    CHECK(screen.close_preview() == 0);

    CHECK(run({"test", pack.path(), "--software"}).status == 0);
    write_file(pack / "shaders/final.fsh", telltale("SHADE / 2.0"));
    CHECK(run({"test", pack.path(), "--software"}).status == 1);
}

TEST_CASE("a buffer is shown with its NaNs, and a click on a pixel has it watched", "[window]") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"composite.fsh", glsl("in vec2 uv;\nuniform float blindness;\n/* RENDERTARGETS: "
                                "0\n*/\n/*\nconst int colortex0Format = RGBA32F;\n*/",
                                "gl_FragData[0] = vec4(0.2, 0.6, uv.x > 0.5 ? intBitsToFloat(-1 - "
                                "int(blindness)) : 0.0, 1);")},
         {"final.fsh",
          glsl("", "\nfloat hidden = 0.8;\ngl_FragData[0] = vec4(0.4 + 0.0 * hidden);\n")}}));
    VirtualScreen screen;
    screen.open_preview(pack.path());
    screen.send("key p key 3");
    let_settle(screen);
    CHECK(turns_red(screen, 102));
    screen.send("mousemove 500 243 click 1");
    CHECK(turns_red(screen, 51));
    CHECK(screen.pixel(400, 400) == nan_mark);
    screen.send("mousemove 690 57 click 1");
    CHECK(turns_red(screen, 153));
    CHECK(screen.pixel(400, 400).g == 153);
    // Zoomed in on the left half, there is no NaN to see.
    screen.send("mousemove 600 57 click 1 mousemove 10 300 click --repeat 4 --delay 10 4");
    CHECK(turns_red(screen, 51, 400));

    screen.send("click 1 mousemove 550 57 click 1 mousemove 500 95 click 1");
    screen.send("type shaders/final.fsh");
    screen.send("key Return mousemove 600 201 click 1 mousemove 600 340 click 1");
    screen.send("type hidden");
    screen.send("key Return mousemove 462 370 click 1");
    CHECK(turns_red(screen, 204));
}

TEST_CASE("with no display the preview points to render, and no command needs GLFW", "[window]") {
    const TemporaryFolder pack(telltale_pack());
    Process preview({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", SHADERPACK_PROGRAM, "preview",
                     pack.path()},
                    pack / "preview");
    CHECK(preview.wait() == 2);
    CHECK(has_text(preview.err(), "`shaderpack render`"));
    CHECK(std::ranges::count(preview.err(), '\n') == 1);

    Process libraries({"ldd", SHADERPACK_PROGRAM}, pack / "ldd");
    REQUIRE(libraries.wait() == 0);
    for (const char* name : {"libglfw", "libX11", "libwayland", "libGL", "libEGL"})
        CHECK_FALSE(has_text(libraries.out(), name));
}

}  // namespace
}  // namespace shaderpack::testing
