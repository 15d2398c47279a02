#include "renderer/scene/terrain.h"

#include "renderer/scene/landscape.h"
#include "renderer/scene/noise.h"

namespace shaderpack {
namespace {

/// Beyond any world's bottom and top.
constexpr int depths = -1024;
constexpr int heights = 1024;

ivec2 first_column(const World& world) {
    return world.first_chunk() * 16;
}

ivec2 last_column(const World& world) {
    return world.last_chunk() * 16 + 15;
}

/// Chunk by chunk, which keeps the sections in the processor's cache.
template <typename Visit>
void for_each_column(const World& world, Visit visit) {
    for (const ivec2& place : world.chunk_places()) {
        for_each_place(place * 16, place * 16 + 15, [&](const ivec2& at) { visit(at.x, at.y); });
    }
}

float noise_at(const ivec3& cell, float size, int seed) {
    const vec3 point = vec3(cell) / size;
    return noise_3d(point.x, point.y, point.z, seed);
}

class HillBuilder {
public:
    HillBuilder(World& world, const Terrain& terrain) : world_(world), terrain_(terrain) {}

    void build() {
        for_each_column(world_, [&](int x, int z) { build_column(x, z); });
        const ivec2 first = first_column(world_) / tree_spacing - 2;
        const ivec2 last = last_column(world_) / tree_spacing + 1;
        for_each_cell({first.x, 0, first.y}, {last.x, 0, last.y},
                      [&](const ivec3& plot) { maybe_plant_tree(plot.x, plot.z); });
    }

private:
    float roll(int x, int z, int purpose) const { return random_at(x, purpose, z, terrain_.seed); }

    void build_column(int x, int z) {
        const Ground ground = ground_at(terrain_, x, z);
        const BlockId top = surfaces_[static_cast<int>(ground.surface)];
        const bool is_grass = ground.surface == Surface::Grass;
        world_.set_column(x, z, depths, ground.level - 4, stone_);
        world_.set_column(x, z, ground.level - 3, ground.level - 1, is_grass ? dirt_ : top);
        world_.set({x, ground.level, z}, top);
        world_.set_column(x, z, ground.level + 1, sea_level, water_);
        if (is_grass) grow_meadow({x, ground.level + 1, z});
        if (ground.level < sea_level - 1) grow_seaweed({x, ground.level + 1, z});
    }

    void grow_meadow(const ivec3& cell) {
        const float chance = roll(cell.x, cell.z, 1);
        const float lushness = noise_at({cell.x, 0, cell.z}, 7, terrain_.seed);
        if (chance < 0.34F * lushness) {
            world_.set(cell, short_grass_);
        } else if (chance > 1.05F - 0.11F * lushness) {
            world_.set(cell, flowers_[static_cast<int>(roll(cell.x >> 2, cell.z >> 2, 2) * 4)]);
        }
    }

    void grow_seaweed(const ivec3& cell) {
        const float chance = roll(cell.x, cell.z, 3);
        const int room = sea_level - cell.y - 2;
        if (chance < 0.13F) {
            world_.set(cell, seagrass_);
        } else if (chance > 0.985F && room > 4) {
            const auto length = static_cast<float>(room) * (0.4F + 0.6F * roll(cell.x, cell.z, 4));
            world_.set_column(cell.x, cell.z, cell.y, cell.y + static_cast<int>(length), kelp_);
        }
    }

    void maybe_plant_tree(int plot_x, int plot_z) {
        const int x = plot_x * tree_spacing + static_cast<int>(roll(plot_x, plot_z, 5) * 4);
        const int z = plot_z * tree_spacing + static_cast<int>(roll(plot_x, plot_z, 6) * 4);
        const Ground ground = ground_at(terrain_, x, z);
        if (roll(x, z, 7) >= ground.forest) return;
        const float pick = roll(x, z, 8);
        const TreeKind lowland = pick < 0.25F ? TreeKind::Birch : TreeKind::Oak;
        const bool is_upland = static_cast<float>(ground.level) > 72 + 16 * pick;
        plant_tree(world_, {is_upland ? TreeKind::Spruce : lowland, {x, ground.level + 1, z}});
    }

    World& world_;
    const Terrain& terrain_;
    BlockId stone_ = world_.id_of("stone");
    BlockId dirt_ = world_.id_of("dirt");
    BlockId water_ = world_.id_of("water");
    BlockId short_grass_ = world_.id_of("short_grass");
    BlockId seagrass_ = world_.id_of("seagrass");
    BlockId kelp_ = world_.id_of("kelp_plant");
    BlockId surfaces_[5] = {world_.id_of("grass_block"), world_.id_of("sand"),
                            world_.id_of("gravel"), stone_, world_.id_of("snow_block")};
    BlockId flowers_[4] = {world_.id_of("poppy"), world_.id_of("dandelion"),
                           world_.id_of("cornflower"), world_.id_of("oxeye_daisy")};
};

void generate_flat(World& world, const Terrain& terrain) {
    const BlockId top = terrain.block ? world.id_of(*terrain.block) : world.id_of("grass_block");
    const BlockId below = world.id_of("stone");
    for_each_column(world, [&](int x, int z) {
        world.set_column(x, z, depths, sea_level, below);
        world.set({x, sea_level + 1, z}, top);
    });
}

/// Solid rock around a gallery that winds along the Z axis at level 20, closed at both ends.
void generate_caves(World& world, int seed) {
    const BlockId stone = world.id_of("stone");
    const BlockId veins[] = {world.id_of("coal_ore"), world.id_of("iron_ore"),
                             world.id_of("copper_ore"), world.id_of("gold_ore"),
                             world.id_of("diamond_ore")};
    const BlockId patches[] = {world.id_of("andesite"), world.id_of("granite")};
    for_each_column(world, [&](int x, int z) { world.set_column(x, z, depths, 46, stone); });
    const ivec3 low(std::max(first_column(world).x, -24), 10, first_column(world).y);
    const ivec3 high(std::min(last_column(world).x, 24), 34, last_column(world).y);
    for_each_cell(low, high, [&](const ivec3& cell) {
        const vec3 point(cell);
        const vec2 from_axis((point.x - 4 * std::sin(point.z / 11)) / 8,
                             (point.y - 21) / (point.y < 21 ? 3.4F : 7));
        const float pinch = glm::smoothstep(28.0F, 40.0F, std::abs(point.z)) * 2;
        const float patch = noise_at(cell, 5, seed + 1);
        if (glm::length(from_axis) + pinch < 0.62F + 0.7F * noise_at(cell, 4.5F, seed)) {
            world.set(cell, 0);
        } else if (noise_at(cell, 1.7F, seed + 2) > 0.83F) {
            const float rarity = random_at(cell.x >> 2, cell.y >> 2, cell.z >> 2, seed);
            world.set(cell, veins[static_cast<int>(rarity * rarity * 5)]);
        } else if (std::abs(patch - 0.5F) > 0.28F) {
            world.set(cell, patches[patch > 0.5F]);
        }
    });
}

/// A cavern over a lava sea at level 31, kept open along the Z axis.
void generate_nether(World& world, int seed) {
    const BlockId rock = world.id_of("netherrack");
    const BlockId lava = world.id_of("lava");
    const BlockId glowstone = world.id_of("glowstone");
    const BlockId floors[] = {world.id_of("soul_sand"), rock, rock, world.id_of("crimson_nylium")};
    const BlockId magma = world.id_of("magma_block");
    for_each_column(world, [&](int x, int z) {
        const vec2 point(x, z);
        const float walls = glm::smoothstep(4.0F, 60.0F, std::abs(point.x));
        const float pillar =
            glm::smoothstep(0.68F, 0.95F, noise_at({x, 0, z}, 11, seed)) * saturate(walls * 6) * 36;
        const auto relief = [&](int purpose) {
            return fractal_noise(point.x / 21, point.y / 21, 3, seed + purpose) * 13;
        };
        const int floor = static_cast<int>(29 + 17 * walls + relief(10) + pillar);
        const int roof = static_cast<int>(68 - 9 * walls + relief(20) - pillar);
        world.set_column(x, z, depths, 31, lava);
        world.set_column(x, z, depths, floor - 1, rock);
        const BlockId soil = floors[static_cast<int>(noise_at({x, 0, z}, 14, seed + 1) * 4)];
        world.set({x, floor, z}, floor == 31 || floor == 32 ? magma : soil);
        world.set_column(x, z, roof, heights, rock);
        const float cluster = noise_at({x, 0, z}, 3.5F, seed + 2) - 0.86F;
        if (cluster > 0 && roof > floor + 8) {
            const auto drop = static_cast<int>(cluster * 30 + 2 * random_at(x, 0, z, seed));
            world.set_column(x, z, roof - drop, roof, glowstone);
        }
    });
}

/// An island around the origin, with its top near level 60.
void generate_end(World& world, int seed) {
    const BlockId end_stone = world.id_of("end_stone");
    for_each_column(world, [&](int x, int z) {
        const vec2 point(x, z);
        const float bumps = fractal_noise(point.x / 22, point.y / 22, 3, seed);
        const float inland = 1 - glm::length(point) / (72 + 22 * bumps);
        if (inland <= 0) return;
        const float top = 54 + 7 * std::min(std::sqrt(inland * 2), 1.0F) + 3 * bumps;
        world.set_column(x, z, static_cast<int>(54 - 34 * std::sqrt(inland)), static_cast<int>(top),
                         end_stone);
    });
}

/// The radius of the crown `below` levels under its tip.
float crown_radius(TreeKind kind, int below) {
    constexpr float round_crown[] = {1.1F, 1.9F, 2.7F, 2.9F, 2.1F};
    if (kind == TreeKind::Oak) return round_crown[below];
    if (kind == TreeKind::Birch) return round_crown[below] * 0.85F;
    return below == 0 ? 0.5F : 0.9F + static_cast<float>(below) * (below % 2 == 1 ? 0.3F : 0.1F);
}

}  // namespace

ivec2 terrain_levels(TerrainKind kind) {
    if (kind == TerrainKind::Hills) return {32, 126};
    if (kind == TerrainKind::Caves) return {0, 46};
    if (kind == TerrainKind::Nether || kind == TerrainKind::End) return {17, 78};
    return {sea_level, sea_level + 1};
}

void generate_terrain(World& world, const Terrain& terrain) {
    if (terrain.kind == TerrainKind::Flat) generate_flat(world, terrain);
    if (terrain.kind == TerrainKind::Hills) HillBuilder(world, terrain).build();
    if (terrain.kind == TerrainKind::Caves) generate_caves(world, terrain.seed);
    if (terrain.kind == TerrainKind::Nether) generate_nether(world, terrain.seed);
    if (terrain.kind == TerrainKind::End) generate_end(world, terrain.seed);
}

void plant_tree(World& world, const Tree& tree, const ivec3& low, const ivec3& high) {
    const auto set = [&](const ivec3& cell, BlockId id) {
        if (glm::clamp(cell, low, high) == cell) world.set(cell, id);
    };
    constexpr const char* woods[] = {"oak", "birch", "spruce"};
    const std::string wood = woods[static_cast<int>(tree.kind)];
    const BlockId log = world.id_of(wood + "_log");
    const BlockId leaves = world.id_of(wood + "_leaves");
    const int crown_height = tree.kind == TreeKind::Spruce ? 8 : 5;
    const int tip =
        crown_height + 1 + static_cast<int>(random_at(tree.root.x, 0, tree.root.z, 9) * 3);
    for_each_cell({-3, tip - crown_height + 1, -3}, {3, tip, 3}, [&](const ivec3& offset) {
        const ivec3 cell = tree.root + offset;
        const float reach = crown_radius(tree.kind, tip - offset.y) +
                            0.5F * (random_at(cell.x, cell.y, cell.z, 10) - 0.5F);
        if (glm::length(vec2(offset.x, offset.z)) <= reach && world.id_at(cell) == 0) {
            set(cell, leaves);
        }
    });
    for (int y = 0; y < tip - 1; ++y) set(tree.root + ivec3(0, y, 0), log);
}

}  // namespace shaderpack
