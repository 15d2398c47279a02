#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/game/biomes.h"
#include "renderer/scene/blocks.h"
#include "renderer/scene/canvas.h"

namespace shaderpack {

inline constexpr int ticks_per_day = 24000;
/// Where Iris takes `frameTimeCounter` and `frameCounter` back to 0.
inline constexpr float clock_period = 3600;
inline constexpr int frame_counter_period = 720720;

enum class WorldKind : std::uint8_t { Overworld, Nether, End };
inline constexpr std::array<std::string_view, 3> world_names = {"overworld", "nether", "end"};
enum class TerrainKind : std::uint8_t { None, Flat, Hills, Caves, Nether, End };
enum class TreeKind : std::uint8_t { Oak, Birch, Spruce };
enum class FillShape : std::uint8_t { Box, Hollow, Ball, Cylinder };

/// Angles are in degrees, as on the game's debug screen: yaw 0 faces south (+Z) and 90 west, and
/// a positive pitch looks down.
struct CameraPose {
    dvec3 position{0.5, 65.62, 0.5};  ///< Of the eye.
    float yaw = 0;
    float pitch = 0;

    vec3 forward() const;

    bool operator==(const CameraPose&) const = default;
};

/// Ground that is levelled and kept free of trees.
struct Clearing {
    ivec3 center;
    float radius;

    bool operator==(const Clearing&) const = default;
};

struct Terrain {
    TerrainKind kind = TerrainKind::None;
    int seed = 1;
    std::optional<BlockState> block;  ///< The surface of flat terrain.
    std::vector<Clearing> clearings;

    bool operator==(const Terrain&) const = default;
};

/// Sets the cells of a shape that meet all of its conditions.
struct Fill {
    BlockState block;
    ivec3 low, high;
    FillShape shape = FillShape::Box;
    float chance = 1;
    std::string replace, on, under;  ///< Names of the blocks here, below and above, if given.

    bool operator==(const Fill&) const = default;
};

struct Tree {
    TreeKind kind;
    ivec3 root;

    bool operator==(const Tree&) const = default;
};

/// A mob, or anything else that is drawn apart from the terrain.
struct SceneEntity {
    std::string type;
    dvec3 position;
    float yaw = 0;
    std::optional<BlockState> block;  ///< What an `item`, a `falling_block` or a `machine` is.
    bool hurt = false;
    bool glint = false;
    bool charged = false;
    bool named = false;
    float dying = 0;             ///< How far it has dissolved, as the dragon does.
    std::optional<dvec3> leash;  ///< Where its lead is tied.

    bool operator==(const SceneEntity&) const = default;
};

struct Player {
    bool visible = true;  ///< Casts a shadow.
    bool shows_hand = false;
    std::optional<BlockState> holding;
    std::optional<ivec3> target;  ///< The outlined block.
    float breaking = 0;           ///< How cracked it is.
    float blindness = 0;
    float darkness = 0;
    float night_vision = 0;

    bool operator==(const Player&) const = default;
};

struct Save;

/// One dimension of a saved world. saved_scene.h puts a scene there.
struct SavedDimension {
    std::shared_ptr<const Save> save;
    std::string id;

    bool operator==(const SavedDimension& other) const;
};

/// Everything that a picture depends on apart from the pack. docs/scenes.md describes the file.
struct Scene {
    std::string name;
    std::string description;
    WorldKind world = WorldKind::Overworld;
    Biome biome = *find_biome("plains");
    std::int64_t time = 6000;  ///< Ticks since the first dawn.
    /// `sunAngle`, in place of that of the time: no whole tick has the sun exactly on the horizon.
    std::optional<float> sun_angle;
    std::optional<int> end_time;  ///< The time of day on the last frame, if time runs.
    float rain = 0;
    float thunder = 0;
    float brightness = 0.5F;
    int render_distance = 8;    ///< In chunks.
    int distant_distance = 64;  ///< Distant Horizons' render distance, in chunks.
    bool pbr = true;            ///< Whether the built-in textures have their LabPBR maps.
    float clock = 0;            ///< `frameTimeCounter` on the first frame.
    int frame_counter = 1;      ///< `frameCounter` on the first frame.
    float frame_time = 0.016F;
    float settle = 10;  ///< How long the second frame of a still shot lasts.
    std::optional<int> frames;

    float world_border = 0;  ///< Its distance from the origin; 0 for none.

    /// The pack is told positions that are this far from the scene's own.
    ivec3 origin{0};

    float fov = 70;
    float fov_effects = 1;  ///< The game's slider.
    CameraPose camera;
    std::vector<CameraPose> approach;  ///< Poses that the camera passes on its way to `camera`.
    Player player;

    Terrain terrain;
    std::optional<SavedDimension> save;  ///< In place of the terrain and the biome.
    std::vector<BlockType> block_types;
    std::map<std::string, Texel, std::less<>> flat_textures;
    std::vector<Fill> fills;
    std::vector<Tree> trees;
    std::vector<SceneEntity> entities;

    /// With its usual biome.
    void set_world(WorldKind kind);

    int day() const { return static_cast<int>(time / ticks_per_day); }
    int time_of_day() const { return static_cast<int>(time % ticks_per_day); }
    int moon_phase() const { return day() % 8; }
    /// The render distance in blocks, as in `far`.
    float view_reach() const { return static_cast<float>(render_distance * 16); }

    /// Where the camera is on a frame counted from 0. The last of `count` is at `camera`.
    CameraPose camera_at(int frame, int count) const;
    /// Time runs forwards, so an end that is not later than the start is on the next day.
    std::int64_t time_at(int frame, int count) const;
    /// Whether the camera or the sun moves over the frames.
    bool moves() const { return !approach.empty() || end_time; }
    /// The `frameTime` of a frame.
    float duration_of(int frame, int count) const;

    bool operator==(const Scene&) const = default;
};

}  // namespace shaderpack
