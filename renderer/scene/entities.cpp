#include "renderer/scene/batch.h"
#include "renderer/scene/figures.h"
#include "renderer/scene/noise.h"

namespace shaderpack {
namespace {

/// A block as an item. `placement` applies to a model that is centred on the origin.
Batch item_batch(const Moment& moment, const BlockState& block, const mat4& placement,
                 const vec2& light) {
    Batch batch{Geometry::Entity, std::string(block_atlas_name)};
    batch.item = block.type.name;
    batch.block = block;
    BlockLooks& looks = moment.textures.blocks();
    for (const ModelQuad& part : looks.item_quads(block)) {
        batch.add(looks.atlas()
                      .map(part.quad, *part.sprite)
                      .transformed(placement * translation(vec3(-0.5F))),
                  vec4(looks.color_of(part.tint, moment.scene.biome), 1), light);
    }
    return batch;
}

void add_dropped_item(Batches& batches, const Moment& moment, const SceneEntity& entity,
                      const BlockState& block) {
    const mat4 placement = translation(moment.from_camera(entity.position) + vec3(0, 0.3F, 0)) *
                           rotate_y(-entity.yaw) * scaling(vec3(0.25F));
    Batch batch = item_batch(moment, block, placement, light_around(moment, entity.position));
    batch.entity = "item";
    add_with_glint(batches, batch, entity.glint);
    add_blob_shadow(batches, moment, entity.position, 0.15F);
}

/// A whole block that is no part of the terrain.
Batch loose_block(const Moment& moment, const SceneEntity& entity, const BlockState& block) {
    const mat4 placement =
        translation(moment.from_camera(entity.position) + vec3(0, 0.5F, 0)) * rotate_y(-entity.yaw);
    Batch batch{
        .texture = std::string(block_atlas_name),
        .quads = item_batch(moment, block, placement, light_around(moment, entity.position)).quads};
    const BlockLayer layer = block.type.layer;
    if (entity.type == "machine") {
        batch.geometry =
            layer == BlockLayer::Translucent ? Geometry::MachineTranslucent : Geometry::Machine;
    } else {
        batch.geometry =
            layer == BlockLayer::Solid ? Geometry::FallingBlock : Geometry::FallingCutout;
        batch.entity = entity.type;
    }
    return batch;
}

/// A beacon's beam, as Distant Horizons draws it. The order of the faces gives their normals.
Batch distant_beam(const vec3& foot) {
    Batch batch{Geometry::DistantBox};
    for (const Face face : {North, South, West, East, Down, Up})
        batch.add(box_face(foot - vec3(0.5F, 0, 0.5F), foot + vec3(0.5F, 512, 0.5F), face));
    return batch;
}

void add_column(Batch& batch, const vec3& low, const vec3& high, const vec4& color) {
    for (const Face face : {North, South, West, East}) {
        batch.add(box_face(low, high, face).showing(vec2(0), {1, high.y - low.y}), color);
    }
}

Batch beacon_beam(const vec3& foot) {
    Batch batch{.geometry = Geometry::BeaconBeam,
                .texture = "entity/beacon_beam",
                .block = BlockState{{"beacon"}}};
    add_column(batch, foot - vec3(0.15F, 0, 0.15F), foot + vec3(0.15F, 256, 0.15F), vec4(1));
    return batch;
}

Batch lightning(vec3 point) {
    Batch batch{.geometry = Geometry::Lightning, .entity = "lightning_bolt"};
    for (int step = 0; step < 16; ++step) {
        const vec3 rise(random_at(step, 0, 0, 13) * 5 - 2.5F, 8,
                        random_at(step, 1, 0, 13) * 5 - 2.5F);
        mat4 lean = translation(point);
        lean[1] = vec4(rise, 0);
        for (const float radius : {0.1F, 0.3F, 0.5F}) {
            for (const Face face : {North, South, West, East}) {
                batch.add(
                    box_face({-radius, 0, -radius}, {radius, 1, radius}, face).transformed(lean),
                    {0.45F, 0.45F, 0.5F, 0.3F});
            }
        }
        point += rise;
    }
    return batch;
}

Batch flame(const Moment& moment, const dvec3& position) {
    const mat4 placement = facing_camera(moment, position);
    Batch batch{Geometry::Particles, "particle/flame"};
    batch.add(Quad{box_face({-0.12F, -0.12F, 0}, {0.12F, 0.12F, 0}, North).positions}.transformed(
                  placement),
              vec4(1), {240, light_around(moment, position).y});
    return batch;
}

void add_entity(Batches& batches, const Moment& moment, const SceneEntity& entity) {
    if (const Mob* mob = find_mob(entity.type)) {
        add_figure(batches, moment, *mob, entity);
    } else if (entity.block && entity.type == "item") {
        add_dropped_item(batches, moment, entity, *entity.block);
    } else if (entity.block) {
        batches.push_back(loose_block(moment, entity, *entity.block));
    } else if (entity.type == "end_portal") {
        add_block_entity(batches, moment, saved_block("end_portal"),
                         {{entity.position - dvec3(0.5, 0, 0.5)}});
    } else if (entity.type == "distant_beam") {
        batches.push_back(distant_beam(moment.from_camera(entity.position)));
    } else if (entity.type == "beacon_beam") {
        batches.push_back(beacon_beam(moment.from_camera(entity.position)));
    } else if (entity.type == "lightning_bolt") {
        batches.push_back(lightning(moment.from_camera(entity.position)));
    } else {
        batches.push_back(flame(moment, entity.position));
    }
}

Batch hand(const Moment& moment) {
    const vec2 light = light_levels(moment.world, cell_of(moment.camera.position));
    if (const auto& block = moment.scene.player.holding) {
        const bool is_slim = block->type.shape == BlockShape::Torch;
        const mat4 placement = translation({0.56F, is_slim ? -0.3F : -0.52F, -0.72F}) *
                               rotate_y(45) * scaling(vec3(is_slim ? 0.68F : 0.4F));
        Batch batch = item_batch(moment, *block, placement, light);
        const bool is_translucent = block->type.layer == BlockLayer::Translucent;
        batch.geometry = is_translucent ? Geometry::HandTranslucent : Geometry::Hand;
        return batch;
    }
    Mob arm = *find_mob("player");
    arm.parts = {{{-2, -12, -2}, {4, 12, 4}}};
    const mat4 placement = translation({0.52F, -0.36F, -0.95F}) * rotate_y(18) * rotate_x(-52);
    Batch batch{Geometry::Hand, "mob/player"};
    for (const Quad& quad : mob_quads(arm)) batch.add(quad.transformed(placement), vec4(1), light);
    return batch;
}

}  // namespace

std::vector<std::string_view> entity_types() {
    std::vector<std::string_view> types = {"item",           "falling_block", "machine",
                                           "end_portal",     "beacon_beam",   "distant_beam",
                                           "lightning_bolt", "flame"};
    for (const Mob& mob : mobs()) types.push_back(mob.name);
    return types;
}

void add_entities(Batches& batches, const Moment& moment) {
    for (const SceneEntity& entity : moment.scene.entities) add_entity(batches, moment, entity);
    const Player& player = moment.scene.player;
    if (player.visible) {
        const dvec3 feet = moment.camera.position - dvec3(0, eye_height, 0);
        batches.push_back(
            mob_batch(moment, *find_mob("player"), {"player", feet, moment.camera.yaw}));
        batches.back().shadow_only = true;
    }
    if (player.shows_hand) batches.push_back(hand(moment));
}

}  // namespace shaderpack
