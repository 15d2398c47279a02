#include "renderer/save/level_data.h"

#include <list>

#include "compiler/source/failure.h"
#include "renderer/save/nbt.h"
#include "renderer/save/unpacker.h"

namespace shaderpack {
namespace {

/// Nothing unless it is within the game's world.
std::optional<SavedPose> make_pose(const Nbt& dimension, const std::vector<double>& feet,
                                   const std::vector<double>& yaw,
                                   const std::vector<double>& pitch) {
    if (feet.size() != 3 ||
        !(std::abs(feet[0]) < 3e7 && std::abs(feet[1]) < 2048 && std::abs(feet[2]) < 3e7))
        return std::nullopt;
    SavedPose pose{std::string(dimension.text().empty() ? overworld_id : dimension.text()),
                   {feet[0], feet[1], feet[2]}};
    if (!yaw.empty() && std::isfinite(yaw.front()))
        pose.yaw = static_cast<float>(std::remainder(yaw.front(), 360));
    if (!pitch.empty() && std::abs(pitch.back()) <= 90)
        pose.pitch = static_cast<float>(pitch.back());
    return pose;
}

std::optional<SavedPose> read_saved_player(const Nbt& player) {
    const std::vector<double> rotation = player["Rotation"].numbers();
    return make_pose(player["Dimension"], player["Pos"].numbers(), rotation, rotation);
}

std::optional<SavedPose> read_spawn(const Nbt& data) {
    const Nbt spawn = data["spawn"];
    std::vector<double> cell = spawn["pos"].numbers();
    for (const Nbt& part : data.fields("SpawnX", "SpawnY", "SpawnZ")) {
        if (const auto number = part.integer(); number && !spawn)
            cell.push_back(static_cast<double>(*number));
    }
    auto pose =
        make_pose(spawn["dimension"], cell, (spawn ? spawn["yaw"] : data["SpawnAngle"]).numbers(),
                  spawn["pitch"].numbers());
    if (pose) pose->feet += dvec3(0.5, 0, 0.5);
    return pose;
}

/// As in the name of a player's file.
std::string uuid_text(std::string_view bytes) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size() && at < 16; ++at) {
        const bool starts_group = at == 4 || at == 6 || at == 8 || at == 10;
        text +=
            fmt::format("{}{:02x}", starts_group ? "-" : "", static_cast<std::uint8_t>(bytes[at]));
    }
    return text;
}

class LevelReader {
public:
    LevelReader(const SaveFiles& files, const std::string& root) : files_(files), root_(root) {}

    LevelData read() {
        Nbt data = open("level.dat")["Data"];
        if (!data) data = open("level.dat_old")["Data"];
        level_.data_version = data["DataVersion"].integer();
        // There was no `DataVersion` before 1.9.
        if (!level_.data_version && data["RandomSeed"]) level_.data_version = 0;
        level_.version_name = data["Version"]["Name"].text().substr(0, 64);
        level_.player = read_saved_player(data["Player"] ? data["Player"] : open_player(data));
        level_.spawn = read_spawn(data);

        const Nbt clock = open_data("world_clocks.dat")[overworld_id]["total_ticks"];
        level_.time = (clock ? clock : data["DayTime"]).integer();
        const Nbt weather = open_data("weather.dat");
        level_.raining = (weather ? weather : data)["raining"].integer() == 1;
        level_.thundering = (weather ? weather : data)["thundering"].integer() == 1;

        const Nbt generation = open_data("world_gen_settings.dat");
        (generation ? generation : data["WorldGenSettings"])["dimensions"].for_each_field(
            [&](std::string_view id, const Nbt& dimension) {
                const Nbt type = dimension["type"];
                level_.dimension_types.emplace(id,
                                               (type["effects"] ? type["effects"] : type).text());
            });
        return std::move(level_);
    }

private:
    Nbt open(const std::string& path) {
        try {
            std::optional<SaveFile> file = files_.open(root_ + path);
            if (!file) return {};
            const std::string packed = file->read_all();
            const auto compression =
                packed.starts_with('\x1F') ? Compression::Gzip : Compression::None;
            return Nbt::parse(opened_.emplace_back(unpacker_.unpack(compression, packed)));
        } catch (const Failure& failure) {
            level_.faults.push_back(
                fmt::format("{} is left out, because {}", path, failure.what()));
            return {};
        }
    }

    /// Paper keeps some of these under each dimension.
    Nbt open_data(const std::string& name) {
        const Nbt data = open("data/minecraft/" + name)["data"];
        return data ? data : open("dimensions/minecraft/overworld/data/minecraft/" + name)["data"];
    }

    Nbt open_player(const Nbt& data) {
        const std::string owner = uuid_text(data["singleplayer_uuid"].array(Nbt::Type::Ints));
        for (const std::string folder : {"players/data/", "playerdata/"}) {
            std::vector<std::string> names = files_.list(root_ + folder);
            std::erase_if(names,
                          [&](const std::string& name) { return !name.ends_with(owner + ".dat"); });
            if (names.size() == 1) return open(folder + names.front());
        }
        return {};
    }

    const SaveFiles& files_;
    const std::string& root_;
    Unpacker unpacker_;
    std::list<std::string> opened_;
    LevelData level_;
};

}  // namespace

LevelData read_level_data(const SaveFiles& files, const std::string& root) {
    return LevelReader(files, root).read();
}

}  // namespace shaderpack
