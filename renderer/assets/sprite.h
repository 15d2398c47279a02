#pragma once

#include <set>

#include "renderer/assets/assets.h"
#include "renderer/scene/canvas.h"

namespace shaderpack {

/// A picture that may move.
struct Flipbook {
    struct Step {
        int frame;
        int ticks;
    };
    /// What it shows at some time.
    struct Pose {
        int frame = 0;
        int next = 0;
        float blend = 0;

        bool operator==(const Pose&) const = default;
    };

    Flipbook() = default;
    explicit Flipbook(Image still)
        : frames(std::move(still)), frame_size(frames.width, frames.height) {}

    bool empty() const { return frames.pixels.empty(); }
    ivec2 corner_of(int frame) const;
    Pose pose_at(std::int64_t tick) const;
    /// Scaled to `size` without filtering.
    Image picture(const Pose& pose, const ivec2& size) const;

    Image frames;  ///< In rows.
    ivec2 frame_size{0};
    std::vector<Step> steps;  ///< Empty if it is still.
    bool interpolates = false;
    /// How a cut-out's mip levels are made. Unless by their mean, they pass the alpha test as much
    /// as it does. Leaves also darken.
    enum class Mipmaps : std::uint8_t { Cutout, DarkCutout, Mean } mipmaps = Mipmaps::Cutout;
};

/// Reads the textures of some assets with their `.mcmeta` files. A damaged picture
/// throws `Failure`.
class SpriteReader {
public:
    explicit SpriteReader(const Assets& assets);
    ~SpriteReader();

    /// By its path below `textures`, less ".png". Empty if there is none.
    Flipbook texture(std::string_view name);
    /// By its name in the block atlas, whose sources may rename, cut up or recolour textures.
    /// `map` is "", "_n" or "_s".
    Flipbook sprite(const std::string& name, std::string_view map);

    /// What is wrong with each `.mcmeta` file or list of sources that was passed over.
    const std::set<std::string>& faults() const { return faults_; }

private:
    struct Sources;
    const Assets& assets_;
    std::unique_ptr<Sources> sources_;
    std::set<std::string> faults_;
};

}  // namespace shaderpack
