#include "tests/renderer/assets/made_assets.h"

#include "renderer/scene/quad.h"

namespace shaderpack::testing {
namespace {

std::string cube_model(const std::string& texture, const std::string& face) {
    std::string faces;
    for (const char* side : face_names) {
        faces += fmt::format(R"({}"{}": {{"texture": "#all", "cullface": "{}"{}}})",
                             faces.empty() ? "" : ", ", side, side, face);
    }
    return fmt::format(
        R"({{"textures": {{"all": "{}"}}, "elements": [{{"from": [0, 0, 0], "to": [16, 16, 16], "faces": {{{}}}}}]}})",
        texture, faces);
}

}  // namespace

std::string plain_png(const Rgba& color, int width, int height) {
    return encode_png(Image(width, height, color));
}

Files cube_block(const std::string& name, const std::string& face) {
    const std::size_t word = name.find(':') + 1;
    const std::string model = name.substr(0, word) + "block/" + name.substr(word);
    return {{'/' + resource_path(name, "blockstates", ".json"),
             fmt::format(R"({{"variants": {{"": {{"model": "{}"}}}}}})", model)},
            {'/' + resource_path(model, "models", ".json"), cube_model(model, face)}};
}

Files game_files(Files files) {
    static const std::string grey = plain_png({128, 128, 128, 255});
    static const std::string clear = plain_png({128, 128, 128, 128});
    files.insert({{"models/block/cube.json", cube_model("block/stone", "")},
                  {"textures/block/stone.png", grey},
                  {"textures/block/lava_still.png", grey},
                  {"textures/block/water_still.png", clear},
                  {"textures/block/water_flow.png", clear},
                  {"textures/block/water_overlay.png", clear}});
    Files whole;
    for (auto& [path, bytes] : files)
        whole[path.starts_with('/') ? path : "/assets/minecraft/" + path] = std::move(bytes);
    whole.merge(cube_block("stone"));
    return whole;
}

Assets game_assets(Files files) {
    ZipFiles zip;
    for (const auto& file : game_files(std::move(files)))
        zip[file.first.substr(1)] = {file.second.size(), [bytes = file.second] { return bytes; }};
    return Assets(std::move(zip));
}

}  // namespace shaderpack::testing
