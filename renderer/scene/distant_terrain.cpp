#include "renderer/scene/distant_terrain.h"

#include "renderer/scene/landscape.h"
#include "renderer/scene/noise.h"
#include "renderer/scene/quad.h"

namespace shaderpack {
namespace {

enum Material : std::uint8_t { Leaves, Stone, Snow, Sand, Water, Grass };

constexpr DistantMaterial distant_material_table[] = {
    {1, "oak_leaves", 0.5F}, {2, "stone", 0},     {8, "snow_block", 0},
    {9, "sand", 0},          {12, "water", 0.7F}, {13, "grass_block", 0.59F}};

vec3 tinted(Material material, std::uint32_t tint) {
    return hex_color(tint) * distant_material_table[material].grey;
}

/// Each ring is this many columns from its centre to its edge; the next has columns twice as wide.
constexpr int ring_columns = 96;

struct Column {
    int top;  ///< The level of its upper face.
    Material material;
    vec4 color;
};

class DistantMesher {
public:
    explicit DistantMesher(const Scene& scene) : scene_(scene) {}

    DistantMesh build() {
        const int reach = scene_.distant_distance * 16;
        mesh_.origin = ivec3(center_.x - 2 * reach - 256, 0, center_.y - 2 * reach - 256);
        for (int width = 2; (width / 2) * ring_columns < reach; width *= 2) add_ring(width, reach);
        return std::move(mesh_);
    }

private:
    Column column_at(const ivec2& corner, int width) const {
        const ivec2 middle = corner + width / 2;
        const Ground ground = ground_at(scene_.terrain, middle.x, middle.y);

        const ivec2 plot = middle >> 2;
        if (random_at(plot.x, 0, plot.y, 3) < ground.forest * 0.5F) {
            const int height = 4 + static_cast<int>(random_at(middle.x, 0, middle.y, 4) * 4);
            return {ground.level + height, Leaves, {tinted(Leaves, scene_.biome.foliage), 1}};
        }
        constexpr Material materials[] = {Grass, Sand, Stone, Stone, Snow};
        const vec3 colors[] = {tinted(Grass, scene_.biome.grass), hex_color(0xDBCEA2),
                               hex_color(0x847E7C), hex_color(0x7D7D7D), hex_color(0xF2F8FA)};
        const auto surface = static_cast<int>(ground.surface);
        return {ground.level + 1, materials[surface], {colors[surface], 1}};
    }

    void add_face(const ivec2& corner, int width, int bottom, const Column& column, Face face) {
        const ivec3 low = ivec3(corner.x, bottom, corner.y) - mesh_.origin;
        const ivec3 high = low + ivec3(width, column.top - bottom, width);
        const int sky = glm::clamp(15 + column.top - (sea_level + 1), 0, 15);
        const DistantMaterial& material = distant_material_table[column.material];
        for (const vec3& position : box_face(low, high, face).positions) {
            (column.material == Water ? mesh_.water : mesh_.land)
                .push_back({{position, sky},
                            to_rgba(column.color),
                            {material.number, face, material.grey * 255, 0}});
        }
    }

    void add_column(const ivec2& corner, int width, bool at_seam) {
        const Column column = column_at(corner, width);
        add_face(corner, width, 0, column, Up);
        for (const Face face : {North, South, West, East}) {
            const ivec2 step(face_steps[face].x, face_steps[face].z);
            // Where the column width changes the neighbour's height is not this one's guess.
            const int beside = column_at(corner + step * width, width).top - (at_seam ? 24 : 0);
            if (beside < column.top) add_face(corner, width, beside, column, face);
        }
        if (column.top <= sea_level) {
            const vec4 color(tinted(Water, scene_.biome.water), 0.706F);
            add_face(corner, width, 0, {sea_level + 1, Water, color}, Up);
        }
    }

    void add_ring(int width, int reach) {
        const float overdraw_from = scene_.view_reach() * 0.4F;
        for (int x = -ring_columns; x < ring_columns; ++x) {
            for (int z = -ring_columns; z < ring_columns; ++z) {
                const int out = std::max(std::max(x, -1 - x), std::max(z, -1 - z));
                if (width > 2 && out < ring_columns / 2) continue;
                const ivec2 corner = center_ + ivec2(x, z) * width;
                const float distance = glm::distance(vec2(corner), eye_);
                if (distance < overdraw_from || distance > static_cast<float>(reach)) continue;
                add_column(corner, width, out == ring_columns / 2 || out == ring_columns - 1);
            }
        }
    }

    const Scene& scene_;
    vec2 eye_{scene_.camera.position.x, scene_.camera.position.z};
    ivec2 center_ = ivec2(eye_) & ~15;
    DistantMesh mesh_;
};

}  // namespace

std::span<const DistantMaterial> distant_materials() {
    return distant_material_table;
}

DistantMesh mesh_distant_terrain(const Scene& scene) {
    return has_distant_terrain(scene) ? DistantMesher(scene).build() : DistantMesh();
}

}  // namespace shaderpack
