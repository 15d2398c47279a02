#pragma once

#include "compiler/pack/directives.h"
#include "compiler/pack/id_maps.h"
#include "renderer/scene/batch.h"

namespace shaderpack {

/// The pack's numbers for what is in a scene. Anything that it does not list is -1.
class PackIds {
public:
    PackIds(const Configuration& configuration, Diagnostics& diagnostics);

    int block(const BlockState& state) const;
    int item(std::string_view name) const { return items_.find(name).value_or(-1); }

    /// `entityId`, `blockEntityId` and `currentRenderedItemId` for a draw.
    ivec3 of(const Batch& batch) const;

    /// The block's own, unless a `layer.*` entry moves it.
    BlockLayer layer(const BlockState& state) const;

private:
    IdMap blocks_;
    IdMap items_;
    IdMap entities_;
    bool has_block_map_;
};

}  // namespace shaderpack
