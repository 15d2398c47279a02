#include "renderer/pipeline/scenery.h"

#include "renderer/scene/build_world.h"

namespace shaderpack {

namespace {

/// A few milliseconds' work each.
constexpr std::size_t chunks_per_step = 32;
constexpr std::size_t sections_per_step = 128;

std::unique_ptr<SaveStream> start_stream(const Scene& scene, World& world) {
    if (!scene.save) return nullptr;
    auto stream = std::make_unique<SaveStream>(scene, world);
    stream->follow(scene.camera.position);
    return stream;
}

}  // namespace

Scenery::Scenery(Scene scene, const Assets* assets)
    : scene_(std::move(scene)),
      assets_(assets),
      world_(build_world(scene_)),
      stream_(start_stream(scene_, world_)),
      images_(scene_, world_, assets),
      materials_(images_) {}

bool Scenery::suits(Scene other, const Assets* assets) const {
    // Lists what does not matter, so that a new key of a scene counts until it is named here.
    const auto passing = [](auto& scene) {
        return std::tie(scene.name, scene.description, scene.time, scene.end_time, scene.sun_angle,
                        scene.origin, scene.frame_counter, scene.rain, scene.thunder,
                        scene.brightness, scene.clock, scene.frame_time, scene.settle, scene.frames,
                        scene.fov, scene.fov_effects, scene.camera.yaw, scene.camera.pitch,
                        scene.player.blindness, scene.player.darkness, scene.player.night_vision);
    };
    passing(other) = passing(scene_);
    if (stream_) std::tie(other.camera, other.approach) = std::tie(scene_.camera, scene_.approach);
    return assets == assets_ && other == scene_;
}

void Scenery::follow(const dvec3& camera, bool in_steps) {
    awaits_chunks_ = stream_ && stream_->follow(camera, in_steps ? chunks_per_step : SIZE_MAX);
    in_steps_ = in_steps;
    if (terrain_) terrain_->allow(in_steps ? sections_per_step : SIZE_MAX);
    if (distant_.is_behind()) distant_.follow(camera, !in_steps);
    if (!awaits_chunks_ && std::exchange(counted_revision_, world_.revision()) != world_.revision())
        block_faults_ = images_.faults();
}

std::vector<std::string> Scenery::notes() const {
    std::vector<std::string> sentences = images_.notes();
    if (stream_) sentences.insert(sentences.begin(), stream_->summary());
    return sentences;
}

std::vector<std::string> Scenery::faults() const {
    std::vector<std::string> sentences = stream_ ? stream_->faults() : std::vector<std::string>();
    sentences.insert(sentences.end(), block_faults_.begin(), block_faults_.end());
    sentences.insert(sentences.end(), distant_.faults.begin(), distant_.faults.end());
    return sentences;
}

TerrainSections& Scenery::terrain(MeshOptions options) {
    if (!terrain_ || !terrain_->adopt(options))
        terrain_.emplace(scene_, world_, images_, std::move(options));
    terrain_->allow(in_steps_ ? sections_per_step : SIZE_MAX);
    return *terrain_;
}

const DistantBuffers& Scenery::distant(const dvec3& camera) {
    distant_.follow(camera, !in_steps_);
    return distant_;
}

}  // namespace shaderpack
