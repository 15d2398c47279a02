#include <fmt/core.h>

#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"
#include "validator/rules/rules.h"

namespace shaderpack::testing {
namespace {

/// Has the options STEPS, GAIN and FOG.
const std::string stage_with_options = R"(#version 330 compatibility
#define STEPS 8 // [4 8 16]
#define GAIN 1.0 // [0.5 1.0]
#define FOG
#ifdef FOG
#endif
void main() {}
)";

/// Runs the rules outside GLSL, at default settings.
Diagnostics pack_faults(Files files, const Environment& environment = {}) {
    files.try_emplace("final.fsh", stage_with_options);
    const auto pack = load(files, environment);
    Diagnostics diagnostics;
    check_pack_rules(*pack, diagnostics);
    check_configuration_rules(Configuration(*pack, {}), diagnostics);
    check_id_map_rules(*pack, {}, diagnostics);
    // These packs have options only to be named.
    std::erase_if(diagnostics,
                  [](const Diagnostic& each) { return each.rule == Rule::UnusedOption; });
    return diagnostics;
}

std::string with_crlf_endings(std::string_view text) {
    std::string result;
    for (const char c : text) result += c == '\n' ? "\r\n" : std::string(1, c);
    return result;
}

/// A file's text, and "rule:line" for each fault in it, with a word that the first must name.
struct PackRuleCase {
    std::string text;
    std::string faults;
    std::string names;
};

void expect_faults(const std::string& path, const std::vector<PackRuleCase>& cases,
                   Files files = {}, const Environment& environment = {}) {
    for (const auto& [text, faults, names] : cases) {
        for (const std::string& saved : {text, with_crlf_endings(text)}) {
            files[path] = saved;
            const Diagnostics diagnostics = pack_faults(files, environment);
            Lines found;
            for (const Diagnostic& each : diagnostics)
                found.push_back(fmt::format("{}:{}", rule_name(each.rule), each.place.line));
            const std::string first =
                diagnostics.empty() ? ""
                                    : diagnostics[0].message.text() + " / " + diagnostics[0].help;
            INFO(path << ":\n" << saved << "\n" << first);
            CHECK(join(found, " ") == faults);
            CHECK(has_text(first, names));
        }
    }
}

Environment game_version(const char* minecraft, const char* iris = "1.10.6") {
    return installation(iris, minecraft);
}

}  // namespace

TEST_CASE("options that Iris drops or does not see", "[pack-rules]") {
    expect_faults("composite.fsh",
                  {
                      {"#define A 1 // [1 2]\n#define A 2 // [1 2]", "ambiguous-option:2", "`A`"},
                      {"#define A 1 // [1 2]\n#define A 1 // [1 2]", ""},
                      {"#define INNER\n//#define INNER\n#ifdef INNER\n#endif", ""},
                      {"#define A .5 + 1 // see [1]", ""},
                      {"#define A 1. // [1. 2. 3.]", "unseen-option:1", "`1.`"},
                      {"#define A 1 /* [1 2 3] */", "unseen-option:1", "`//`"},
                      {"const float a = 1.0; // [1.0 2.0 3.0]", "unseen-option:1", "own constants"},
                      {"const float sunPathRotation = 1.0; // [1.0 2.0 3.0]", ""},
                      {"//#define A 1 // [1 2 3]", ""},
                  });
    expect_faults("composite.fsh",
                  {
                      {"#define BLUR\n#if defined BLUR\n#endif", "unseen-option:1", "#ifdef BLUR"},
                      {"#define BLUR 1", "unseen-option:1", "no list"},
                      {"#define BLUR\n//#define BLUR\n#ifdef BLUR\n#endif", "ambiguous-option:2"},
                      {"#define BLUR\n#ifdef BLUR\n#endif", ""},
                  },
                  {{"shaders.properties", "screen = BLUR"}});
}

TEST_CASE("slips in lists of values", "[pack-rules]") {
    expect_faults("composite.fsh", {
                                       {"#define A 1 // [ 1 2]", "option-list:1", "empty"},
                                       {"#define A 1 // [1, 2]", "option-list:1", "`1,`"},
                                       {"#define A 1 // [1 2 3 40 5 6]", "option-list:1", "`40`"},
                                       {"#define A 10 // [10 20 30 4 50]", "option-list:1", "`4`"},
                                       {"#define A 1 // [1 2 3 4 -1]", ""},
                                       {"#define A 1 // [5 4 3 2 1 ]", ""},
                                   });
}

TEST_CASE("profiles", "[pack-rules]") {
    expect_faults(
        "shaders.properties",
        {
            {"profile.a = STEPS=4 GAIN:0.50 !FOG\nprofile.b = profile.a FOG !program.final", ""},
            {"profile.a = FOG \\\n  STEP=4\nprofile.b = STEP=8", "unknown-option:2", "`STEPS`"},
            {"profile.a = !FOGG", "unknown-option:1", "FOGG"},
            {"profile.a = FOGG", "unknown-option:1", "FOGG"},
            {"profile.a = STEPS=5", "profile-value:1", "`5`"},
            {"profile.a = STEPS", "profile-value:1", "STEPS"},
            {"profile.a = FOG=1", "profile-value:1", "FOG"},
            {"profile.a = !program.finel", "unknown-program:1", "`final`"},
        });
}

TEST_CASE("menus and sliders", "[pack-rules]") {
    expect_faults(
        "shaders.properties",
        {
            {"screen = <profile> [a] \\\n <empty> *\nscreen.a = [a] FOG\nscreen.a.columns = "
             "2\nsliders = STEPS",
             ""},
            {"screen = FOG \\\n STEP", "unknown-option:2", "`STEPS`"},
            {"screen = FOG <emtpy>", "unknown-option:1", "`<empty>`"},
            {"screen = FOG\tSTEPS", "unknown-option:1", "tabs"},
            {"sliders = GAIN STEP", "unknown-option:1", "did you mean `STEPS`"},
            {"sliders = STEPS OLD OLDER", "unknown-option:1", "`OLD` and `OLDER`"},
            {"screen = [lights]\nscreen.light = FOG", "unknown-screen:1", "`light`"},
            {"screen = FOG\nscreen.a = [b]\nscreen.b = STEPS", "unreachable-screen:2", "screen.a"},
            {"screen = FOG\nscreen.a = FOG", ""},
            {"screen = [lights]\nscreen.lights = FOG\nscreen.light.columns = 1", "unknown-screen:3",
             "`lights`"},
            {"screen = [water]\nscreen.water = FOG\nscreen.filter.columns = 1", ""},
            {"screen.columns = two", "ignored-property:1", "two"},
            {"screen = FOG\n  STEPS\n  GAIN", "broken-continuation:2", "`STEPS`"},
            {"screen = FOG \\\n\n  <empty> GAIN", "broken-continuation:3", "<empty>"},
            {"screen = FOG \\\nsliders = STEPS", "broken-continuation:2", "`sliders`"},
            {"#ifdef FOG\nscreen = FOG\n#else\nscreen = STEPS\n#endif", "duplicate-key:4", "`#if`"},
        });
}

TEST_CASE("labels", "[pack-rules]") {
    const Files menu = {
        {"shaders.properties", "screen = [a] *\nscreen.a = FOG\nprofile.low = !FOG"}};
    expect_faults("lang/en_US.lang",
                  {
                      {"option.FOG=a\noption.FOG.comment=b\nvalue.GAIN.0.5=c\nsuffix.GAIN="
                       "d\nscreen.a.comment=e\n"
                       "profile.low=f\nprofile.comment=g\noptions.iris.title=h",
                       ""},
                      {"option.STEP=a\noption.STEP.comment=b", "unused-label:1", "`option.STEPS`"},
                      {"optoin.FOG=a", "unused-label:1", "`option.FOG`"},
                      {"option.FOG.coment=a", "unused-label:1", "`option.FOG.comment`"},
                      {"value.GAIN.0.50=a", "unused-label:1", "`value.GAIN.0.5`"},
                      {"profile.LOW=a", "unused-label:1", "`profile.low`"},
                      {"option.BLOOM=a\noption.BLOOM.comment=b\nscreen.water=c", "unused-label:1",
                       "`BLOOM` and `water`"},
                      {"option.FOG=a\noption.FOG=b", "duplicate-key:2", "option.FOG"},
                      {"option.FOG=a\noption.FOG=a", ""},
                      {"\xEF\xBB\xBFoption.FOG=a", "garbled-label:1", "byte-order"},
                      {"\xEF\xBB\xBF# English\noption.FOG=a", ""},
                      {"option.FOG=C:\\users", "invalid-property:1"},
                  },
                  menu);
    expect_faults("lang/de_de.lang",
                  {
                      {"option.BLOOM=a", ""},
                      {"option.FOG=a\noption.FOG=b\noption.GAIN=a\noption.GAIN=b",
                       "duplicate-key:2", "option.GAIN"},
                  },
                  menu);
}

TEST_CASE("keys and values of shaders.properties", "[pack-rules]") {
    expect_faults(
        "shaders.properties",
        {
            {"sun = false\nclouds=off\nshadow.culling = reversed\nsomemod.lights = 4\n=====\n// "
             "note",
             ""},
            {"oldLightning = false", "unknown-property:1", "`oldLighting`"},
            {"unifrom.float.a = 1", "unknown-property:1", "`uniform.float.a`"},
            {"shadow.culling = reverse", "ignored-property:1", "`reversed`"},
            {"sun = false # we draw our own", "ignored-property:1", "comment"},
            {"sun = false\nsun = true", "duplicate-key:2"},
            {"sun = false\n#ifdef FOG\nsun = true\n#endif", ""},
            {"#ifdef FOG\nsun = true\n#endif\nsun = false", "duplicate-key:4"},
            {"uniform.float.a = 1.0\n  + rainStrength", "broken-continuation:2"},
            {"uniform.float.a = 1.0\n  rainStrength", "broken-continuation:2"},
            {"iris.features.optional = SSBO ssbos", "unknown-feature:1", "`SSBO`"},
            {"blend.gbuffers_water.colortex1 = off\nflip.deferred_pre.colortex1 = true", ""},
            {"blend.gbuffer_water = off\nalphaTest.gbuffer_water = off", "unknown-program:1",
             "`gbuffers_water`"},
            {"scale.world0/composite1 = 0.5", "unknown-program:1", "folder"},
        });
}

TEST_CASE("conditions in properties files see only options", "[pack-rules]") {
    expect_faults(
        "shaders.properties",
        {
            {"#if STEPS > 4 && defined FOG && defined DISTANT_HORIZONS || defined SOME_MOD\n#endif",
             ""},
            {"#if STEPS == MANY\n#endif", "unknown-option:1", "`MANY`"},
            {"#define MANY 16\n#if STEPS == MANY\n#endif", ""},
            {"#if STEPZ > 4\n#endif", "unknown-option:1", "`STEPS`"},
        },
        {{"composite.fsh", "#define MANY 16"}});
}

TEST_CASE("program switches", "[pack-rules]") {
    expect_faults(
        "shaders.properties",
        {
            {"program.world0/composite.enabled = FOG && !false\nprogram.world1/composite.enabled = "
             "FOG",
             ""},
            {"program.composite.enabled = FOG", "unknown-program:1", "`world0/composite`"},
            {"program.composite.enabled = FOG\nprogram.world0/composite.enabled = FOG", ""},
            {"program.world0/composite7.enabled = FOG\nprogram.deferred.enabled = FOG",
             "unknown-program:1", "`world0/composite7` and `deferred`"},
            {"program.World0/composite.enabled = FOG", "unknown-program:1"},
            {"program.world0/composite.enabled = !FOGG", "unknown-option:1", "FOGG"},
            {"program.world0/composite.enabled = BLUR", "unseen-option:1 unknown-option:1",
             "#ifdef BLUR"},
            {"program.world0/composite.enabled = STEPS == 4", "ignored-switch:1"},
            {"program.world0/composite.enabled = FOG &&", "ignored-switch:1"},
            {"program.world0/composite_a.enabled = false", "unloaded-file:1", "composite_b"},
            {"program.world0/composite_b.enabled = false", ""},
        },
        {{"world0/composite.fsh", "//#define BLUR"},
         {"world0/composite_a.csh", ""},
         {"world0/composite_b.csh", ""},
         {"world1/final.fsh", ""}});
}

TEST_CASE("custom uniforms", "[pack-rules]") {
    expect_faults(
        "shaders.properties",
        {
            {"uniform.float.a = b * GAIN\nvariable.float.b = if(biome == BIOME_PLAINS, 1, 0)", ""},
            {"uniform.float.a = 1 + \\\n  rainStrenght\nuniform.float.b = a",
             "invalid-expression:2", "`rainStrength`"},
            {"uniform.float.a = (1", "invalid-expression:1", "`a`"},
            {"uniform.int.a = 0.5", "invalid-expression:1"},
            {"uniform.ivec2.a = 1", "invalid-expression:1", "ivec2"},
            {"uniform.float.far = 1", "invalid-expression:1", "built-in"},
            {"uniform.int.biome = biome", ""},
            {"uniform.float.a = 1\nvariable.int.a = 2", "duplicate-key:2"},
            {"uniform.float.a = b\nuniform.float.b = a", "expression-cycle:2"},
        });
    const std::string cherry = "uniform.bool.a = biome == BIOME_CHERRY_GROVE";
    expect_faults("shaders.properties", {{cherry, "invalid-expression:1", ">= 11904"}}, {},
                  game_version("1.18.2"));
    expect_faults("shaders.properties", {{cherry, ""}}, {}, game_version("1.20"));
}

TEST_CASE("texture files", "[pack-rules]") {
    expect_faults("shaders.properties",
                  {
                      {"texture.noise = /tex/a.png\ncustomTexture.b = "
                       "minecraft:textures/x.png\ncustomTexture.c = ./tex/a.png",
                       ""},
                      {"texture.composite.colortex4 = tex/A.png", "missing-texture:1", "case"},
                      {"bufferObject.0 = 16 tex/none.bin\nbufferObject.1 = 16 tex/none.bin",
                       "missing-texture:1", "none.bin"},
                      {"bufferObject.0 = 24 tex/a.bin", ""},
                      {"bufferObject.0 = 16 tex/a.bin", "invalid-property:1", "room for 16"},
                      {"customTexture.a = tex/a.bin TEXTURE_2D RG16F 2 3 RG HALF_FLOAT", ""},
                      {"customTexture.a = tex/a.bin TEXTURE_3D RG16F 2 3 2 RG HALF_FLOAT",
                       "texture-size:1", "48"},
                  },
                  {{"tex/a.png", "x"}, {"tex/a.bin", std::string(24, 'x')}});
}

TEST_CASE("files that Iris does not load", "[pack-rules]") {
    for (const char* name :
         {"Composite.fsh", "composite.FSH", "composite01.fsh", "gbuffer_water.fsh", "composite.vsh",
          "composite_b.csh", "composite_a.fsh", "setup_a.csh", "gbuffers_water.csh", "final.tcs",
          "World0/final.fsh", "Shaders.properties", "blocks.properties"})
        expect_faults(name, {{"\n", "unloaded-file:0", name}});
    for (const char* name :
         {"composite.fsh", "composite_a.csh", "_composite.fsh", "composite_old.fsh",
          "lib/Composite.fsh", "common.vsh", "clrwl_gbuffers.fsh", "colorwheel.properties"})
        expect_faults(name, {{"\n", ""}});
    expect_faults("deferred.fsh", {{"#include \"/composite.vsh\"", ""}}, {{"composite.vsh", ""}});
    expect_faults("dimension.properties",
                  {
                      {"dimension.world0 = *", ""},
                      {"dimension.world0 = overworld the_nether the_end\ndimension.none = *", ""},
                      {"dimension.world0 = *\ndimension.end = the_end", "missing-folder:2", "end"},
                  },
                  {{"world0/final.fsh", ""}});
}

TEST_CASE("block maps", "[pack-rules]") {
    expect_faults(
        "block.properties",
        {
            {"block.1 = grass short_grass red_flower poppy %logs mod:a/b:x=1 future_block \\\n "
             "minecraft:oak_door:facing=north,south\n"
             "layer.cutout = glass",
             ""},
            {"block.1 = stone\nblock.1 = dirt", "duplicate-key:2", "block.1"},
            {"block.1 = stone\nblock.1 = dirt stone", ""},
            {"block.1 = stone\n  mod:rock dirt", "broken-continuation:2", "mod:rock"},
            {"block.1 = stone\n  furnace:lit=true", "broken-continuation:2"},
            {"block.one = stone\nitem.2 = dirt", "unknown-property:1", "`block.one` and `item.2`"},
            {"block.70000 = stone", "ignored-property:1"},
            {"layer.clear = glass", "unknown-property:1"},
            {"layer.solid = %leaves", "ignored-property:1"},
            {"block.1 = stone\\\\dirt", "invalid-block-name:1", "`\\`"},
            {"block.1 = oak_leafs oak_leaves", ""},
            {"block.1 = stone \\\n cobblestnoe", "misspelt-id-name:2", "`cobblestone`"},
            {"block.1 = oak_slab:half=top birch_slab:half=top", "unknown-block-state:1",
             "`birch_slab` and `oak_slab`"},
            {"block.1 = candle:candles=5", "unknown-block-state:1", "candles=5"},
            {"block.1 = cobblestone_wall:north=true", ""},
            {"block.1 = minecraft:stone:dirt", "unknown-block-state:1"},
            {"block.1 = mod:a:x=1:y=2\nblock.2 = mod:a:y=2:x=1", "conflicting-ids:2"},
            {"block.1 = stone\nblock.2 = minecraft:stone", "conflicting-ids:2"},
            {"block.1 = furnace:lit=true\nblock.2 = furnace mod:furnace", ""},
            {"#ifdef FOG\nblock.1 = stone\n#endif\nblock.2 = stone", ""},
            {"block.2 = stone\n#ifdef FOG\nblock.1 = stone\n#endif", "conflicting-ids:3"},
        });
    const std::string cauldron = "block.1 = cauldron:level=3";
    expect_faults("block.properties", {{cauldron, "unknown-block-state:1", "`level`"}});
    expect_faults("block.properties",
                  {{cauldron, ""}, {"block.1 = %logs", "invalid-block-name:1", "Iris 1.7"}}, {},
                  game_version("1.16.5", "1.6.0"));
}

TEST_CASE("names that the game has changed", "[pack-rules]") {
    expect_faults("block.properties",
                  {{"block.1 = fern\nblock.2 = minecraft:grass", "renamed-id:2", "`short_grass`"},
                   {"block.1 = grass\nblock.2 = short_grass", ""},
                   {"block.1 = mod:grass %grass", ""},
                   {"block.1 = tallgrass web", "renamed-id:1", "`short_grass` and `cobweb`"},
                   {"block.1 = leaves %minecraft:leaves", ""},
                   {"#if MC_VERSION < 12003\nblock.1 = grass\n#endif", ""}});
    expect_faults("block.properties",
                  {{"block.1 = grass", ""},
                   {"block.1 = short_grass", "renamed-id:1", "no entry has `grass`"}},
                  {}, game_version("1.20.1"));
    expect_faults("entity.properties", {{"entity.1 = boat", "renamed-id:1", "`oak_boat`"}});
}

TEST_CASE("remainders by zero, and names that Iris has taken", "[pack-rules]") {
    expect_faults("shaders.properties",
                  {{"uniform.int.a = frameCounter % (2 - 2)", "invalid-expression:1", "crashes"},
                   {"uniform.int.a = if(0 > 0, frameCounter % 0, 1)", ""},
                   {"uniform.float.a = frameTime % 0", ""},
                   {"uniform.float.wetness = wetness * 0.5", "invalid-expression:1", "built-in"},
                   {"uniform.float.rainfall = rainfall", ""},
                   {"program.final.enabled = FOG\nprogram.final.passes = 2", "duplicate-key:2",
                    "has another"},
                   {"program.final.enable = FOG", ""}});
}

TEST_CASE("a name that is no slip gets no guess", "[pack-rules]") {
    const auto help_for = [](const Files& files) { return pack_faults(files).at(0).help; };
    CHECK(help_for({{"shaders.properties", "screen = GAINS"}}) == "did you mean `GAIN`?");
    CHECK(help_for({{"shaders.properties", "screen = GAINS GAIN"}}).empty());
    const auto with_option = [&](const std::string& name) {
        return help_for({{"shaders.properties", "screen = " + name},
                         {"final.fsh", plain_fragment + "#define SUN_STRENGTH 1 // [1 2]\n"}});
    };
    CHECK(with_option("UN_STRENGTH") == "did you mean `SUN_STRENGTH`?");
    CHECK(with_option("LUT_STRENGTH").empty());
    CHECK(help_for({{"lang/en_us.lang", "option.GAINS=a"}}) == "did you mean `option.GAIN`?");
    CHECK(help_for({{"lang/en_us.lang", "option.GAINS.comment="}}).empty());
    CHECK(help_for({{"lang/en_us.lang", "option.GAINS=a"},
                    {"final.fsh", stage_with_options + "// #define GAINS 1\n"}})
              .empty());
}

TEST_CASE("an ID map that GLSL includes may hold code", "[pack-rules]") {
    const std::string map = "/*\nblock.1 = lava\n*/\nfloat id() { return 1.0; }\n";
    expect_faults("block.properties", {{map, "broken-continuation:4"}});
    expect_faults("block.properties", {{map, ""}},
                  {{"final.fsh", stage_with_options + "#include \"block.properties\"\n"}});
}

TEST_CASE("two values that have changed places are only a note", "[pack-rules]") {
    const auto severity_for = [](const std::string& list) {
        return pack_faults({{"final.fsh", plain_fragment + "#define A 1 // [" + list + "]\n"}})
            .at(0)
            .severity;
    };
    CHECK(severity_for("0 1 3 2 4") == Severity::Note);
    CHECK(severity_for("0 1 4 2 3") == Severity::Note);
    CHECK(severity_for("1 2 3 40 5 6") == Severity::Warning);
}

TEST_CASE("item and entity maps", "[pack-rules]") {
    expect_faults("item.properties",
                  {
                      {"item.1 = torch lava_bucket furnace furnace:lit=true", ""},
                      {"item.1 = lava_buckit", "misspelt-id-name:1", "`lava_bucket`"},
                      {"item.1 = furnace:lit=true", "unknown-block-state:1"},
                      {"item.1 = torch\nitem.2 = torch", "conflicting-ids:1"},
                  });
    expect_faults("entity.properties",
                  {
                      {"entity.1 = zombie current_player entity_shadow name_tag", ""},
                      {"entity.1 = lightening_bolt", "misspelt-id-name:1", "`lightning_bolt`"},
                  });
}

}  // namespace shaderpack::testing
