#include "renderer/scene/scene_reader.h"

#include "compiler/source/text.h"
#include "renderer/scene/batch.h"
#include "renderer/scene/mobs.h"
#include "renderer/scene/saved_scene.h"
#include "renderer/scene/toml_fields.h"

namespace shaderpack {
namespace {

/// The edge of the game's world.
constexpr int max_coordinate = 30'000'000;
constexpr int max_height = 2032;  ///< For a dimension that a data pack makes.
constexpr std::size_t max_entities = 2000;

template <typename Enum>
void read_enum(Enum& field, const toml::table& table, std::string_view key,
               const std::vector<std::string_view>& names) {
    if (const auto index = read_choice(table, key, names)) field = static_cast<Enum>(*index);
}

std::optional<dvec3> read_point(const toml::table& table, std::string_view key) {
    const std::vector<double> numbers = read_numbers(table, key, 3, 3);
    if (numbers.empty()) return std::nullopt;
    const dvec3 point(numbers[0], numbers[1], numbers[2]);
    if (glm::clamp(point, dvec3(-max_coordinate, -max_height, -max_coordinate),
                   dvec3(max_coordinate, max_height, max_coordinate)) != point) {
        throw Failure(
            "{0}: `{1}` must be within {2} blocks of the origin, at a height from -{3} to {3}",
            position_of(*table.get(key)), key, max_coordinate, max_height);
    }
    return point;
}

ivec3 read_cell(const toml::table& table, std::string_view key) {
    require_keys(table, {key});
    return cell_of(read_point(table, key).value_or(dvec3(0)));
}

std::optional<BlockState> read_block(const Scene& scene, const toml::table& table,
                                     std::string_view key) {
    const auto text = read_value<std::string>(table, key);
    if (!text) return std::nullopt;
    try {
        return parse_block_state(*text, scene.block_types);
    } catch (const Failure& failure) {
        throw Failure("{}: {}", position_of(*table.get(key)), failure.what());
    }
}

void read_pose(CameraPose& pose, const toml::table& table) {
    pose.position = read_point(table, "position").value_or(pose.position);
    read_into(pose.yaw, table, "yaw", -3600, 3600);
    read_into(pose.pitch, table, "pitch", -90, 90);
    if (const auto target = read_point(table, "look_at")) {
        refuse_keys(table, {"yaw", "pitch"}, "cannot go with `look_at`");
        const vec3 towards = *target - pose.position;
        pose.yaw = glm::degrees(std::atan2(-towards.x, towards.z));
        pose.pitch = glm::degrees(std::atan2(-towards.y, std::hypot(towards.x, towards.z)));
    }
}

void read_camera(Scene& scene, const toml::table& table) {
    allow_keys(table, {"position", "yaw", "pitch", "look_at", "fov", "fov_effects", "path"});
    read_pose(scene.camera, table);
    read_into(scene.fov, table, "fov", 1, 170);
    read_into(scene.fov_effects, table, "fov_effects", 0, 1);
    if (table.contains("path")) scene.approach.clear();
    for (const toml::table* step : read_tables(table, "path")) {
        allow_keys(*step, {"position", "yaw", "pitch", "look_at"});
        read_pose(scene.approach.emplace_back(scene.camera), *step);
    }
}

void read_player(Scene& scene, const toml::table& table) {
    allow_keys(table,
               {"visible", "hand", "target", "breaking", "blindness", "darkness", "night_vision"});
    Player& player = scene.player;
    read_into(player.visible, table, "visible");
    if (const auto hand = read_value<std::string>(table, "hand")) {
        player.shows_hand = *hand != "hidden";
        const bool holds_block = player.shows_hand && *hand != "empty";
        player.holding = holds_block ? read_block(scene, table, "hand") : std::nullopt;
    }
    if (table.contains("target")) player.target = read_cell(table, "target");
    read_into(player.breaking, table, "breaking", 0, 1);
    read_into(player.blindness, table, "blindness", 0, 1);
    read_into(player.darkness, table, "darkness", 0, 1);
    read_into(player.night_vision, table, "night_vision", 0, 1);
}

void read_terrain(Scene& scene, const toml::table& table) {
    allow_keys(table, {"kind", "seed", "block", "clearings"});
    Terrain& terrain = scene.terrain;
    read_enum(terrain.kind, table, "kind", {"none", "flat", "hills", "caves", "nether", "end"});
    read_into(terrain.seed, table, "seed", 0, 1'000'000);
    if (table.contains("block")) terrain.block = read_block(scene, table, "block");
    for (const toml::table* clearing : read_tables(table, "clearings")) {
        allow_keys(*clearing, {"at", "radius"});
        terrain.clearings.push_back({read_cell(*clearing, "at"),
                                     read_between(*clearing, "radius", 1.0F, 1000.0F).value_or(8)});
    }
}

Texel read_flat_texture(const toml::table& table) {
    Texel texel;
    const std::vector<double> color = read_numbers(table, "color", 3, 4);
    if (std::ranges::any_of(color, [](double part) { return part < 0 || part > 1; }))
        throw Failure("{}: each part of `color` must be from 0 to 1",
                      position_of(*table.get("color")));
    if (!color.empty()) texel.color = vec3(color[0], color[1], color[2]);
    if (color.size() == 4) texel.alpha = static_cast<float>(color[3]);
    const std::vector<double> normal = read_numbers(table, "normal", 2, 2);
    if (std::ranges::any_of(normal, [](double part) { return !(std::abs(part) <= 1); }))
        throw Failure("{}: each part of `normal` must be from -1 to 1",
                      position_of(*table.get("normal")));
    if (!normal.empty()) texel.tilt = vec2(normal[0], normal[1]);
    read_into(texel.smoothness, table, "smoothness", 0, 1);
    read_into(texel.f0, table, "f0", 0, 255);
    read_into(texel.emission, table, "emission", 0, 1);
    if (const auto porosity = read_between(table, "porosity", 0.0F, 1.0F)) {
        refuse_keys(table, {"subsurface"},
                    "cannot go with `porosity`, as LabPBR keeps both in one channel");
        texel.softness = static_cast<int>(*porosity * 64);
    }
    if (const auto subsurface = read_between(table, "subsurface", 0.0F, 1.0F)) {
        texel.softness = 65 + static_cast<int>(*subsurface * 190);
    }
    return texel;
}

void read_material(Scene& scene, const std::string& name, const toml::table& table) {
    allow_keys(table, {"like", "texture", "light", "tags", "color", "smoothness", "f0", "porosity",
                       "subsurface", "emission", "normal"});
    BlockType type = read_block(scene, table, "like").value_or(BlockState()).type;
    if (type.like.empty()) type.like = type.name.empty() ? "stone" : type.name;
    type.name = name;
    type.tags = join(read_strings(table, "tags"), " ");
    read_into(type.emission, table, "light", 0, 15);
    const auto texture = read_value<std::string>(table, "texture");
    const bool is_flat = !texture && (table.contains("color") || type.side.empty());
    if (texture || is_flat) {
        type.side = type.top = type.bottom = texture.value_or(name);
        type.overlay.clear();
    }
    if (is_flat) {
        scene.flat_textures[name] = read_flat_texture(table);
    } else {
        refuse_keys(table,
                    {"color", "smoothness", "f0", "porosity", "subsurface", "emission", "normal"},
                    "has no effect on a textured material; give a `color` and no `texture`");
    }
    scene.block_types.insert(scene.block_types.begin(), std::move(type));
}

Fill read_fill(const Scene& scene, const toml::table& table) {
    allow_keys(table, {"block", "at", "to", "shape", "chance", "replace", "on", "under"});
    require_keys(table, {"block"});
    const auto name_of = [&](std::string_view key) {
        return read_block(scene, table, key).value_or(BlockState()).type.name;
    };
    const ivec3 one = read_cell(table, "at");
    const ivec3 other = table.contains("to") ? read_cell(table, "to") : one;
    Fill fill{.block = read_block(scene, table, "block").value_or(BlockState()),
              .low = glm::min(one, other),
              .high = glm::max(one, other),
              .replace = name_of("replace"),
              .on = name_of("on"),
              .under = name_of("under")};
    read_enum(fill.shape, table, "shape", {"box", "hollow", "ball", "cylinder"});
    read_into(fill.chance, table, "chance", 0, 1);
    return fill;
}

Tree read_tree(const toml::table& table) {
    allow_keys(table, {"kind", "at"});
    Tree tree{TreeKind::Oak, read_cell(table, "at")};
    read_enum(tree.kind, table, "kind", {"oak", "birch", "spruce"});
    return tree;
}

SceneEntity read_entity(const Scene& scene, const toml::table& table) {
    allow_keys(table, {"type", "at", "yaw", "block", "hurt", "glint", "charged", "named", "dying",
                       "leash"});
    require_keys(table, {"type", "at"});
    const auto types = entity_types();
    SceneEntity entity{std::string(types[read_choice(table, "type", types).value_or(0)]),
                       read_point(table, "at").value_or(dvec3(0))};
    if (entity.type == "item" || entity.type == "falling_block" || entity.type == "machine") {
        require_keys(table, {"block"});
        entity.block = read_block(scene, table, "block");
    } else {
        refuse_keys(table, {"block"}, "is only for an `item`, a `falling_block` or a `machine`");
    }
    read_into(entity.yaw, table, "yaw", -3600, 3600);
    read_into(entity.hurt, table, "hurt");
    read_into(entity.glint, table, "glint");
    if (const Mob* mob = find_mob(entity.type); mob == nullptr || mob->is_block_entity)
        refuse_keys(table, {"charged", "named", "dying", "leash"}, "is only for a mob");
    read_into(entity.charged, table, "charged");
    read_into(entity.named, table, "named");
    read_into(entity.dying, table, "dying", 0, 1);
    entity.leash = read_point(table, "leash");
    return entity;
}

std::optional<int> read_tick(const toml::table& table, std::string_view key) {
    if (!table[key].is_string()) return read_between(table, key, 0, ticks_per_day - 1);
    constexpr int ticks[] = {23600, 1500, 4000, 6000, 9000, 12450, 13200, 18000, 21700};
    return ticks[read_choice(table, key,
                             {"sunrise", "morning", "day", "noon", "afternoon", "sunset", "dusk",
                              "midnight", "night"})
                     .value_or(0)];
}

void read_time(Scene& scene, const toml::table& table) {
    int day = scene.day();
    const int tick = read_tick(table, "time").value_or(scene.time_of_day());
    if (table.contains("end_time")) {
        refuse_keys(table, {"sun_angle"}, "cannot go with `end_time`");
        scene.end_time = read_tick(table, "end_time");
    }
    read_into(day, table, "day", 0, std::numeric_limits<int>::max());
    scene.time = std::int64_t{day} * ticks_per_day + tick;
    if (table.contains("time") || table.contains("end_time") || table.contains("sun_angle"))
        scene.sun_angle = read_between(table, "sun_angle", 0.0F, 1.0F);
}

void read_world(Scene& scene, const toml::table& table, const SceneFolders& folders) {
    const auto name =
        folders.starts_in_save() ? std::nullopt : read_value<std::string>(table, "world");
    if (!name && !scene.save) {
        if (const auto world =
                read_choice(table, "dimension", {world_names.begin(), world_names.end()}))
            scene.set_world(static_cast<WorldKind>(*world));
        return;
    }
    if (!folders.starts_in_save())
        refuse_keys(table, {"terrain", "biome"}, "cannot go with a `world`, which has its own");
    const auto dimension = read_value<std::string>(table, "dimension");
    try {
        if (name) enter_save(scene, open_save(*name, folders.current), dimension.value_or(""));
        if (dimension) enter_dimension(scene, *dimension);
    } catch (const Failure& failure) {
        throw Failure("{}: {}", position_of(*table.get(name ? "world" : "dimension")),
                      failure.what());
    }
}

void read_climate(Scene& scene, const toml::table& table) {
    std::vector<std::string_view> names;
    for (const Biome& biome : biomes()) names.push_back(biome.name);

    if (const auto biome = read_choice(table, "biome", names)) scene.biome = biomes()[*biome];
    if (const auto weather = read_choice(table, "weather", {"clear", "rain", "thunder"})) {
        scene.rain = *weather >= 1 ? 1 : 0;
        scene.thunder = *weather == 2 ? 1 : 0;
    }
    read_into(scene.rain, table, "rain", 0, 1);
}

}  // namespace

void apply_scene_table(Scene& scene, const toml::table& table, const SceneFolders& folders) {
    allow_keys(table, {"extends",
                       "description",
                       "dimension",
                       "biome",
                       "time",
                       "end_time",
                       "day",
                       "sun_angle",
                       "origin",
                       "weather",
                       "rain",
                       "brightness",
                       "render_distance",
                       "distant_distance",
                       "world_border",
                       "pbr",
                       "clock",
                       "frame_counter",
                       "frame_time",
                       "settle",
                       "frames",
                       "camera",
                       "player",
                       "terrain",
                       "materials",
                       "blocks",
                       "trees",
                       "entities",
                       "world"});
    read_into(scene.description, table, "description");
    read_world(scene, table, folders);
    read_climate(scene, table);
    read_time(scene, table);
    read_into(scene.brightness, table, "brightness", 0, 1);
    read_into(scene.render_distance, table, "render_distance", 2, 32);
    read_into(scene.distant_distance, table, "distant_distance", 16, 512);
    read_into(scene.world_border, table, "world_border", 0, max_coordinate);
    if (const auto origin = read_point(table, "origin")) scene.origin = cell_of(*origin);
    read_into(scene.pbr, table, "pbr");
    read_into(scene.clock, table, "clock", 0, clock_period);
    read_into(scene.frame_counter, table, "frame_counter", 0, frame_counter_period - 1);
    read_into(scene.frame_time, table, "frame_time", 0.001F, 60);
    read_into(scene.settle, table, "settle", 0, 60);
    if (table.contains("frames")) scene.frames = read_between(table, "frames", 1, 10000);

    const toml::table& materials = read_table(table, "materials");
    for (const auto& entry : materials) {
        const std::string name(entry.first.str());
        read_material(scene, name, read_table(materials, name));
    }
    read_camera(scene, read_table(table, "camera"));
    read_player(scene, read_table(table, "player"));
    if (!scene.save) read_terrain(scene, read_table(table, "terrain"));
    for (const auto* fill : read_tables(table, "blocks"))
        scene.fills.push_back(read_fill(scene, *fill));
    for (const auto* tree : read_tables(table, "trees")) scene.trees.push_back(read_tree(*tree));
    for (const auto* entity : read_tables(table, "entities")) {
        if (scene.entities.size() == max_entities)
            throw Failure("{}: a scene can have {} entities", position_of(*entity), max_entities);
        scene.entities.push_back(read_entity(scene, *entity));
    }
}

}  // namespace shaderpack
