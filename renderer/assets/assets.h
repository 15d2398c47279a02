#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/source/zip_reader.h"

namespace shaderpack {

/// The game's jar, with mods and resource packs over it. A later one wins, file by file. Nothing is
/// unpacked until it is asked for.
class Assets {
public:
    /// None, so that everything drawn is ours.
    Assets() = default;
    /// Each path is a jar, a zip, a folder laid out like one, or a folder of them. In `game`,
    /// "auto" is the installed game, and "none" is nothing. Throws `Failure`.
    Assets(const std::vector<std::string>& game, const std::vector<std::string>& packs);

    /// Files in memory, as the game.
    explicit Assets(ZipFiles game);

    /// With the installed game beneath the packs, if there is one and `game` was empty.
    const Assets& over_installed_game() const;

    bool empty() const { return layers_.empty(); }
    /// Only then are models read, since a pack's own depend on the game's.
    bool has_game() const { return !game_.empty(); }
    const std::filesystem::path& game() const { return game_; }
    /// The game's DataVersion; 0 if it does not say.
    int data_version() const { return data_version_; }

    bool has(std::string_view path) const;
    /// Throws `Failure` for a file that is damaged or over the limit.
    std::optional<std::string> read(std::string_view path) const;
    /// A file such as an `.mcmeta`, unless it is in a lower layer than the one that it describes.
    std::optional<std::string> read_beside(std::string_view described, std::string_view path) const;
    /// From every layer that has it, lowest first, for the files that the game merges.
    std::vector<std::string> read_all(std::string_view path) const;

private:
    struct Layer {
        std::filesystem::path origin;
        std::shared_ptr<const ZipFiles> zip;  ///< Null for a folder.
        std::string root;                     ///< Of an overlay, with its slash.

        std::optional<std::uint64_t> size_of(std::string_view path) const;
        std::optional<std::string> read(std::string_view path) const;
    };

    void add_game(const std::filesystem::path& path);
    void add(const std::filesystem::path& path);
    void add_layer(const Layer& layer);

    std::vector<Layer> packs_;
    std::vector<Layer> layers_;  ///< The game's and then the packs', each with its overlays.
    std::filesystem::path game_;
    int data_version_ = 0;
    int pack_format_ = 0;
    bool may_look_for_game_ = false;
    mutable std::shared_ptr<Assets> over_installed_;
};

bool is_resource_name(std::string_view name);

/// Where a name such as "block/stone" or "mod:block/cog" leads: `assets/NAMESPACE/FOLDER/NAME` and
/// the ending. Throws `Failure` for a name that the game would refuse.
std::string resource_path(std::string_view name, std::string_view folder, std::string_view ending,
                          std::string_view top = "assets");

/// Without "minecraft:".
std::string short_name(std::string_view name);

}  // namespace shaderpack
