#pragma once

#include <span>

#include "renderer/assets/asset_json.h"
#include "renderer/scene/block_model.h"

namespace shaderpack {

/// The quads of a model, given with its parents after it, turned as an entry of a `blockstates`
/// file says. Those that take a tint have that of grass. Throws `Failure` and JSON's errors.
std::vector<ModelQuad> model_quads(std::span<const AssetJson* const> lineage,
                                   const AssetJson& variant);

}  // namespace shaderpack
