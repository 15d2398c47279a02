#include "renderer/scene/figures.h"

namespace shaderpack {
namespace {

/// A second draw over the same quads, as for eyes and glints.
Batch layer_over(Batch batch, Geometry geometry, std::string texture, const vec4& tint = vec4(1)) {
    batch.geometry = geometry;
    batch.texture = std::move(texture);
    for (BatchQuad& each : batch.quads) each.colors.fill(tint);
    return batch;
}

Batch swirl_around(const Batch& body, float seconds) {
    Batch swirl = layer_over(body, Geometry::EnergySwirl, "effect/swirl", {vec3(0.5F), 1});
    for (BatchQuad& each : swirl.quads) {
        each.quad = each.quad.transformed(translation(each.quad.normal() / 8.0F))
                        .mapped(vec2(glm::fract(seconds / 5)), vec2(1));
    }
    return swirl;
}

/// Faces +Z, and is `half_width` to each side of the origin.
Quad word(float half_width) {
    const vec3 half(half_width, half_width * 5 / 16, 0);
    return box_face(-half, half, South).showing(vec2(0), {1, 5.0F / 8});
}

/// A plate and faint letters that show through walls, and then plain letters.
void add_name_tag(Batches& batches, const Moment& moment, const dvec3& position,
                  const vec2& light) {
    const mat4 placement = facing_camera(moment, position) * rotate_y(180);
    const Quad letters = word(0.3F).transformed(placement);
    const Quad plate =
        word(0.3F)
            .showing({0, 0.8F}, {1, 0.1F})
            .transformed(placement * translation({0, 0, -0.01F}) * scaling({1.15F, 1.5F, 1}));
    Batch behind{
        .geometry = Geometry::NameTagBehind, .texture = "effect/lettering", .entity = "name_tag"};
    Batch front = layer_over(behind, Geometry::NameTag, behind.texture);
    behind.add(plate, {0, 0, 0, 0.25F}, light);
    behind.add(letters, {1, 1, 1, 0.125F}, light);
    front.add(letters, vec4(1), light);
    batches.insert(batches.end(), {behind, front});
}

Batch sign_text(const Moment& moment, const Batch& sign, const SceneEntity& entity) {
    Batch batch{.geometry = Geometry::SignText, .texture = "effect/lettering", .block = sign.block};
    batch.add(word(0.4F).transformed(translation(moment.from_camera(entity.position)) *
                                     rotate_y(-entity.yaw) * translation({0, 0.81F, 0.046F})),
              {0, 0, 0, 1}, sign.quads.front().light);
    return batch;
}

/// Two crossed ribbons that sag.
Batch leash(const vec3& from, const vec3& to, const vec2& light) {
    constexpr int links = 24;
    const auto point = [&](int link) {
        const float share = static_cast<float>(link) / links;
        return glm::mix(from, to, share) - vec3(0, share * (1 - share), 0);
    };
    const float heading = std::atan2(to.x - from.x, to.z - from.z);
    Batch batch{Geometry::Leash};
    for (const vec3& across : {vec3(0, 1, 0), vec3(std::cos(heading), 0, -std::sin(heading))}) {
        const vec3 side = across * 0.0175F;
        for (int link = 0; link < links; ++link) {
            batch.add({{point(link) + side, point(link) - side, point(link + 1) - side,
                        point(link + 1) + side}},
                      {vec3(0.5F, 0.4F, 0.3F) * (link % 2 == 0 ? 0.7F : 1), 1}, light);
        }
    }
    return batch;
}

}  // namespace

vec2 light_around(const Moment& moment, const dvec3& position) {
    return light_levels(moment.world, cell_of(position + dvec3(0, 0.1, 0)));
}

mat4 facing_camera(const Moment& moment, const dvec3& position) {
    return translation(moment.from_camera(position)) * rotate_y(-moment.camera.yaw) *
           rotate_x(moment.camera.pitch);
}

Batch mob_batch(const Moment& moment, const Mob& mob, const SceneEntity& entity) {
    // A player's skin may have clear parts.
    Batch batch{
        mob.alpha < 1 || mob.name == "player" ? Geometry::EntityTranslucent : Geometry::Entity,
        "mob/" + std::string(mob.name)};
    batch.hurt = entity.hurt;
    if (mob.is_block_entity) {
        batch.geometry = Geometry::BlockEntity;
        batch.block = BlockState{{std::string(mob.name)}};
    } else {
        batch.entity = mob.name;
    }
    const mat4 placement = translation(moment.from_camera(entity.position)) * rotate_y(-entity.yaw);
    for (const Quad& quad : mob_quads(mob)) {
        batch.add(quad.transformed(placement), vec4(1), light_around(moment, entity.position));
    }
    return batch;
}

void add_figure(Batches& batches, const Moment& moment, const Mob& mob, const SceneEntity& entity) {
    Batch body = mob_batch(moment, mob, entity);
    if (entity.dying > 0) {
        batches.push_back(
            layer_over(body, Geometry::Dissolving, "effect/dissolving", {vec3(1), entity.dying}));
        body.geometry = Geometry::Decal;
    }
    add_with_glint(batches, body, entity.glint);
    if (mob.name == "oak_sign") batches.push_back(sign_text(moment, body, entity));
    if (mob.is_block_entity) return;

    const vec2 light = light_around(moment, entity.position);
    const auto raised = [&](float height) { return entity.position + dvec3(0, height, 0); };
    if (mob.eyes_glow)
        batches.push_back(layer_over(body, Geometry::EntityEyes, body.texture + "_eyes"));
    if (entity.charged) batches.push_back(swirl_around(body, moment.seconds));
    if (entity.named) add_name_tag(batches, moment, raised(mob.height() + 0.4F), light);
    if (entity.leash) {
        batches.push_back(leash(moment.from_camera(raised(mob.height() * 0.8F)),
                                moment.from_camera(*entity.leash), light));
    }
    add_blob_shadow(batches, moment, entity.position, 0.5F);
}

void add_with_glint(Batches& batches, const Batch& batch, bool glint) {
    batches.push_back(batch);
    if (!glint) return;
    batches.push_back(layer_over(batch, Geometry::Glint, "misc/enchanted_glint_entity"));
}

void add_blob_shadow(Batches& batches, const Moment& moment, const dvec3& position, float radius) {
    if (!moment.world.traits_at(cell_of(position - dvec3(0, 0.9, 0))).opaque) return;
    const vec3 middle = moment.from_camera({position.x, std::floor(position.y + 0.1), position.z});
    const float nearness = 1 - glm::dot(middle, middle) / 256;
    if (nearness <= 0) return;
    const vec3 half(radius, 0, radius);
    Batch batch{
        .geometry = Geometry::BlobShadow, .texture = "misc/shadow", .entity = "entity_shadow"};
    batch.add(Quad{box_face(middle - half, middle + half, Up).positions}, {1, 1, 1, nearness / 2});
    batches.push_back(std::move(batch));
}

}  // namespace shaderpack
