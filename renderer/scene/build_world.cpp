#include "renderer/scene/build_world.h"

#include "compiler/source/failure.h"
#include "renderer/scene/joins.h"
#include "renderer/scene/noise.h"
#include "renderer/scene/terrain.h"
#include "renderer/world/lighting.h"

namespace shaderpack {
namespace {

constexpr double max_cells = 256e6;
constexpr double max_filled_cells = 64e6;

struct Bounds {
    ivec3 low{1 << 30};
    ivec3 high{-(1 << 30)};

    void include(const ivec3& cell, const ivec3& margin) {
        low = glm::min(low, cell - margin);
        high = glm::max(high, cell + margin);
    }
};

Bounds camera_reach(const Scene& scene) {
    Bounds reach;
    const ivec3 view(scene.render_distance * 16, 1024, scene.render_distance * 16);
    reach.include(cell_of(scene.camera.position), view);
    for (const CameraPose& pose : scene.approach) reach.include(cell_of(pose.position), view);
    return reach;
}

Bounds world_bounds(const Scene& scene) {
    const Bounds reach = camera_reach(scene);

    // The margin of air lets light find its way around what is built.
    Bounds content;
    for (const Fill& fill : scene.fills) {
        for (const ivec3& corner : {fill.low, fill.high}) content.include(corner, {15, 1, 15});
    }
    for (const Tree& tree : scene.trees) content.include(tree.root, ivec3(15));
    if (scene.terrain.kind != TerrainKind::None) {
        const ivec2 levels = terrain_levels(scene.terrain.kind);
        content.include({reach.low.x, levels.x, reach.low.z}, ivec3(0));
        content.include({reach.high.x, levels.y + 1, reach.high.z}, ivec3(0));
    }
    if (content.low.x > content.high.x) content.include(cell_of(scene.camera.position), ivec3(0));
    // Whole sections of 16 blocks.
    return {glm::clamp(content.low, reach.low, reach.high) & ~15,
            glm::clamp(content.high, reach.low, reach.high) | 15};
}

bool is_inside(const Fill& fill, const ivec3& cell) {
    const vec3 radii = vec3(fill.high - fill.low + 1) / 2.0F;
    const vec3 offset = (vec3(cell - fill.low) + 0.5F - radii) / radii;
    if (fill.shape == FillShape::Ball) return glm::length(offset) <= 1;
    if (fill.shape == FillShape::Cylinder) return glm::length(vec2(offset.x, offset.z)) <= 1;
    return true;
}

void apply_fill(World& world, const Bounds& bounds, const Fill& fill, int seed) {
    const BlockId id = world.id_of(fill.block);
    const auto holds = [&](const ivec3& cell, const std::string& name) {
        return name.empty() || world.state_at(cell).type.name == name;
    };
    for_each_cell(glm::max(fill.low, bounds.low), glm::min(fill.high, bounds.high),
                  [&](const ivec3& cell) {
                      if (!is_inside(fill, cell) || !holds(cell, fill.replace) ||
                          !holds(cell + face_steps[Down], fill.on) ||
                          !holds(cell + face_steps[Up], fill.under) ||
                          random_at(cell.x, cell.y, cell.z, seed) >= fill.chance) {
                          return;
                      }
                      const bool is_interior = glm::all(glm::greaterThan(cell, fill.low)) &&
                                               glm::all(glm::lessThan(cell, fill.high));
                      world.set(cell, fill.shape == FillShape::Hollow && is_interior ? 0 : id);
                  });
}

bool overlaps(const Bounds& one, const Bounds& other) {
    return glm::all(
        glm::lessThanEqual(glm::max(one.low, other.low), glm::min(one.high, other.high)));
}

Bounds bounds_of(const Tree& tree) {
    return {tree.root - ivec3(3, 0, 3), tree.root + ivec3(3, 12, 3)};
}

void require_few_fills(const Scene& scene, const Bounds& bounds) {
    double filled = 0;
    for (const Fill& fill : scene.fills) {
        const dvec3 span =
            glm::max(glm::min(fill.high, bounds.high) - glm::max(fill.low, bounds.low) + 1, 0);
        filled += span.x * span.y * span.z;
    }
    if (filled > max_filled_cells)
        throw Failure(
            "the `blocks` of scene `{}` cover {:.0f} million cells; the limit is {} million",
            scene.name, filled / 1e6, max_filled_cells / 1e6);
}

}  // namespace

bool builds_within(const Scene& scene, const ivec3& low, const ivec3& high) {
    return std::ranges::any_of(scene.trees,
                               [&](const Tree& tree) {
                                   return overlaps(bounds_of(tree), {low, high});
                               }) ||
           std::ranges::any_of(scene.fills, [&](const Fill& fill) {
               return overlaps({fill.low, fill.high}, {low, high});
           });
}

void build_on(World& world, const Scene& scene, const ivec3& low, const ivec3& high) {
    for (const Tree& tree : scene.trees) {
        if (overlaps(bounds_of(tree), {low, high})) plant_tree(world, tree, low, high);
    }
    int seed = scene.terrain.seed;
    for (const Fill& fill : scene.fills) {
        ++seed;
        if (overlaps({fill.low, fill.high}, {low, high}))
            apply_fill(world, {low, high}, fill, seed);
    }
    for (const Fill& fill : scene.fills) {
        if (overlaps({fill.low, fill.high}, {low, high}))
            join_to_neighbours(world, world.id_of(fill.block), glm::max(fill.low, low),
                               glm::min(fill.high, high));
    }
}

World build_world(const Scene& scene) {
    World world(scene.biome, scene.world == WorldKind::Overworld);
    if (scene.save) {
        require_few_fills(scene, camera_reach(scene));
        return world;
    }
    const Bounds bounds = world_bounds(scene);
    const auto [low, high] = bounds;
    const ivec3 size = high - low + 1;
    if (static_cast<double>(size.x) * size.y * size.z > max_cells) {
        throw Failure(
            "scene `{}` spans {}x{}x{} blocks; the limit is {} million. Shorten the camera's path "
            "or the render distance",
            scene.name, size.x, size.y, size.z, max_cells / 1e6);
    }
    require_few_fills(scene, bounds);
    world.move_to(chunk_of(low), chunk_of(high));
    for_each_place(chunk_of(low), chunk_of(high), [&](const ivec2& place) {
        world.put(place, {bounds.low.y >> 4, std::vector<Section>(size.y / 16)});
    });
    generate_terrain(world, scene.terrain);
    build_on(world, scene, low, high);
    light_world(world);
    return world;
}

}  // namespace shaderpack
