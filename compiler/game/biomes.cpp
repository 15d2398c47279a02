#include "compiler/game/biomes.h"

#include <charconv>

#include "compiler/source/embedded.h"
#include "compiler/source/text.h"

namespace shaderpack {

std::span<const EmbeddedFile> game_data_files();

namespace {

/// data/README.md describes the line.
Biome parse_biome(std::string_view line) {
    const std::vector<std::string_view> words = split_words(line);
    const std::vector<std::string_view> name = split(words[0], '@');
    Biome biome{name[0], words[1], static_cast<float>(parse_number(words[2]).value_or(0)),
                static_cast<float>(parse_number(words[3]).value_or(0))};
    auto word = words.begin() + 4;
    for (std::uint32_t* color : {&biome.sky, &biome.fog, &biome.grass, &biome.foliage, &biome.water,
                                 &biome.water_fog, &biome.dry_foliage}) {
        std::from_chars(word->data(), word->data() + word->size(), *color, 16);
        ++word;
    }
    const std::span marks(word, words.end());
    biome.fixes_grass = contains(marks, "grass");
    biome.fixes_foliage = contains(marks, "foliage");
    biome.fixes_dry_foliage = contains(marks, "dry_foliage");
    if (contains(marks, "swamp")) biome.grass_modifier = Biome::GrassModifier::Swamp;
    if (contains(marks, "dark_forest")) biome.grass_modifier = Biome::GrassModifier::DarkForest;
    if (name.size() > 1) biome.since = parse_version(name[1]);
    return biome;
}

}  // namespace

int Biome::precipitation(int level) const {
    if (rainfall == 0 || category == "NONE" || category == "THE_END") return 0;
    constexpr int snow_level = 80;
    return temperature - static_cast<float>(std::max(level - snow_level, 0)) / 800 < 0.15F ? 2 : 1;
}

std::span<const Biome> biomes() {
    static const std::vector<Biome> table = [] {
        const auto files = game_data_files();
        std::vector<Biome> all;
        for (const auto line :
             split(std::ranges::find(files, "biomes", &EmbeddedFile::name)->text, '\n'))
            all.push_back(parse_biome(line));
        return all;
    }();
    return table;
}

const Biome* find_biome(std::string_view name) {
    consume(name, "minecraft:");
    const std::span<const Biome> all = biomes();
    const auto found = std::ranges::find(all, name, &Biome::name);
    return found == all.end() ? nullptr : &*found;
}

std::vector<std::string_view> biome_names(Version minecraft) {
    std::vector<std::string_view> names;
    for (const Biome& biome : biomes()) {
        if (biome.since <= minecraft) names.push_back(biome.name);
    }
    return names;
}

Version later_version_with_biome(std::string_view name, Version minecraft) {
    const Biome* biome = find_biome(name);
    return biome != nullptr && biome->since > minecraft ? biome->since : 0;
}

}  // namespace shaderpack
