#pragma once

#include <memory>

#include "renderer/assets/assets.h"
#include "renderer/scene/block_model.h"

namespace shaderpack {

/// The sprite of a face whose texture variable leads nowhere.
inline constexpr std::string_view missing_sprite = "missingno";

/// Turns the game's `blockstates` and `models` files into quads. It reads each file once, when a
/// state first needs it.
class ModelReader {
public:
    explicit ModelReader(const Assets& assets);
    ~ModelReader();

    /// Empty if the assets have no file for the block. A face that takes a tint has that of grass.
    /// Throws `Failure` if one that it needs is missing, damaged or past a limit.
    std::optional<BlockModel> read(const BlockState& state);

private:
    class Files;
    const Assets& assets_;
    std::unique_ptr<Files> files_;
};

}  // namespace shaderpack
