#include "renderer/scene/saved_scene.h"

#include "compiler/source/failure.h"
#include "renderer/save/chunk_loader.h"
#include "renderer/scene/batch.h"

namespace shaderpack {
namespace {

/// The ID of the type of a dimension, which is its own unless a mod or a data pack made it.
std::string_view type_of(const SavedDimension& saved) {
    if (saved.id == overworld_id || saved.id == nether_id || saved.id == end_id) return saved.id;
    const auto& types = saved.save->level.dimension_types;
    const auto found = types.find(saved.id);
    return found == types.end() ? std::string_view() : found->second;
}

void sort_by_distance(std::vector<ivec2>& places, const glm::dvec2& from) {
    std::ranges::stable_sort(
        places, {}, [&](const ivec2& place) { return glm::distance(glm::dvec2(place), from); });
}

/// Finds the camera a place in one dimension, from a chunk at a time.
class Scout {
public:
    explicit Scout(const Scene& scene) : scene_(scene) {}

    CameraPose find_start() {
        const auto& [save, id] = *scene_.save;
        const auto is_here = [&id = id](const std::optional<SavedPose>& pose) {
            return pose && pose->dimension == id;
        };
        const auto& player = save->level.player;
        const auto& spawn = save->level.spawn;
        if (is_here(player) && visit(chunk_of(cell_of(player->feet)))) return eye_of(*player);
        if (is_here(spawn) && visit(chunk_of(cell_of(spawn->feet)))) {
            SavedPose pose = *spawn;
            // The game raises a player who would start inside the ground.
            const int top = world_.chunk(world_.first_chunk())->highest_level();
            while (pose.feet.y < top && room_above(cell_of(pose.feet), 2) < 2) ++pose.feet.y;
            return eye_of(pose);
        }
        visit_nearest(is_here(player) ? player->feet : is_here(spawn) ? spawn->feet : dvec3(0));
        return eye_of(best_lookout());
    }

private:
    static CameraPose eye_of(const SavedPose& pose) {
        return {pose.feet + dvec3(0, eye_height, 0), pose.yaw, pose.pitch};
    }

    bool visit(const ivec2& place) {
        world_.move_to(place, place);
        loader_.read({&place, 1},
                     [&](const ivec2&, Chunk chunk) { world_.put(place, std::move(chunk)); });
        return world_.chunk(place) != nullptr;
    }

    /// Takes the nearest region with chunks to draw, and there the middle of those.
    void visit_nearest(const dvec3& wanted) {
        const Regions& regions = regions_of(scene_);
        std::vector<ivec2> places = regions.places();
        sort_by_distance(places, glm::dvec2(wanted.x, wanted.z) / 512.0 - 0.5);
        places.resize(std::min(places.size(), most_regions));
        for (const ivec2& region : places) {
            std::vector<ivec2> whole;
            glm::dvec2 sum(0);
            loader_.read(regions.chunks_in(region), [&](const ivec2& place, const Chunk& chunk) {
                if (chunk.sections.empty()) return;
                whole.push_back(place);
                sum += place;
            });
            if (whole.empty()) continue;
            // The End's island is around the origin.
            sort_by_distance(whole, scene_.world == WorldKind::End
                                        ? glm::dvec2(2)
                                        : sum / static_cast<double>(whole.size()));
            if (visit(whole.front())) return;
        }
        give_up();
    }

    [[noreturn]] void give_up() const {
        const auto& [save, id] = *scene_.save;
        const ChunkTally& tally = loader_.tally();
        if (tally.damaged.empty() && !tally.too_old.empty())
            throw Failure("the chunks of `{}` are from before 1.18; {}", save->name,
                          advice_for_old_worlds);
        const std::vector<std::string> faults = tally.faults();
        throw Failure("found no chunk to draw in {} of `{}`: {}", id, save->name,
                      faults.empty() ? "the game has finished generating none" : faults.front());
    }

    /// How many cells of open air there are from this one up, to at most `most`.
    int room_above(ivec3 cell, int most) const {
        int room = 0;
        for (; room < most; ++room, ++cell.y) {
            const BlockTraits& traits = world_.traits_at(cell);
            if (traits.is_solid || traits.fluid != Fluid::None) break;
        }
        return room;
    }

    /// A little above the highest floor that has the most room over it; in the Nether, under the
    /// roof.
    SavedPose best_lookout() const {
        const ivec2 corner = world_.first_chunk() * 16;
        const Chunk& chunk = *world_.chunk(world_.first_chunk());
        const int top = scene_.world == WorldKind::Nether ? 120 : chunk.highest_level();
        std::pair<int, int> best(0, 0);
        SavedPose pose{.feet = {corner.x + 8.5, 64, corner.y + 8.5}, .yaw = 135, .pitch = 15};
        for_each_cell({corner.x, chunk.lowest_level() + 1, corner.y},
                      {corner.x + 15, top, corner.y + 15}, [&](const ivec3& cell) {
                          if (room_above(cell + face_steps[Down], 1) == 1) return;
                          const std::pair<int, int> merit(room_above(cell, 16), cell.y);
                          if (merit.first < 2 || merit <= best) return;
                          best = merit;
                          pose.feet = dvec3(cell) + dvec3(0.5, (merit.first - 2) / 3.0, 0.5);
                      });
        return pose;
    }

    static constexpr std::size_t most_regions = 64;

    const Scene& scene_;
    World world_{scene_.biome, false};
    ChunkLoader loader_{regions_of(scene_), shape_of(scene_), world_};
};

}  // namespace

bool SavedDimension::operator==(const SavedDimension& other) const {
    return save->path == other.save->path && id == other.id;
}

void enter_save(Scene& scene, std::shared_ptr<const Save> save, std::string_view dimension) {
    const LevelData& level = save->level;
    for (const std::string_view usual :
         {level.player ? level.player->dimension : std::string_view(),
          level.spawn ? level.spawn->dimension : std::string_view(), overworld_id,
          std::string_view(save->dimensions.begin()->first)}) {
        if (dimension.empty() && save->dimensions.contains(usual)) dimension = usual;
    }
    constexpr std::int64_t last_tick =
        std::int64_t{std::numeric_limits<int>::max()} * ticks_per_day;
    if (level.time) scene.time = (*level.time % last_tick + last_tick) % last_tick;
    scene.rain = level.raining ? 1 : 0;
    scene.thunder = level.raining && level.thundering ? 1 : 0;
    scene.terrain = {};
    scene.save = {std::move(save)};
    enter_dimension(scene, dimension);
}

void enter_dimension(Scene& scene, std::string_view dimension) {
    const std::string id = scene.save->save->dimension_id(dimension);
    if (std::exchange(scene.save->id, id) == id) return;
    const std::string_view type = type_of(*scene.save);
    scene.set_world(type == nether_id ? WorldKind::Nether
                    : type == end_id  ? WorldKind::End
                                      : WorldKind::Overworld);
    scene.camera = Scout(scene).find_start();
    scene.approach.clear();
}

const Regions& regions_of(const Scene& scene) {
    return scene.save->save->dimensions.at(scene.save->id);
}

DimensionShape shape_of(const Scene& scene) {
    using Sky = DimensionShape::Sky;
    if (scene.world != WorldKind::Overworld) return {0, 15, Sky::No};
    return {.sky = type_of(*scene.save) == overworld_id ? Sky::Yes : Sky::IfStored};
}

}  // namespace shaderpack
