#include "tests/fuzz/asset_parsers.h"

#include "compiler/source/text.h"
#include "renderer/mesh/terrain_mesher.h"
#include "tests/renderer/assets/made_assets.h"

namespace shaderpack::testing {
namespace {

/// The input is these files, with `@` between them.
constexpr const char* fuzzed_assets[] = {"/assets/mod/blockstates/it.json",
                                         "models/a.json",
                                         "models/b.json",
                                         "textures/a.png.mcmeta",
                                         "atlases/blocks.json",
                                         "/data/minecraft/worldgen/biome/plains.json",
                                         "/data/mod/tags/block/all.json"};

bool draws_model(std::string_view input) {
    static const std::string strip = plain_png({1, 2, 3, 0}, 4, 8);
    Files files = {{"textures/a.png", strip}};
    const std::vector<std::string_view> texts = split(input, '@');
    for (std::size_t at = 0; at < std::min(texts.size(), std::size(fuzzed_assets)); ++at)
        files[fuzzed_assets[at]] = texts[at];
    const Assets assets = game_assets(std::move(files));

    static const Scene scene;
    World world(scene.biome, true);
    world.move_to({0, 0}, {0, 0});
    world.put({0, 0}, {0, std::vector<Section>(1)});
    world.set_column(15, 0, 14, 15, world.id_of(saved_block("mod:it", {{"a", "1"}, {"b", "x"}})));
    BlockLooks looks(scene, world, assets);
    TerrainMesher(world, looks, {}).mesh({0, 0, 0});
    for (const Sprite& sprite : looks.atlas().sprites())
        sprite.albedo.picture(sprite.albedo.pose_at(7), sprite.size);
    blocks_in_tag(assets, "mod:all");
    return looks.without_model().empty() && looks.without_texture().empty();
}

constexpr std::string_view model_sample = R"({"variants": {"a=2": {"model": "b"}}, "multipart": [
{"when": {"OR": [{"a": "1|2"}, {"AND": [{"b": "!y"}]}]}, "apply": [{"model": "a", "x": 90, "y": 180, "uvlock": true, "weight": 2}, {"model": "b", "z": 270}]}]}@
{"parent": "b", "ambientocclusion": false, "render_type": "cutout", "textures": {"t": "#u", "u": {"sprite": "cut", "force_translucent": true}}}@
{"textures": {"t": "a_c", "v": "a"}, "elements": [{"from": [0, 1, 2], "to": [16, 9.5, 20], "light_emission": 3, "shade": false,
"rotation": {"origin": [8, 8, 8], "x": 22.5, "y": 45, "rescale": true}, "faces": {"up": {"texture": "#t", "uv": [0, 1, 8, 16], "rotation": 90, "tintindex": 0}}},
{"from": [0, 0, 0], "to": [16, 16, 16], "faces": {"north": {"texture": "#v", "cullface": "north"}}}]}@
{"animation": {"frametime": 2, "interpolate": true, "width": 4, "height": 2, "frames": [0, {"index": 3, "time": 9}]}}@
{"sources": [{"type": "directory", "source": "b", "prefix": "c/"}, {"type": "single", "resource": "a", "sprite": "d"},
{"type": "unstitch", "resource": "a", "divisor_x": 2, "regions": [{"sprite": "cut", "x": 1, "y": 0.5, "width": 1, "height": 0.25}]},
{"type": "paletted_permutations", "textures": ["a"], "palette_key": "a", "permutations": {"c": "a"}}]}@
{"temperature": 0.5, "downfall": 1, "effects": {"grass_color": "#102030", "water_color": 255}}@
{"replace": true, "values": ["#mod:all", {"id": "stone"}]})";

}  // namespace

FuzzedParser model_parser() {
    return {"models", model_sample, draws_model};
}

}  // namespace shaderpack::testing
