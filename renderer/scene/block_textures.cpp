#include "renderer/scene/block_textures.h"

#include <map>

#include "renderer/scene/patterns.h"

namespace shaderpack {
namespace {

using namespace patterns;
using Recipes = std::map<std::string, Painter, std::less<>>;

// LabPBR's codes for conductors.
constexpr int iron = 230;
constexpr int gold = 231;
constexpr int copper = 234;

constexpr Shades stone_shades{0x686868, 0x929292};
constexpr Shades netherrack_shades{0x471616, 0x86403C};

void add_ground(Recipes& recipes) {
    // Grass, leaves and water are grey here, as in the game, and take the biome's tint.
    const Painter dirt =
        spotted(grains({0x5E412A, 0x9C7450}, 1), grains({0x6E6A64, 0x8E857A}, 2), -0.08F, 3);
    recipes.insert({
        {"dirt", dirt},
        {"grass_block_top", grains({0x787878, 0xB4B4B4}, 4)},
        {"grass_block_side", layered(dirt, fringe({0x4E7A30, 0x74A84A}))},
        {"grass_block_side_overlay", fringe({0x787878, 0xB4B4B4})},
        {"moss_block", grains({0x465A24, 0x70902F}, 5)},
        {"sand", grains({0xCDBE8E, 0xE8DEB6}, 6)},
        {"gravel", cobbles({0x5E5A58, 0xA8A09C}, 6, 7)},
        {"clay", grains({0x949AA8, 0xAEB2BE}, 8)},
        {"snow", grains({0xE6F0F4, 0xFFFFFF}, 9)},
        {"powder_snow", grains({0xEEF4F8, 0xFFFFFF}, 10)},
        {"stone", rock(stone_shades, 11)},
        {"andesite", grains({0x6E706E, 0xA2A4A0}, 12)},
        {"granite", grains({0x77503F, 0xB4846E}, 13)},
        {"diorite", grains({0x929294, 0xE6E6E4}, 14)},
        {"deepslate", rock({0x303036, 0x66666A}, 15)},
        {"bedrock", rock({0x222222, 0x8A8A8A}, 16)},
        {"terracotta", grains({0x925A40, 0x9E6448}, 17)},
        {"netherrack", cobbles(netherrack_shades, 5, 18)},
        {"crimson_nylium", grains({0x641212, 0xB02A2A}, 19)},
        {"soul_sand", cobbles({0x33261E, 0x66503E}, 4, 20)},
        {"end_stone", cobbles({0xC0C188, 0xEEF2B6}, 4, 21)},
        {"obsidian", finish(cobbles({0x06040C, 0x30204A}, 3, 22), 0.85F)},
        {"amethyst_block", finish(cobbles({0x5A3A98, 0xBC92F0}, 4, 23), 0.8F, 14)},
        {"packed_ice", finish(rock({0x7CA4EC, 0xAACAFC}, 24), 0.8F, 5)},
        {"tube_coral_block", cobbles({0x22389A, 0x4472E6}, 6, 25)},
        {"brain_coral_block", cobbles({0xA63C80, 0xE888BC}, 6, 26)},
        {"horn_coral_block", cobbles({0xB09A2C, 0xECE458}, 6, 27)},
    });
}

void add_masonry(Recipes& recipes) {
    const Painter cobblestone = cobbles({0x505050, 0xACACAC}, 4, 30);
    recipes.insert({
        {"cobblestone", cobblestone},
        {"mossy_cobblestone", spotted(cobblestone, grains({0x485E2C, 0x6E8844}, 31), 0.4F, 32)},
        {"stone_bricks", bricks({0x6C6C6C, 0x9C9C9C}, 0x565656, 16, 8)},
        {"bricks", bricks({0x7C4234, 0xB4664E}, 0xA49A90, 8, 4)},
        {"nether_bricks", bricks({0x2A1418, 0x4A262C}, 0x160A0C, 8, 4)},
        {"purpur_block", bricks({0x986A98, 0xC09CC0}, 0x7E567E, 8, 8)},
        {"prismarine", finish(cobbles({0x40786C, 0x88C4B4}, 4, 33), 0.6F)},
        {"smooth_stone", finish(plate({0x868686, 0xB0B0B0}), 0.55F)},
        {"polished_andesite", finish(plate({0x686C6C, 0x9CA09E}), 0.8F)},
        {"polished_deepslate", finish(plate({0x2A2A2E, 0x5C5C60}), 0.9F)},
        {"quartz_block_side", finish(plate({0xDAD2C8, 0xF4F0EA}), 0.88F)},
        {"bookshelf", books()},
    });
}

void add_minerals(Recipes& recipes) {
    struct Mineral {
        std::string name;
        Shades shades;
        float smoothness;
        int f0;
    };
    const Mineral minerals[] = {
        {"coal", {0x0E0E0E, 0x343434}, 0.45F, 10},      {"iron", {0xB0ACA8, 0xF0EEEC}, 0.78F, iron},
        {"copper", {0x9A5038, 0xE08A68}, 0.7F, copper}, {"gold", {0xD09420, 0xFFEC6A}, 0.85F, gold},
        {"diamond", {0x22B4B4, 0xB0FAEE}, 0.93F, 44},   {"emerald", {0x109A38, 0x6EF0A0}, 0.9F, 13},
    };
    int seed = 40;
    for (const auto& [name, shades, smoothness, f0] : minerals) {
        const Shades raw = name == "iron" ? Shades{0xA8846A, 0xE2C0A8} : shades;
        recipes[name + "_block"] = finish(plate(shades), smoothness, f0);
        recipes[name + "_ore"] =
            spotted(rock(stone_shades, 11), finish(grains(raw, 41), smoothness, f0), 0.22F, ++seed);
    }
    recipes["nether_quartz_ore"] =
        spotted(cobbles(netherrack_shades, 5, 18), finish(grains({0xC8B8A8, 0xF0EAE2}, 48), 0.7F),
                0.2F, 49);
}

void add_wood(Recipes& recipes, const std::string& name, Shades wood, Shades outside, int seed) {
    recipes[name + "_planks"] = planks(wood);
    recipes[name + "_log"] = name == "birch" ? birch_bark() : bark(outside);
    recipes[name + "_log_top"] = tree_rings(wood, outside);
    recipes[name + "_leaves"] = leaves({0x626262, 0xBEBEBE}, seed);
}

void add_plants(Recipes& recipes) {
    add_wood(recipes, "oak", {0x6B5330, 0xBC9862}, {0x3E301A, 0x8A6E40}, 50);
    add_wood(recipes, "birch", {0x9C8A58, 0xD8C890}, {0xC6C4B8, 0xF0EFE8}, 51);
    add_wood(recipes, "spruce", {0x4A331C, 0x846238}, {0x261808, 0x523A1E}, 52);
    recipes.insert({
        {"short_grass", blades({0x707070, 0xC0C0C0}, 13, 53)},
        {"fern", blades({0x606060, 0xA8A8A8}, 16, 54)},
        {"seagrass", blades({0x1E5E14, 0x4E9A2C}, 16, 55)},
        {"crimson_roots", blades({0x700C28, 0xC02C40}, 13, 56)},
        {"kelp_plant", frond({0x3A6420, 0x6CA036})},
        {"lily_pad", disc({0x8A8A8A, 0xC0C0C0})},
        {"poppy", flower(0xE02A24, 0x301410)},
        {"dandelion", flower(0xFFE040, 0xF0A020)},
        {"cornflower", flower(0x5478F0, 0x283C9C)},
        {"oxeye_daisy", flower(0xF8F8F8, 0xF4C430)},
    });
}

void add_lights_and_liquids(Recipes& recipes) {
    recipes.insert({
        {"glowstone", glowing(cobbles({0x70481E, 0xFFE6A4}, 5, 60), 0.4F)},
        {"shroomlight", glowing(cobbles({0xD05018, 0xFFD088}, 4, 61), 0.4F)},
        {"sea_lantern", glowing(tree_rings({0xA8D0C8, 0xF0FAF4}, {0x4E8C80, 0x78B0A4}), 0.5F)},
        {"beacon", glowing(tree_rings({0x58D8D0, 0xE8FFFC}, {0x181028, 0x30204A}), 0.4F)},
        {"redstone_lamp_on", glowing(bricks({0xE09848, 0xFFE8B8}, 0x5A3018, 8, 8), 0.5F)},
        {"magma", glowing(cobbles({0xF08020, 0x380E0C}, 4, 62), 0.5F)},
        {"crying_obsidian", spotted(recipes.at("obsidian"),
                                    glowing(grains({0x6A08C8, 0xB440F8}, 63), 0.3F), 0.2F, 64)},
        {"torch", torch({0xFF9A20, 0xFFFAD0})},
        {"soul_torch", torch({0x20C0D0, 0xE0FFFF})},
        {"lantern", lantern()},
        {"fire_0", glowing(blades({0xFFE890, 0xE05808}, 16, 65), 0.2F)},
        {"lava_still", glowing(ripples({0xC8400A, 0xFCB840}, 1), 0.2F)},
        {"water_still", finish(ripples({0xA4A4A4, 0xD4D4D4}, 0.706F), 0.98F, 5)},
        {"ice", finish(ripples({0x86AEF8, 0xBCD6FF}, 0.745F), 0.92F, 5)},
        {"slime_block", glass(0x72C25C, 0.7F)},
        {"glass", glass(0xD4EAEE, 0)},
    });
}

std::uint32_t dimmed(std::uint32_t color, float factor) {
    const Rgba bytes = to_rgba(vec4(hex_color(color) * factor, 1));
    return bytes.r * 0x10000U + bytes.g * 0x100U + bytes.b;
}

Recipes make_recipes() {
    Recipes recipes;
    add_ground(recipes);
    add_masonry(recipes);
    add_minerals(recipes);
    add_plants(recipes);
    add_lights_and_liquids(recipes);
    for (const auto& [name, color] : dyes()) {
        const std::string stem(name);
        recipes[stem + "_wool"] = cloth({dimmed(color, 0.82F), color});
        recipes[stem + "_concrete"] =
            finish(plate({dimmed(color, 0.85F), dimmed(color, 0.87F)}), 0.3F);
        recipes[stem + "_stained_glass"] = glass(color, 0.4F);
    }
    return recipes;
}

}  // namespace

std::span<const Dye> dyes() {
    static constexpr Dye table[] = {
        {"white", 0xF4F6F6},  {"light_gray", 0x9A9A94}, {"gray", 0x464C50},
        {"black", 0x1C1C20},  {"brown", 0x805430},      {"red", 0xB02C26},
        {"orange", 0xF47E1C}, {"yellow", 0xFAD23C},     {"lime", 0x7EC420},
        {"green", 0x5C7A18},  {"cyan", 0x189A9C},       {"light_blue", 0x3CB0DA},
        {"blue", 0x3A44A8},   {"purple", 0x8632B6},     {"magenta", 0xC44CBA},
        {"pink", 0xF28CAA},
    };
    return table;
}

MaterialImages paint_block_texture(std::string_view name) {
    static const Recipes recipes = make_recipes();
    const auto recipe = recipes.find(name);
    return recipe == recipes.end() ? MaterialImages() : paint_material(16, recipe->second);
}

}  // namespace shaderpack
