#pragma once

#include "renderer/gl/quads.h"
#include "renderer/scene/batch.h"

namespace shaderpack {

/// The inputs that the vertices of a draw have: those of Sodium, of Distant Horizons, or as many of
/// the game's as its traits list.
VertexFormat vertex_format_of(const Draw& draw);

/// Packs a batch for a draw of the vanilla family, after moving it by `transform`. `ids` are the
/// entity's, the block entity's and the item's.
QuadBuffer upload_batch(const Batch& batch, const mat4& transform, const ivec3& ids);

}  // namespace shaderpack
