#pragma once

#include "renderer/scene/batch.h"
#include "renderer/scene/mobs.h"

namespace shaderpack {

/// The light of something that stands at a position.
vec2 light_around(const Moment& moment, const dvec3& position);

/// Turns +Z away from the camera, as for particles and name tags.
mat4 facing_camera(const Moment& moment, const dvec3& position);

Batch mob_batch(const Moment& moment, const Mob& mob, const SceneEntity& entity);

/// A mob or a block entity, with all that is drawn on and around it.
void add_figure(Batches& batches, const Moment& moment, const Mob& mob, const SceneEntity& entity);

void add_with_glint(Batches& batches, const Batch& batch, bool glint);

/// The game's own round shadow, if there is ground under `position`.
void add_blob_shadow(Batches& batches, const Moment& moment, const dvec3& position, float radius);

}  // namespace shaderpack
