#pragma once

#include "compiler/pack/directives.h"
#include "compiler/pack/id_maps.h"
#include "renderer/scene/batch.h"

namespace shaderpack {

/// The pack's numbers for what is in a scene. Anything that it does not list is -1.
class PackIds {
public:
    /// The assets say what is in each tag that the pack names.
    PackIds(const Configuration& configuration, const Assets& assets, Diagnostics& diagnostics);

    int block(const BlockState& state) const;
    /// As the pack's version of the game has it, which would have renamed an old save's blocks.
    std::string_view name_in_game(const BlockState& state) const;
    int item(std::string_view name) const { return items_.find(name).value_or(-1); }

    /// `entityId`, `blockEntityId` and `currentRenderedItemId` for a draw.
    ivec3 of(const Batch& batch) const;

    /// If a `layer.*` entry moves the block.
    std::optional<BlockLayer> layer(const BlockState& state) const;

private:
    IdMap blocks_;
    IdMap items_;
    IdMap entities_;
    bool has_block_map_;
    Version minecraft_;
    std::map<std::string, std::set<std::string>, std::less<>> tags_;  ///< The blocks of each.
};

}  // namespace shaderpack
