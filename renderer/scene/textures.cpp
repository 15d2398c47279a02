#include "renderer/scene/textures.h"

#include "compiler/game/name_patterns.h"
#include "compiler/pack/properties.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/scene/block_textures.h"
#include "renderer/scene/effect_textures.h"
#include "renderer/scene/mobs.h"
#include "renderer/world/census.h"

namespace shaderpack {
namespace {

/// The sheet of 4x2 phases that the game had before 1.21.11, from its files since.
Image moon_sheet(const std::function<Image(std::string_view)>& read) {
    Image sheet;
    int phase = 0;
    for (const char* name : {"full_moon", "waning_gibbous", "third_quarter", "waning_crescent",
                             "new_moon", "waxing_crescent", "first_quarter", "waxing_gibbous"}) {
        const Flipbook moon(read(fmt::format("environment/celestial/moon/{}", name)));
        if (moon.empty()) return {};
        if (phase == 0)
            sheet = Image(std::min(moon.frames.width, 1024) * 4,
                          std::min(moon.frames.height, 1024) * 2);
        const Image tile = moon.picture({}, {sheet.width / 4, sheet.height / 2});
        for (int y = 0; y < tile.height; ++y)
            std::copy_n(&tile.at(0, y), tile.width,
                        &sheet.at(phase % 4 * tile.width, phase / 4 * tile.height + y));
        ++phase;
    }
    return sheet;
}

/// "a, b (why) and c".
std::string with_reasons(const std::vector<std::pair<std::string, std::string>>& names) {
    std::vector<std::string> items;
    items.reserve(names.size());
    for (const auto& [name, reason] : names)
        items.push_back(printable(reason.empty() ? name : fmt::format("{} ({})", name, reason)));
    return list_in_words(items, 12);
}

}  // namespace

const Assets& assets_for(const Scene& scene, const Assets* given) {
    static const Assets none;
    return given == nullptr ? none : scene.save ? given->over_installed_game() : *given;
}

std::string declared_texture_format(const Scene& scene, const Assets* given) {
    const Assets& assets = assets_for(scene, given);
    if (assets.empty()) return scene.pbr ? "lab-pbr/1.3" : "";
    const std::string path = "assets/minecraft/optifine/texture.properties";
    const SourceFile file(path, assets.read(path).value_or(""), Encoding::Latin1);
    const Properties properties = parse_properties(file);
    const Property* format = properties.find("format");
    return std::string(format != nullptr ? trim(format->value.text()) : "");
}

GameTextures::GameTextures(const Scene& scene, const World& world, const Assets* given)
    : scene_(scene),
      world_(world),
      assets_(assets_for(scene, given)),
      blocks_(scene, world, assets_) {
    blocks_.of_palette();
    for (const SceneEntity& entity : scene.entities) {
        if (entity.block) blocks_.item_quads(*entity.block);
    }
    if (scene.player.holding) blocks_.item_quads(*scene.player.holding);
}

Image GameTextures::read(std::string_view name, std::string_view map) const {
    if (assets_.empty() || !is_resource_name(name)) return {};
    const auto read_as = [&](std::string_view other) {
        return SpriteReader(assets_).texture(fmt::format("{}{}", other, map)).frames;
    };
    // Where later versions of the game have moved a texture.
    constexpr ByName<std::string_view> moved[] = {
        {"environment/sun", "environment/celestial/sun"},
        {"entity/end_portal", "entity/end_portal/end_portal"},
        {"entity/beacon_beam", "entity/beacon/beacon_beam"},
        {"misc/enchanted_glint_entity", "misc/enchanted_glint_armor"}};
    const Image image = name == "environment/moon_phases" ? moon_sheet(read_as)
                                                          : read_as(look_up(moved, name, name));
    return image.pixels.empty() ? read_as(name) : image;
}

MaterialImages GameTextures::load(const std::string& name) const {
    // Our LabPBR maps would not fit another picture, so a pack's albedo replaces all three.
    MaterialImages images{read(name, "")};
    if (images.albedo.pixels.empty()) {
        std::string_view rest = name;
        if (consume(rest, "block/")) images = paint_block_texture(rest);
        if (consume(rest, "mob/")) images = paint_mob_skin(rest);
        if (images.albedo.pixels.empty()) images = paint_effect_texture(name);
        if (!scene_.pbr) images.normals = images.specular = Image();
    }
    if (Image normals = read(name, "_n"); !normals.pixels.empty())
        images.normals = std::move(normals);
    if (Image specular = read(name, "_s"); !specular.pixels.empty())
        images.specular = std::move(specular);
    return images;
}

const MaterialImages* GameTextures::find(const std::string& name) {
    auto found = loaded_.find(name);
    if (found == loaded_.end()) found = loaded_.emplace(name, load(name)).first;
    return found->second.albedo.pixels.empty() ? nullptr : &found->second;
}

std::vector<std::string> GameTextures::notes() const {
    if (assets_.has_game())
        return {printable(fmt::format("took the blocks from {}", assets_.game().string()))};
    if (!scene_.save && blocks_.without_model().empty()) return {};
    return {
        "our own blocks stand in, as the game's jar was not found or given; name it with --assets"};
}

std::vector<std::string> GameTextures::faults() {
    blocks_.of_palette();
    std::vector<std::string> sentences;
    if (const auto& missing = blocks_.without_model(); assets_.has_game() && !missing.empty()) {
        std::map<std::string, std::size_t> counts;
        const std::vector<std::size_t> by_id = count_blocks(world_);
        for (std::size_t id = 0; id < by_id.size(); ++id)
            counts[world_.palette()[id].type.name] += by_id[id];
        std::vector<std::pair<std::string, std::string>> names(missing.begin(), missing.end());
        std::ranges::stable_sort(names, std::greater(),
                                 [&](const auto& name) { return counts[name.first]; });
        std::size_t total = 0;
        for (const auto& name : names) total += counts[name.first];
        sentences.push_back(fmt::format("no model for {} of {}, for which ours stand in: {}",
                                        count_of(total, "block"), count_of(names.size(), "kind"),
                                        with_reasons(names)));
    }
    if (const auto& missing = blocks_.without_texture(); !missing.empty()) {
        sentences.push_back(fmt::format("no picture for {}, drawn in magenta and black: {}",
                                        count_of(missing.size(), "texture"),
                                        with_reasons({missing.begin(), missing.end()})));
    }
    if (const auto& damaged = blocks_.passed_over(); !damaged.empty())
        sentences.push_back(
            printable("passed over " + list_in_words(std::vector(damaged.begin(), damaged.end()))));
    return sentences;
}

}  // namespace shaderpack
