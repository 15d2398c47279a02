#include "renderer/scene/distant_terrain.h"

#include "renderer/scene/block_looks.h"
#include "renderer/scene/distant_survey.h"
#include "renderer/scene/landscape.h"
#include "renderer/scene/noise.h"
#include "renderer/scene/quad.h"

namespace shaderpack {
namespace {

/// A block is of the first kind that has its name.
constexpr DistantMaterial distant_material_table[] = {
    {12, "water", 0.7F, "water"},
    {6, "lava", 0, "lava"},
    {1, "oak_leaves", 0.5F, "*_leaves *wart_block"},
    {13, "grass_block", 0.59F, "grass_block"},
    {8, "snow_block", 0, "snow snow_block powder_snow"},
    {9, "sand", 0, "sand red_sand suspicious_sand"},
    {10, "terracotta", 0, "*terracotta"},
    {7, "deepslate", 0, "*deepslate*"},
    {11, "netherrack", 0,
     "netherrack *_nylium *nether_brick* nether_*_ore *basalt *blackstone* soul_s*"},
    {5, "dirt", 0, "*dirt dirt_path farmland podzol mycelium mud gravel clay"},
    {3, "oak_planks", 0,
     "*_log *_wood *_planks *_stem *_hyphae *oak_* spruce_* birch_* jungle_* acacia_* cherry_* "
     "mangrove_*"},
    {4, "iron_block", 0, "iron_b* gold_block *copper copper_block netherite_block"},
    {2, "stone", 0,
     "*stone* *_ore *andesite* *diorite* *granite* *tuff* *brick* calcite bedrock obsidian"},
    {15, "glowstone", 0, ""},
    {0, "white_wool", 0, "*"}};
constexpr std::uint8_t water_material = 12;
constexpr std::uint8_t glowing_material = 15;

const DistantMaterial& distant_material_of(std::string_view block, int emission = 0) {
    return *std::ranges::find_if(distant_material_table, [&](const DistantMaterial& material) {
        return emission > 0 && block != "lava" ? material.number == glowing_material
                                               : is_among(block, material.names);
    });
}

struct DistantLook {
    const DistantMaterial* material;
    vec4 color;
    int emission = 0;

    bool is_water() const { return material->number == water_material; }
};

/// By Surface, and then those of trees and water.
std::vector<DistantLook> builtin_looks(const Biome& biome) {
    const auto look = [](std::string_view block, std::uint32_t color, float alpha = 1) {
        const DistantMaterial& material = distant_material_of(block);
        return DistantLook{&material,
                           {hex_color(color) * (material.grey > 0 ? material.grey : 1), alpha}};
    };
    return {look("grass_block", biome.grass),  look("sand", 0xDBCEA2),
            look("stone", 0x847E7C),           look("stone", 0x7D7D7D),
            look("snow_block", 0xF2F8FA),      look("oak_leaves", biome.foliage),
            look("water", biome.water, 0.706F)};
}

std::vector<DistantSpan> builtin_column(const Terrain& terrain, const ivec2& middle) {
    constexpr std::size_t leaves = 5, water = 6;
    const Ground ground = ground_at(terrain, middle.x, middle.y);
    const ivec2 plot = middle >> 2;
    if (random_at(plot.x, 0, plot.y, 3) < ground.forest * 0.5F)
        return {{ground.level + 4 + static_cast<int>(random_at(middle.x, 0, middle.y, 4) * 4), 0,
                 leaves}};
    const DistantSpan land{ground.level + 1, 0, static_cast<std::size_t>(ground.surface)};
    if (land.top > sea_level) return {land};
    return {{sea_level + 1, land.top, water}, land};
}

class DistantMesher {
public:
    DistantMesher(const DistantSurvey& survey, std::vector<DistantLook> looks, int floor,
                  int sky_level)
        : survey_(survey), looks_(std::move(looks)), daylight_(sky_level) {
        const ivec2 corner = survey.center - 2 * static_cast<int>(survey.furthest) - 256;
        mesh_.origin = {corner.x, floor, corner.y};
    }

    DistantMesh build() {
        constexpr int edge = DistantRing::radius;
        for (const DistantRing& ring : survey_.rings) {
            for_each_cell({-edge, 0, -edge}, {edge - 1, 0, edge - 1}, [&](const ivec3& cell) {
                if (survey_.covers(ring, {cell.x, cell.z})) add_column(ring, {cell.x, cell.z});
            });
        }
        return std::move(mesh_);
    }

private:
    void add_column(const DistantRing& ring, const ivec2& place) {
        const std::vector<DistantSpan>& column = ring.columns[DistantRing::index(place)];
        int sky = daylight_;
        for (auto span = column.begin(); span != column.end(); ++span) {
            const DistantLook& look = looks_[span->look];
            const auto add = [&](Face face, int bottom, int top) {
                const ivec2 corner = survey_.center + place * ring.width;
                const ivec3 low = ivec3(corner.x, bottom, corner.y) - mesh_.origin;
                add_face(low, low + ivec3(ring.width, top - bottom, ring.width), face, look, sky);
            };
            const bool is_covered = span != column.begin() && span[-1].bottom == span->top &&
                                    (look.is_water() || !looks_[span[-1].look].is_water());
            if (!is_covered) add(Up, span->bottom, span->top);
            if (look.is_water()) {
                sky = std::max(sky - (span->top - span->bottom), 0);
                continue;
            }
            if ((span + 1 != column.end() ? span[1].top : mesh_.origin.y) < span->bottom)
                add(Down, span->bottom, span->top);
            for (const Face face : {North, South, West, East})
                for_each_bare_part(*span, ring, place, face,
                                   [&](int bottom, int top) { add(face, bottom, top); });
        }
    }

    /// Calls `visit(bottom, top)` for the parts of a side that the next column does not hide.
    template <typename Visit>
    void for_each_bare_part(const DistantSpan& span, const DistantRing& ring, const ivec2& place,
                            Face face, Visit visit) const {
        // Where the width of the columns changes, the neighbour's height is not this ring's guess.
        const int out = DistantRing::steps_out(place);
        const int skirt = out == DistantRing::radius / 2 || out == DistantRing::radius - 1 ? 24 : 0;
        const ivec2 next = place + ivec2(face_steps[face].x, face_steps[face].z);
        int top = span.top;
        for (const DistantSpan& other : ring.columns[DistantRing::index(next)]) {
            if (looks_[other.look].is_water()) continue;
            const int bottom = std::max(other.top - skirt, span.bottom);
            if (bottom < top) visit(bottom, top);
            top = std::min(top, other.bottom - skirt);
        }
        if (span.bottom < top) visit(span.bottom, top);
    }

    void add_face(const ivec3& low, const ivec3& high, Face face, const DistantLook& look,
                  int sky) {
        for (const vec3& position : box_face(low, high, face).positions) {
            (look.is_water() ? mesh_.water : mesh_.land)
                .push_back({{position, look.emission * 16 + sky},
                            to_rgba(look.color),
                            {look.material->number, face, look.material->grey * 255, 0}});
        }
    }

    const DistantSurvey& survey_;
    std::vector<DistantLook> looks_;
    int daylight_;
    DistantMesh mesh_;
};

DistantMesh mesh_distant_save(const Scene& scene, const Assets& assets, const dvec3& camera) {
    const DistantSurvey survey = survey_save(scene, camera);
    // Looks of its own keep these blocks out of the near terrain's atlas.
    const World nowhere(scene.biome, false);
    BlockLooks blocks(scene, nowhere, assets);
    std::vector<DistantLook> looks;
    for (const auto& [state, biome] : survey.blocks) {
        const int emission = state.facts.emission;
        looks.push_back({&distant_material_of(state.type.name, emission),
                         blocks.mean_color(state, biome), emission});
        if (!looks.back().is_water()) looks.back().color.a = 1;
    }
    int floor = 0;
    for (const DistantRing& ring : survey.rings) {
        for (const auto& column : ring.columns)
            floor = column.empty() ? floor : std::min(floor, column.back().bottom);
    }
    DistantMesh mesh =
        DistantMesher(survey, std::move(looks), floor, scene.world == WorldKind::Overworld ? 15 : 0)
            .build();
    mesh.faults = survey.faults;
    return mesh;
}

}  // namespace

std::span<const DistantMaterial> distant_materials() {
    return distant_material_table;
}

DistantMesh mesh_distant_terrain(const Scene& scene, const Assets& assets, const dvec3& camera) {
    if (scene.save) return mesh_distant_save(scene, assets, camera);
    if (!has_distant_terrain(scene)) return {};
    DistantSurvey survey(scene, camera);
    survey.for_each_column([&](std::vector<DistantSpan>& column, const ivec2& middle) {
        column = builtin_column(scene.terrain, middle);
    });
    return DistantMesher(survey, builtin_looks(scene.biome), 0, 15).build();
}

}  // namespace shaderpack
