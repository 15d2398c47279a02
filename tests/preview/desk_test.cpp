#include "preview/state/desk.h"

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "preview/state/saved_files.h"
#include "preview/system/editor.h"
#include "renderer/scene/scene_file.h"
#include "tests/renderer/gl/llvmpipe.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

using preview::Choices;

/// A desk and a viewer on one thread, with no window.
struct OpenDesk {
    explicit OpenDesk(const Files& files) : pack(with_vertex_stages(files)) {
        desk.area = {16, 16};
        desk.view.is_paused = true;
        catch_up();
    }

    void catch_up() {
        while (viewer.is_behind(desk.order())) viewer.follow(desk.order());
        desk.receive(viewer.outcome());
    }
    void save(const std::string& name, const std::string& text) {
        write_file(pack / ("shaders/" + name), text);
        desk.files_changed();
        catch_up();
    }
    const preview::SubjectOutcome& own() const { return desk.outcome.subjects.at(0); }
    float red(std::size_t subject = 0) const {
        return desk.outcome.subjects.at(subject).picture.image->at(2, 8).r / 255.0F;
    }

    TemporaryFolder pack;
    preview::Setup setup{.pack = pack.path(), .view = {.scene = "empty"}};
    GlContext context{true};
    preview::Viewer viewer{context, {}};
    preview::Desk desk{setup};
};

TEST_CASE("the preview shows a fault in the words of check, and draws on", "[preview]") {
    OpenDesk open({{"final.fsh", writing("0", "vec4(level)", "const float level = 0.4;")}});
    open.save("final.fsh", writing("0", "vec4(levle)", "const float level = 0.8;"));
    REQUIRE(open.own().errors.size() == 1);
    CHECK(has_text(open.own().errors[0].help, "`level`"));
    const std::int64_t frames = open.desk.outcome.frames;
    open.desk.step();
    open.catch_up();
    CHECK(open.desk.outcome.frames == frames + 1);
    CHECK(open.red() == Approx(0.4));
    CHECK(open.own().is_faulty());
}

TEST_CASE("the heat map shows the dear half of the screen, and follows a save",
          "[preview][profile]") {
    const auto dear_where = [](const std::string& condition) {
        return glsl("in vec2 uv; uniform sampler2D colortex0;",
                    "vec4 sum = vec4(0); if (" + condition +
                        ") for (int i = 0; i < 50; ++i) sum += texture(colortex0, uv * float(i)); "
                        "gl_FragData[0] = sum;");
    };
    OpenDesk open({{"final.fsh", dear_where("uv.x < 0.5")}});
    const auto heat_at = [&](int x) {
        return open.desk.outcome.inspected->picture.image->at(x, 2).g;
    };
    open.desk.view.panel = preview::Panel::Passes;
    open.desk.shows_heat = true;
    open.catch_up();
    CHECK(heat_at(2) > heat_at(13) + 100);
    open.save("final.fsh", dear_where("uv.x > 0.5"));
    CHECK(heat_at(13) > heat_at(2) + 100);
    open.desk.shows_heat = false;
    open.catch_up();
    CHECK_FALSE(open.desk.outcome.inspected->picture);
}

TEST_CASE("a frame that fails stops the drawing until the next save", "[preview]") {
    if (!llvmpipe_cuts_loops()) {
        WARN("not run: this Mesa would never end the loop that fails the frame");
        return;
    }
    OpenDesk open({{"final.fsh", writing("0", "vec4(0.4)")}});
    open.save("final.fsh",
              glsl("uniform float far;",
                   "float x = 0.0; while (far > x) x *= 0.5; gl_FragData[0] = vec4(x);"));
    REQUIRE(open.own().errors.size() == 1);
    CHECK(open.own().errors[0].rule == Rule::LoopLimit);
    CHECK(open.red() == Approx(0.4));
    open.desk.step();
    CHECK_FALSE(open.viewer.is_behind(open.desk.order()));
    open.save("final.fsh", writing("0", "vec4(0.8)"));
    CHECK(open.red() == Approx(0.8));
    CHECK_FALSE(open.own().is_faulty());
}

TEST_CASE("each choice of the scene and the game reaches the pack", "[preview]") {
    OpenDesk open({{"final.fsh", plain_fragment},
                   {"world-1/final.fsh", writing("0", "vec4(0.2)")},
                   {"world0/final.fsh", plain_fragment}});
    preview::Desk& desk = open.desk;
    const auto changes = [&](const std::string& condition, const std::function<void()>& choose) {
        CAPTURE(condition);
        open.save("world0/final.fsh",
                  writing("0", "vec4(" + condition + ")",
                          "#ifndef VOXY\n#define VOXY 0\n#endif\n"
                          "uniform int worldTime, moonPhase, heldBlockLightValue;\n"
                          "uniform float rainStrength, frameTimeCounter;"));
        CHECK(open.red() == 0);
        choose();
        open.catch_up();
        CHECK(open.red() == 1);
    };
    changes("worldTime == 23750", [&] { desk.set_time_of_day(-250); });
    changes("moonPhase == 4 && worldTime == 23750", [&] { desk.set_moon_phase(4); });
    changes("moonPhase == 5 && worldTime == 350 && frameTimeCounter == 0.5", [&] {
        desk.view.is_paused = false;
        desk.view.time_runs = true;
        desk.advance(0.5);
    });
    changes("rainStrength == 1.0", [&] { desk.change_scene("weather", "'rain'"); });
    changes("heldBlockLightValue == 14", [&] { desk.change_scene("player.hand", "'torch'"); });
    changes("VOXY > 0", [&] {
        desk.view.mods = {Mod::Voxy};
        desk.refresh_shot();
    });
    changes("MC_VERSION == 12101", [&] {
        desk.view.iris = "1.8.8";
        desk.refresh_shot();
    });
    desk.change_scene("dimension", "'nether'");
    open.catch_up();
    CHECK(open.red() == Approx(0.2));
}

TEST_CASE("a paused picture is inspected with one frame, and recoloured with none", "[preview]") {
    OpenDesk open(
        {{"composite.fsh", writing("4", "vec4(0.2, 0.4, 0.6, 1)")},
         {"composite1.fsh", writing("4", "vec4(0.8)")},
         {"final.fsh",
          glsl("uniform sampler2D colortex4;",
               "\nvec4 last = texelFetch(colortex4, ivec2(0), 0);\ngl_FragData[0] = last;\n")}});
    preview::Desk& desk = open.desk;
    const std::int64_t frames = desk.outcome.frames;
    desk.view.panel = preview::Panel::Buffers;
    desk.probe = {"colortex4", "composite"};
    open.catch_up();
    desk.buffer_view = {"g", vec2(0, 2)};
    open.catch_up();
    CHECK(desk.outcome.frames == frames + 1);
    CHECK(desk.outcome.inspected->picture.image->at(0, 0).b == 51);
    desk.probe.after = "deferred";
    open.catch_up();
    CHECK(desk.outcome.inspected->problem == "deferred did not run in this frame");

    desk.view.panel = preview::Panel::Pixel;
    desk.spot = vec2(0.25F, 1);
    desk.watch = {"shaders/final.fsh", 5, {"last.a * 10.0"}};
    open.catch_up();
    CHECK(desk.outcome.inspected->pixel == ivec2(4, 15));
    CHECK(desk.outcome.inspected->history.back().pass == "final");
    CHECK(desk.outcome.inspected->invocations.at(0).turns.at(0).at(0).components.at(0) ==
          Approx(8));
    open.save("composite1.fsh", writing("4", "vec4(0.4)"));
    CHECK(desk.outcome.inspected->invocations.at(0).turns.at(0).at(0).components.at(0) ==
          Approx(4));

    desk.view.panel = preview::Panel::Passes;
    open.catch_up();
    CHECK(desk.outcome.times.back().pass == "final");
}

TEST_CASE("the preview finds the line behind a NaN when it is asked to", "[preview]") {
    OpenDesk open(
        {{"final.fsh", glsl("uniform float far;", "\ngl_FragData[0] = vec4(sqrt(-far));\n")}});
    open.desk.view.panel = preview::Panel::Buffers;
    open.desk.checks_values = true;
    open.catch_up();
    REQUIRE(open.desk.outcome.inspected->faults.size() == 1);
    CHECK(open.desk.outcome.inspected->faults[0].place.line == 4);
    CHECK(open.desk.outcome.inspected->nans == 16 * 16);
    open.save("final.fsh", plain_fragment);
    CHECK(open.desk.outcome.inspected->faults.empty());
}

TEST_CASE("a recent edit is undone with no compile, and old programs are freed", "[preview]") {
    const auto version = [](int number) { return writing("0", fmt::format("vec4({}.0)", number)); };
    OpenDesk open({{"final.fsh", version(0)}});
    open.desk.change_scene("dimension", "'nether'");  // It has no sky to draw.
    for (int number = 1; number <= 70; ++number) open.save("final.fsh", version(number));
    open.save("final.fsh", version(60));
    CHECK(open.own().links == 0);
    open.save("final.fsh", version(1));
    CHECK(open.own().links == 1);
}

TEST_CASE("two packs beside each other keep their own storage buffers", "[preview]") {
    const auto storing = [](const std::string& value) {
        const std::string buffer =
            "#version 430 compatibility\nlayout(std430, binding = 0) buffer B { float kept; };\n";
        return Files{{"shaders.properties", "iris.features.required = SSBO\nbufferObject.0 = 4"},
                     {"setup.csh", buffer + "layout(local_size_x = 1) in;\nvoid main() { kept = " +
                                       value + "; }"},
                     {"final.fsh", buffer + "void main() { gl_FragData[0] = vec4(kept); }"}};
    };
    OpenDesk open(storing("0.2"));
    const TemporaryFolder other(with_vertex_stages(storing("0.6")));
    open.desk.compare_with(other.path());
    open.catch_up();
    open.desk.step();
    open.catch_up();
    CHECK(open.red(0) == Approx(0.2));
    CHECK(open.red(1) == Approx(0.6));
}

TEST_CASE("settings go to a player's file or a preset and come back, and replace no source",
          "[preview]") {
    OpenDesk open(shade_pack());
    preview::Desk& desk = open.desk;
    const Pack& pack = desk.menu()->pack();
    const Choices chosen = {{"SHADE", "0.6"}};
    const std::string file = open.pack / "mine.txt";
    preview::save_player_settings(pack, {{"SHADE", "0.6"}, {"GONE", "1"}}, file);
    CHECK(read_file(file) == "SHADE=0.6\n");
    write_file(file, "#A comment\r\nSHADE=0.6\r\nGONE=1\r\n");
    desk.load_settings(file);
    CHECK(desk.view.settings == chosen);
    CHECK(has_text(desk.notice.text, "would ignore GONE"));
    desk.load_settings(open.pack / "missing.txt");
    CHECK(desk.notice.is_error);

    CHECK_THROWS(preview::save_player_settings(pack, chosen, open.pack / "shaders/notes.txt"));
    CHECK_NOTHROW(preview::save_player_settings(pack, chosen, file));
    write_file(file, "# To do\nTry x = 2 here\n");
    CHECK_THROWS(preview::save_player_settings(pack, chosen, file));
    CHECK_THROWS(preview::save_preset(pack, chosen, "../up"));
    CHECK_THROWS(preview::save_preset(pack, {{"SHADE", "0.7"}}, "odd"));
    preview::save_preset(pack, chosen, "bright");
    CHECK(preview::save_preset(pack, {}, "bright").filename() == "bright-2.toml");
    REQUIRE(render_small(open.pack, {"--profile", "bright"}).status == 0);
    CHECK(picture_in(open.pack).at(0, 0).r == 153);
}

TEST_CASE("the menu has the pack's screens, labels and tooltips, in a language", "[preview]") {
    using Kind = preview::PackMenu::Entry::Kind;
    const std::shared_ptr<const Pack> pack = load(shade_pack(
        {{"composite.fsh",
          writing("0", "vec4(1)", "#define GLOW\n#ifdef GLOW\n#endif\n#define SPARE 1 // [1 2]")},
         {"shaders.properties",
          "screen = <profile> [MORE] <empty> GLOW\nscreen.MORE = SHADE *\nscreen.MORE.columns = "
          "1\nsliders = SHADE GLOW\n"},
         {"lang/en_US.lang",
          "option.SHADE=§aShade §r100%%\noption.SHADE.comment=How dark. Not 0.5 "
          "nits.\nsuffix.SHADE=%\nscreen.MORE=More\n"},
         {"lang/de_de.lang", "screen.MORE=Mehr\nvalue.SHADE.0.6=hell\n"}}));
    const preview::PackMenu menu(pack, "de_de");
    const auto main = menu.entries("");
    REQUIRE(main.size() == 3);
    CHECK(menu.label(main[0]) == "Mehr");
    CHECK((main[1].kind == Kind::Empty && main[2].kind == Kind::Choice));
    const auto more = menu.entries("MORE");
    REQUIRE(more.size() == 2);
    CHECK((more[0].kind == Kind::Slider && more[1].name == "SPARE" && menu.columns("MORE") == 1));
    CHECK(preview::text_runs(menu.label(more[0])) ==
          std::vector<preview::TextRun>{{"Shade ", 0x55FF55}, {"100%"}});
    CHECK(menu.value_label(*more[0].option, "0.6") == "hell%");
    CHECK(menu.tooltip(more[0]) == Lines{"How dark.", "Not 0.5 nits."});
    CHECK(menu.search("NITS shade").size() == 1);
    CHECK(menu.search("s").size() == 2);
}

TEST_CASE("each editor is told the line in its own way, with no shell between", "[preview]") {
    const Place place{"shaders/a $b {line}.fsh", 12, 3};
    const std::string file = "/my pack/" + place.file;
    CHECK(preview::editor_command("code -r", "/my pack", place) ==
          Lines{"code", "-r", "--goto", file + ":12:3"});
    CHECK(preview::editor_command("\"/opt/my vim\"", "/my pack", place) ==
          Lines{"/opt/my vim", "+12", file});
    CHECK(preview::editor_command("ed {file}#{line}", "/my pack", place) ==
          Lines{"ed", file + "#12"});
}

TEST_CASE("llvmpipe's picture shrinks until it is quick, and then keeps its size", "[preview]") {
    const ivec2 area(1200, 800);
    for (const auto& [full_seconds, divisor] : {std::pair(0.02, 1), {2.5, 5}, {100.0, 6}}) {
        preview::ResolutionGovernor governor;
        for (int frame = 0; frame < 100; ++frame) {
            governor.note_frame(area, full_seconds / std::pow(governor.divisor(area), 2));
            if (frame > 20) CHECK(governor.divisor(area) == divisor);
        }
    }
}

}  // namespace
}  // namespace shaderpack::testing
