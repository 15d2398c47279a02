#include "renderer/assets/game_data.h"

#include "compiler/source/text.h"
#include "renderer/assets/asset_json.h"
#include "renderer/assets/sprite.h"

namespace shaderpack {
namespace {

/// Its entries, where those that start with `#` are tags.
std::vector<std::string> tag_entries(const Assets& assets, std::string_view tag) {
    std::vector<std::string> entries;
    // The folder was renamed in 1.21.
    for (const char* folder : {"tags/blocks", "tags/block"}) {
        const std::string path = resource_path(tag, folder, ".json", "data");
        for (const std::string& text : assets.read_all(path)) {
            with_asset_json(text, path, [&](const AssetJson& file) {
                if (member(file, "replace") == true) entries.clear();
                for (const AssetJson& value : member(file, "values"))
                    entries.push_back(
                        (value.is_object() ? value.at("id") : value).get<std::string>());
            });
        }
    }
    return entries;
}

/// Leaves `color` as it is, and returns false, if the value is null.
bool read_color(const AssetJson& value, std::uint32_t& color) {
    if (value.is_null()) return false;
    if (value.is_string()) {
        const auto& text = value.get_ref<const std::string&>();
        color = std::strtoul(text.c_str() + (text.starts_with('#') ? 1 : 0), nullptr, 16);
    } else if (value.is_array()) {
        const Rgba bytes = to_rgba(
            {value.at(0).get<double>(), value.at(1).get<double>(), value.at(2).get<double>(), 1});
        color = bytes.r << 16 | bytes.g << 8 | bytes.b;
    } else {
        color = static_cast<std::int64_t>(std::clamp(value.get<double>(), -4e9, 4e9));
    }
    return true;
}

void read_biome(Biome& biome, const AssetJson& file) {
    biome.temperature = static_cast<float>(std::clamp(file.value("temperature", 0.5), 0.0, 1.0));
    biome.rainfall = static_cast<float>(std::clamp(file.value("downfall", 0.5), 0.0, 1.0));
    const AssetJson& effects = member(file, "effects");
    biome.fixes_grass = read_color(member(effects, "grass_color"), biome.grass);
    biome.fixes_foliage = read_color(member(effects, "foliage_color"), biome.foliage);
    biome.fixes_dry_foliage = read_color(member(effects, "dry_foliage_color"), biome.dry_foliage);
    read_color(member(effects, "water_color"), biome.water);
    const AssetJson& modifier = member(effects, "grass_color_modifier");
    using enum Biome::GrassModifier;
    biome.grass_modifier = modifier == "swamp"         ? Swamp
                           : modifier == "dark_forest" ? DarkForest
                                                       : None;
}

}  // namespace

std::set<std::string> blocks_in_tag(const Assets& assets, std::string_view tag) {
    std::set<std::string> blocks;
    std::set<std::string> seen;
    for (std::vector<std::string> pending = {short_name(tag)}; !pending.empty();) {
        const std::string next = std::move(pending.back());
        pending.pop_back();
        if (!seen.insert(next).second) continue;
        for (const std::string& entry : tag_entries(assets, next)) {
            if (entry.starts_with('#')) {
                pending.push_back(short_name(entry.substr(1)));
            } else {
                blocks.insert(short_name(entry));
            }
        }
    }
    return blocks;
}

BiomePainter::BiomePainter(const Assets& assets) : assets_(assets) {
    if (!assets.has_game()) return;
    SpriteReader reader(assets);
    colormaps_ = {reader.texture("colormap/grass").frames,
                  reader.texture("colormap/foliage").frames,
                  reader.texture("colormap/dry_foliage").frames};
}

BiomeColors BiomePainter::colors_of(Biome biome) const {
    if (is_resource_name(biome.name)) {
        const std::string path = resource_path(biome.name, "worldgen/biome", ".json", "data");
        if (const auto text = assets_.read(path))
            with_asset_json(*text, path, [&](const AssetJson& file) { read_biome(biome, file); });
    }
    BiomeColors colors = {hex_color(biome.grass), hex_color(biome.foliage),
                          hex_color(biome.dry_foliage), hex_color(biome.water)};
    const bool is_fixed[] = {biome.fixes_grass, biome.fixes_foliage, biome.fixes_dry_foliage};
    const double warmth = saturate(biome.temperature);
    const auto x = static_cast<int>((1 - warmth) * 255);
    const auto y = static_cast<int>((1 - saturate(biome.rainfall) * warmth) * 255);
    for (std::size_t source = 0; source < colormaps_.size(); ++source) {
        const Image& map = colormaps_[source];
        if (is_fixed[source] || map.pixels.empty()) continue;
        colors[source] = vec3(map.at(x * map.width / 256, y * map.height / 256)) / 255.0F;
        if (source == 0 && biome.grass_modifier == Biome::GrassModifier::DarkForest)
            colors[0] = (colors[0] + hex_color(0x28340A)) / 2.0F;
    }
    if (biome.grass_modifier == Biome::GrassModifier::Swamp) colors[0] = hex_color(0x6A7039);
    return colors;
}

}  // namespace shaderpack
