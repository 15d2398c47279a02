#include "renderer/assets/model_reader.h"

#include "tests/renderer/assets/made_assets.h"
#include "tests/support/says.h"

namespace shaderpack::testing {
namespace {

BlockModel read_model(const std::string& blockstates, Files files = {},
                      BlockProperties properties = {}) {
    files["/assets/mod/blockstates/it.json"] = blockstates;
    const Assets assets = game_assets(std::move(files));
    return ModelReader(assets).read(saved_block("mod:it", std::move(properties))).value();
}

/// The one face of a model of one element.
ModelQuad face_of(const std::string& element, const std::string& variant = "") {
    return read_model(
               R"({"variants": {"": {"model": "it")" + variant + "}}}",
               {{"models/it.json", R"({"textures": {"a": "x"}, "elements": [{)" + element + "}]}"}})
        .parts.at(0)
        .at(0)
        .quads.at(0);
}

using Points = std::array<vec3, 4>;
using Uvs = std::array<vec2, 4>;

TEST_CASE("a state picks its variant, or every part whose condition holds", "[assets]") {
    const std::string variants = R"({"variants": {
        "a=1,b=x": {"model": "block/cube"},
        "a=2": [{"model": "block/cube", "weight": 3}, {"model": "block/cube"}]}})";
    CHECK(read_model(variants, {}, {{"a", "1"}, {"b", "x"}}).parts[0].size() == 1);
    CHECK(read_model(variants, {}, {{"a", "2"}, {"b", "x"}}).parts[0][0].weight == 3);
    CHECK_THROWS_WITH(read_model(variants, {}, {{"a", "3"}}),
                      Catch::Matchers::EndsWith("has no variant for [a=3]"));

    const auto holds = [](const std::string& when) {
        return read_model(
                   R"({"multipart": [{"apply": {"model": "block/cube"}, "when": )" + when + "}]}",
                   {}, {{"a", "low"}, {"b", "true"}})
                   .parts.size() == 1;
    };
    CHECK(holds(R"({"a": "low|tall", "b": true})"));
    CHECK(holds(R"({"OR": [{"a": "tall"}, {"AND": [{"a": "!tall"}, {"b": "true"}]}]})"));
    CHECK_FALSE(holds(R"({"a": "low", "b": "false"})"));
    CHECK_FALSE(holds(R"({"a": "!low"})"));
}

TEST_CASE("a model takes its parent's elements, with its own textures", "[assets]") {
    const ModelQuad quad =
        read_model(R"({"variants": {"": {"model": "mod:it"}}})",
                   {{"/assets/mod/models/it.json",
                     R"({"parent": "minecraft:block/cube", "ambientocclusion": false,
                        "textures": {"all": "#mine", "mine": {"sprite": "mod:cog", "force_translucent": true}}})"}})
            .parts[0][0]
            .quads.at(0);
    CHECK(quad.texture == "mod:cog");
    CHECK(quad.layer == BlockLayer::Translucent);
    CHECK_FALSE(quad.is_smooth);
}

TEST_CASE("a variant turns faces clockwise, and may keep their textures still", "[assets]") {
    const std::string north = R"("from": [0, 0, 0], "to": [8, 16, 1],
        "faces": {"north": {"texture": "#a", "cullface": "north"}})";
    const ModelQuad east = face_of(north, R"(, "y": 90)");
    CHECK(east.hidden_by == East);
    CHECK(east.quad.positions == Points{vec3(1, 1, 0.5), {1, 0, 0.5}, {1, 0, 0}, {1, 1, 0}});
    CHECK(face_of(north, R"(, "x": 90)").hidden_by == Down);

    const std::string top =
        R"("from": [0, 0, 0], "to": [16, 16, 8], "faces": {"up": {"texture": "#a"}})";
    CHECK(face_of(top, R"(, "y": 90)").quad.uvs == Uvs{vec2(0, 0.5), {1, 0.5}, {1, 0}, {0, 0}});
    CHECK(face_of(top, R"(, "y": 90, "uvlock": true)").quad.uvs ==
          Uvs{vec2(0.5, 0), {0.5, 1}, {1, 1}, {1, 0}});
}

TEST_CASE("an element has its own turn, UVs, shading and light", "[assets]") {
    const ModelQuad part =
        face_of(R"("from": [0, 0, 8], "to": [16, 16, 8], "shade": false, "light_emission": 9,
        "rotation": {"origin": [8, 8, 8], "axis": "y", "angle": 45, "rescale": true},
        "faces": {"south": {"texture": "#a", "uv": [0, 0, 8, 4], "rotation": 90}, "up": {"texture": "#a"}})");
    CHECK(glm::distance(part.quad.positions[0], vec3(0, 1, 1)) < 1e-5F);
    CHECK(part.quad.uvs == Uvs{vec2(0, 0.25), {0.5, 0.25}, {0.5, 0}, {0, 0}});
    CHECK(part.shaded_as == Up);
    CHECK(part.least_light == 9);
}

TEST_CASE("a model that is broken or past a limit is refused by name", "[assets]") {
    const auto check_refusal = [](const std::string& model, const std::string& words) {
        CHECK_THROWS_WITH(
            read_model(R"({"variants": {"": {"model": "it"}}})", {{"models/it.json", model}}),
            says("models/it.json") && says(words));
    };
    check_refusal("{", "parse error");
    check_refusal(R"({"parent": "it"})", "its parents go round");
    check_refusal(R"({"parent": "gone"})", "gone.json is missing");
    check_refusal(R"({"elements": [{"from": "here"}]})", "string");
    check_refusal(R"({"elements": [{"from": [0, 0, 0], "to": [1e30, 0, 0]}]})", "from -16 to 32");
    check_refusal(R"({"loader": "mod:obj"})", "its mod's code");
    check_refusal(std::string(100'000, '['), "nests deeper than the limit of 64");
    check_refusal("/* \" */" + std::string(100'000, '['), "nests deeper than the limit of 64");
    check_refusal(std::string(5 << 20, ' '), "limit of 4 MiB");

    std::string many = R"({"model": "block/cube"})";
    for (int doubling = 0; doubling < 12; ++doubling) many += ',' + many;
    CHECK_THROWS_WITH(read_model(R"({"variants": {"": [)" + many + "]}}"),
                      Catch::Matchers::EndsWith("limit of 16384 faces"));
}

}  // namespace
}  // namespace shaderpack::testing
