#include "validator/mend.h"

#include <filesystem>

#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "tests/support/catch.h"
#include "tests/support/says.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

namespace fs = std::filesystem;

/// One file before and after its fixes, in a pack that has `others` too.
struct MendCase {
    std::string path;
    std::string before;
    std::string after;
    Files others{};
    Safety safety = Safety::Safe;
    std::string target = "iris";
};

std::string with_crlf(std::string_view text) {
    std::string result;
    for (const char c : text) result += c == '\n' ? "\r\n" : std::string(1, c);
    return result;
}

void check_mending(const MendCase& example) {
    for (const bool is_crlf : {false, true}) {
        const auto saved = [&](const std::string& text) {
            return is_crlf ? with_crlf(text) : text;
        };
        INFO(example.before << (is_crlf ? " with CRLF" : ""));
        Files files = example.others;
        files.try_emplace("final.fsh", plain_fragment);
        files[example.path] = saved(example.before);
        const Request request{.targets = {example.target}, .threads = 1};
        const auto mended = [&](const PackFiles& pack, Safety safety) {
            return Mending(pack, request, {}, {safety}).mended_files();
        };
        const PackFiles pack = files_in_memory(with_vertex_stages(files));
        const std::string path = "shaders/" + example.path;
        const PackFiles once = mended(pack, example.safety);
        CHECK(once.read(path) == saved(example.after));
        if (is_crlf) continue;
        CHECK(mended(once, example.safety).read(path) == once.read(path));
        if (example.safety == Safety::Unsafe)
            CHECK(mended(pack, Safety::Safe).read(path) == example.before);
    }
}

std::string stage_with(const std::string& code, const std::string& version = "330 compatibility") {
    return "#version " + version + "\nin vec2 uv;\nout vec4 c;\n" + code;
}

void check_glsl(const std::string& before, const std::string& after, Safety safety = Safety::Safe,
                const std::string& target = "iris") {
    check_mending({"final.fsh", stage_with(before), stage_with(after), {}, safety, target});
}

const std::string uses_options = stage_with(
    "#define FOG_DENSITY 1 // [1 2]\n#define SUN_SIZE 1 // [1 2]\n"
    "void main() { c = vec4(FOG_DENSITY + SUN_SIZE); }\n");

void check_beside_options(const std::string& path, const std::string& before,
                          const std::string& after, Safety safety = Safety::Safe) {
    check_mending({path, before, after, {{"final.fsh", uses_options}}, safety});
}

TEST_CASE("a filter or a layer that a slip has moved is put back", "[mend]") {
    check_mending(
        {"block.properties", "block.1 = oak_slab :type=top\n", "block.1 = oak_slab:type=top\n"});
    check_mending({"block.properties", "block.1 = lava \\\n\nlayer.solid=ice\n",
                   "block.1 = lava\n\nlayer.solid=ice\n"});
}

TEST_CASE("keys that do nothing are mended or removed", "[mend]") {
    check_beside_options("shaders.properties",
                         "alphaTest.program.gbuffers_water = off\nbuffers = "
                         "0,1\nprogram.composite7.enabled = FOG_DENSITY\n",
                         "alphaTest.gbuffers_water = off\n", Safety::Unsafe);
}

TEST_CASE("lists of values and lines that are nearly options are mended", "[mend]") {
    const std::string use = "\nvoid main() { c = vec4(A); }\n";
    check_glsl("#define A 1 // [1,  2, 3] Tip" + use, "#define A 1 // [1 2 3] Tip" + use);
    check_glsl("#define A 1.5 // [1.5 1.75.]" + use, "#define A 1.5 // [1.5 1.75]" + use);
    check_glsl("#define A 2. // [1. 2. 3.]" + use, "#define A 2.0 // [1. 2. 3.]" + use);
    check_glsl("#define A 2 /* [1 2 3] */" + use, "#define A 2 // [1 2 3]" + use);
    check_glsl("#define A 6 // [6.0 6.5 7.0 75.0 8.0 8.5]" + use,
               "#define A 6 // [6.0 6.5 7.0 7.5 8.0 8.5]" + use, Safety::Unsafe);
    check_glsl("#define A 2 // In [LOW, 3]" + use, "#define A 2 // In [LOW 3]" + use,
               Safety::Unsafe);
    check_glsl("#define A 2;" + use, "#define A 2" + use);
    const Files menu = {{"shaders.properties", "screen = A\nprofile.low = A=1\n"}};
    check_mending({"final.fsh", stage_with("#define A 2" + use),
                   stage_with("#define A 2 // [1 2]" + use), menu, Safety::Unsafe});
    const std::string tested =
        "#if defined A\nvoid main() { c = vec4(1.0); }\n#else\nvoid main() {}\n#endif\n";
    check_mending({"final.fsh",
                   stage_with("  #define A\n" + tested),
                   stage_with("  #define A\n  #ifdef A\n  #endif\n" + tested),
                   {{"shaders.properties", "screen = A\n"}}});
}

TEST_CASE("includes are mended", "[mend]") {
    for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
             {"#include \"/Lib.glsl\"", "#include \"/lib.glsl\""},
             {"#include \"/lib.glsl\";", "#include \"/lib.glsl\""},
             {"#include <lib.glsl>", "#include \"lib.glsl\""},
             {"\t#include \"lib.glsl\" // Why.", "\t// Why.\n\t#include \"lib.glsl\""}}) {
        check_mending({"final.fsh",
                       plain_fragment + before + '\n',
                       plain_fragment + after + '\n',
                       {{"lib.glsl", "\n"}}});
    }
    check_mending({"final.fsh", "\xEF\xBB\xBF" + plain_fragment, plain_fragment});
}

TEST_CASE("what the loader supplies is declared, and a format goes in a comment", "[mend]") {
    const std::string main = "void main() { c = texture(colortex0, uv) * viewWidth; }\n";
    check_glsl(main, "uniform sampler2D colortex0;\nuniform float viewWidth;\n" + main);
    const std::string format = "const int colortex0Format = RGBA16F;\n";
    check_glsl(format + "void main() {}\n", "/*\n" + format + "*/\nvoid main() {}\n");
    // Another program that includes the file has a declaration already.
    const std::string rest = "#include \"lib.glsl\"\nvoid main() { c = vec4(width()); }\n";
    const std::string declared = stage_with("uniform float viewWidth;\n" + rest);
    check_mending(
        {"final.fsh",
         stage_with(rest),
         declared,
         {{"lib.glsl", "float width() { return viewWidth; }\n"}, {"composite.fsh", declared}}});
}

TEST_CASE("code that one driver refuses gets a portable spelling", "[mend]") {
    check_glsl("float f() { return 1; }\nvoid main() { c = vec4(f()); }\n",
               "float f() { return 1.0; }\nvoid main() { c = vec4(f()); }\n");
    check_glsl("void main() { const float k = uv.x; c = vec4(k); }\n",
               "void main() { float k = uv.x; c = vec4(k); }\n");
    check_glsl("void main() { int i = 2; c = vec4(floor(i), max(i, 1), 0.0, 0.0); }\n",
               "void main() { int i = 2; c = vec4(floor(float(i)), max(i, 1), 0.0, 0.0); }\n");
    check_glsl("void main() { c = vec4(uv == 0 ? 1.0 : 0.0); }\n",
               "void main() { c = vec4(uv == vec2(0) ? 1.0 : 0.0); }\n");
    check_glsl("void main() { switch (uint(uv.x)) { case 1: c = vec4(1.0); } }\n",
               "void main() { switch (uint(uv.x)) { case 1u: c = vec4(1.0); } }\n");
}

TEST_CASE("old GLSL gets the profile that it needs, unless the stage is plainly core", "[mend]") {
    const std::string old =
        "uniform vec3 chunkOffset;\nvarying vec2 uv;\nvoid main() { gl_FragColor = uv.xyxy; }\n";
    check_mending({"final.fsh", "#version 420 // New.\n" + old,
                   "#version 420 compatibility // New.\n" + old});
    const std::string core =
        "#version 330\nin vec3 vaPosition;\n"
        "void main() { gl_Position = gl_ProjectionMatrix * vec4(vaPosition, 1.0); }\n";
    check_mending({"final.vsh", core, core});
}

TEST_CASE("a variable that GLSL takes for a uniform becomes one", "[mend]") {
    check_mending(
        {"shaders.properties",
         "variable.float.wet = rainStrength\nvariable.float.dry = 1 - wet\n",
         "uniform.float.wet = rainStrength\nvariable.float.dry = 1 - wet\n",
         {{"final.fsh", stage_with("uniform float wet;\nvoid main() { c = vec4(wet); }")}}});
}

TEST_CASE("of two old names for one block, the older gets the new one", "[mend]") {
    check_mending({"block.properties", "block.1 = tallgrass\nblock.2 = grass\n",
                   "block.1 = tallgrass short_grass\nblock.2 = grass\n"});
}

TEST_CASE("a condition that says what it means in the wrong way is respelt", "[mend]") {
    const std::string rest = "\n#endif\nvoid main() {}\n";
    check_glsl("#ifdef IS_IRIS && MC_VERSION" + rest,
               "#if defined IS_IRIS && defined MC_VERSION" + rest, Safety::Unsafe);
    check_glsl("#if 0\n#elif" + rest, "#if 0\n#else" + rest, Safety::Unsafe);
}

TEST_CASE("guesses wait for their flag", "[mend]") {
    check_glsl("void main() { float char = 1.0; c = vec4(char); }\n",
               "void main() { float charValue = 1.0; c = vec4(charValue); }\n", Safety::Unsafe);
    check_glsl("#if 1\nvoid main() {}\n", "#if 1\nvoid main() {}\n#endif\n", Safety::Unsafe);
    const std::string read =
        "/* RENDERTARGETS: 0 */\nuniform sampler2D colortex0;\nvoid main() { c = "
        "textureLod(colortex0, uv, 2.0); }\n";
    check_mending({"composite.fsh",
                   stage_with(read),
                   stage_with("const bool colortex0MipmapEnabled = true;\n" + read),
                   {},
                   Safety::Unsafe});
    const std::string use = "\nvoid main() { c = vec4(A); }\n";
    check_mending({"final.fsh",
                   stage_with("#define A 1 // [1 4]" + use),
                   stage_with("#define A 1 // [1 2 4]" + use),
                   {{"shaders.properties", "profile.a = A=2\n"}},
                   Safety::Unsafe});
    check_beside_options("shaders.properties", "screen = SUN_SIZE\nscreen.fog = FOG_DENSITY\n",
                         "screen = SUN_SIZE [fog]\nscreen.fog = FOG_DENSITY\n", Safety::Unsafe);
    check_mending(
        {"item.properties", "block.1 = torch:lit=true\n", "item.1 = torch\n", {}, Safety::Unsafe});
}

TEST_CASE("values that are undefined get one", "[mend]") {
    check_glsl("void main() { vec4 sum; sum += uv.x; c = sum; }\n",
               "void main() { vec4 sum = vec4(0.0); sum += uv.x; c = sum; }\n");
    check_glsl("float sum;\nvoid main() { sum += uv.x; c = vec4(sum); }\n",
               "float sum = 0.0;\nvoid main() { sum += uv.x; c = vec4(sum); }\n");
    check_glsl("void main() {\n  c += uv.x;\n}\n",
               "void main() {\n  c = vec4(0.0);\n  c += uv.x;\n}\n", Safety::Unsafe);
    const std::string rest =
        " float x) { if (uv.x > 0.5) x = 1.0; }\nvoid main() { float y = 0.0; f(y); c = vec4(y); "
        "}\n";
    check_glsl("void f(out" + rest, "void f(inout" + rest);
    check_glsl(
        "int f() {\n\tif (uv.x > 0.5) return 1;\n}\nvoid main() { c = vec4(f()); }\n",
        "int f() {\n\tif (uv.x > 0.5) return 1;\n\treturn 0;\n}\nvoid main() { c = vec4(f()); }\n",
        Safety::Unsafe);
    check_glsl("void main() {\n c = vec4(0.0); // /\\\n c.x = 1.0;\n}\n",
               "void main() {\n c = vec4(0.0); // /\\ //\n c.x = 1.0;\n}\n");
    check_mending({"composite.fsh",
                   plain_fragment + "/* RENDERTARGETS: 0,12 */\n",
                   plain_fragment + "/* RENDERTARGETS: 0 */\n",
                   {},
                   Safety::Unsafe});
}

TEST_CASE("menus, profiles and keys are mended", "[mend]") {
    const std::string path = "shaders.properties";
    check_beside_options(path, "screen = FOG_DENSITY\n    SUN_SIZE\n",
                         "screen = FOG_DENSITY \\\n    SUN_SIZE\n");
    check_beside_options(path, "screen = [sky] \\\nscreen.sky = SUN_SIZE\n",
                         "screen = [sky]\nscreen.sky = SUN_SIZE\n");
    check_beside_options(path,
                         "screen = GONE fog_density\tSUN_SIZE\nprofile.a = GONE=1 SUN_SIZE=2\n",
                         "screen = <empty> FOG_DENSITY SUN_SIZE\nprofile.a = SUN_SIZE=2\n");
    check_beside_options(path, "screen = SUN_SIZF\n", "screen = SUN_SIZE\n", Safety::Unsafe);
    check_beside_options(path, "# caf\xE9\nclouds = off # Ours.\nsun = false;\n",
                         "# caf\xE9\n# Ours.\nclouds = off\nsun = false\n");
    check_beside_options(
        path, "profile.a = SUN_SIZE=2\nprofile.b = SUN_SIZE=1 FOG_DENSITY=2\n",
        "profile.a = FOG_DENSITY=1 SUN_SIZE=2\nprofile.b = SUN_SIZE=1 FOG_DENSITY=2\n");
    check_mending(
        {path,
         "program.composite.enabled = false\n",
         "program.world0/composite.enabled = false\nprogram.world1/composite.enabled = false\n",
         {{"world0/composite.fsh", plain_fragment},
          {"world1/composite.fsh", plain_fragment},
          {"world-1/final.fsh", plain_fragment},
          {"world0/final.fsh", plain_fragment}},
         Safety::Unsafe});
}

TEST_CASE("labels and ID maps are mended", "[mend]") {
    check_beside_options("lang/en_us.lang", "option.SUN_SIZE.value.1 = Small\n",
                         "value.SUN_SIZE.1 = Small\n", Safety::Unsafe);
    const std::string path = "lang/en_us.lang";
    check_beside_options(path, "option.Sun_Size=Soleil \xC3\xA9\nvalue.SUN_SIZE.1.0=Small\n",
                         "option.SUN_SIZE=Soleil \xC3\xA9\nvalue.SUN_SIZE.1=Small\n");
    check_beside_options(path, "option.OLD=Old\noption.SUN_SIZE=Sun", "option.SUN_SIZE=Sun",
                         Safety::Unsafe);
    const std::string labels = "option.SUN_SIZE = Sun\noption.A = A\noption.B = B\n";
    check_mending({path,
                   labels,
                   labels + "option.FOG_DENSITY = Fog Density\n",
                   {{"final.fsh", uses_options + "#define A 1 // [1]\n#define B 1 // [1]\n"},
                    {"shaders.properties", "screen = A B SUN_SIZE FOG_DENSITY\n"}}});
    check_mending({"block.properties",
                   "block.1 = minecraft:chain:axis=y Stone\nblock.2 = dirt \\\n\nblock.3 = sand "
                   "\\\n# Ore.\nblock.4 = clay\n",
                   "block.1 = minecraft:chain:axis=y minecraft:iron_chain:axis=y stone\nblock.2 = "
                   "dirt\n\nblock.3 = sand\n# Ore.\nblock.4 = clay\n"});
}

const Files two_slips = {
    {"final.vsh", plain_vertex},
    {"final.fsh", stage_with("#include \"Lib.glsl\"\nvoid main() { c = vec4(viewWidth); }")},
    {"lib.glsl", ""}};

TEST_CASE("a fix is written, checked again and keeps the file's mode, and a diff writes nothing",
          "[mend]") {
    const TemporaryFolder pack(two_slips);
    const std::string file = pack / "shaders/final.fsh";
    const ToolRun shown = run({"check", pack.path(), "--diff"});
    CHECK(shown.status == 1);
    CHECK(shown.out ==
          "--- a/shaders/final.fsh\n+++ b/shaders/final.fsh\n@@ -1,5 +1,6 @@\n"
          " #version 330 compatibility\n in vec2 uv;\n out vec4 c;\n-#include \"Lib.glsl\"\n"
          "+#include \"/lib.glsl\"\n+uniform float viewWidth;\n"
          " void main() { c = vec4(viewWidth); }\n\\ No newline at end of file\n");
    CHECK(read_file(file) == two_slips.at("final.fsh"));

    const fs::perms mode = fs::perms::owner_all;
    fs::permissions(file, mode);
    const ToolRun some = run({"check", pack.path(), "--fix", "--select", "include-case"});
    CHECK_THAT(some.out, says("fixed: 1 fault in 1 file") && says("1 outside --select"));
    const ToolRun rest = run({"check", pack.path(), "--fix", "--format", "json"});
    CHECK(rest.status == 0);
    CHECK(Json::parse(rest.out)["summary"]["fixes"]["applied"] == 1);
    CHECK(fs::status(file).permissions() == mode);
    CHECK(run({"check", pack.path(), "--unsafe-fixes"}).status == 2);
}

TEST_CASE("nothing is written if a file has changed since it was read, or is read-only", "[mend]") {
    Files files = two_slips;
    files["block.properties"] = "block.1 = grass\n";
    const TemporaryFolder pack(files);
    const Mending mending(PackFiles::open(pack.path()), {}, {}, {});
    REQUIRE(mending.news().files.size() == 2);
    write_file(pack / "shaders/final.fsh", "saved meanwhile");
    CHECK_THROWS_WITH(mending.write(), says("changed while"));
    fs::permissions(pack / "shaders/final.fsh", fs::perms::owner_read);
    CHECK_THROWS_WITH(mending.write(), says("read-only"));
    CHECK(read_file(pack / "shaders/final.fsh") == "saved meanwhile");
    CHECK(read_file(pack / "shaders/block.properties") == files["block.properties"]);
    CHECK(std::distance(fs::directory_iterator(pack / "shaders"), {}) == 4);
}

TEST_CASE("a fix goes through a link in the pack, but never out of the pack", "[mend]") {
    const TemporaryFolder elsewhere;
    const TemporaryFolder pack({{"final.vsh", plain_vertex},
                                {"final.fsh", plain_fragment},
                                {"ids/blocks.txt", "block.1 = grass\n"}});
    write_file(elsewhere / "items", "item.1 = scute\n");
    fs::create_symlink(pack / "shaders/ids/blocks.txt", pack / "shaders/block.properties");
    fs::create_symlink(elsewhere / "items", pack / "shaders/item.properties");
    CHECK_THAT(run({"check", pack.path(), "--fix"}).out, says("no item `scute`"));
    CHECK(fs::is_symlink(pack / "shaders/block.properties"));
    CHECK(read_file(pack / "shaders/ids/blocks.txt") == "block.1 = grass short_grass\n");
    CHECK(read_file(elsewhere / "items") == "item.1 = scute\n");
}

TEST_CASE("a fix brings no broken option into the menu, and safely stops no program", "[mend]") {
    const auto with_switch = [](const std::string& test, const std::string& code) {
        return stage_with("//#define A\n" + test + "void main() {\n#if defined A\n" + code +
                          "\n#endif\n}\n");
    };
    const Files menu = {{"shaders.properties", "screen = A\n"}};
    const std::string broken = with_switch("", "c = missing;");
    check_mending({"final.fsh", broken, broken, menu});
    const std::string sound = with_switch("", "c = vec4(1.0);");
    const std::string seen = with_switch("#ifdef A\n#endif\n", "c = vec4(1.0);");
    check_mending({"final.fsh", sound, seen, menu});
    check_mending({"final.fsh",
                   sound,
                   seen,
                   {{"composite.fsh", plain_fragment},
                    {"shaders.properties", "screen = A\nprogram.composite.enabled = A\n"}},
                   Safety::Unsafe});
}

TEST_CASE("old lookups stay as they are where the profile mends the whole stage", "[mend]") {
    const std::string code =
        "\nuniform sampler2D colortex0;\nvarying vec2 uv;\n"
        "void main() { gl_FragData[0] = texture2D(colortex0, uv); }\n";
    check_mending({"final.fsh", "#version 420" + code, "#version 420 compatibility" + code});
}

TEST_CASE("a long list that lacks every backslash is joined in one run", "[mend]") {
    std::string before = "block.1 = lava";
    std::string after = before;
    for (int index = 0; index < 100; ++index) {
        const std::string name = (index % 2 == 0 ? "mod:ore" : "ore") + std::to_string(index);
        before += "\n" + name;
        after += " \\\n" + name;
    }
    check_mending({"block.properties", before + "\n", after + "\n", {}, Safety::Unsafe});
}

TEST_CASE("a fix that adds an error under another profile is undone, and the rest stay", "[mend]") {
    const std::string code = stage_with(
        "//#define WIDE\nvoid main() { c = vec4(viewWidth); }\n#ifdef WIDE\nfloat "
        "viewWidth;\n#endif\n");
    const TemporaryFolder pack(with_vertex_stages({{"final.fsh", code},
                                                   {"shaders.properties", "profile.wide = WIDE\n"},
                                                   {"block.properties", "block.1 = grass\n"}}));
    const Json fixes =
        Json::parse(run({"check", pack.path(), "--fix", "--profile", "default", "--format", "json"})
                        .out)["summary"]["fixes"];
    CHECK(fixes["files"] == Json::array({"shaders/block.properties"}));
    CHECK(read_file(pack / "shaders/final.fsh") == code);

    const TemporaryFolder other(with_vertex_stages(
        {{"final.fsh",
          stage_with("//#define WIDE\nvoid main() { const float k = uv.x; c = vec4(k); }\n")},
         {"composite.fsh",
          stage_with(
              "#include \"Lib.glsl\"\nvoid main() { float sum; // \\\n sum = missing;\n}\n")},
         {"lib.glsl", ""}}));
    CHECK_THAT(run({"check", other.path(), "--fix"}).out,
               says("not fixed: shaders/composite.fsh:5 [broken-continuation]: its fix would lead "
                    "to an error") &&
                   says("fixed: 2 faults in 2 files"));
}

}  // namespace
}  // namespace shaderpack::testing
