#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/pack/properties.h"
#include "compiler/source/pack_files.h"

namespace shaderpack {

struct Dimension {
    /// "overworld", "nether" or "end"; the ID of another; or "other" for all that the pack does not
    /// name.
    std::string name;
    /// Under `shaders/`; empty for `shaders/` itself. A dimension takes all its programs from one
    /// folder.
    std::string folder;

    bool operator==(const Dimension&) const = default;
};

struct DimensionMap {
    /// The game's three, and one for each further folder that the pack maps an ID to.
    std::vector<Dimension> dimensions;
    /// The other IDs that the pack names. Each shares a folder with one of the above.
    std::vector<Dimension> aliases;
    /// Set if the dimensions that only mods add get programs that none of the above do.
    std::optional<Dimension> other;
    /// Every folder whose program files Iris reads, in use or not.
    std::vector<std::string> folders;
    std::string fallback_folder;

    /// By name or by ID. An ID that the pack does not name gets the fallback folder, as in the
    /// game. Throws `Failure` for a word that is neither.
    Dimension find(std::string_view name) const;
};

/// `properties` is dimension.properties after preprocessing; it may be empty.
DimensionMap map_dimensions(const Properties& properties, const PackFiles& files);

/// "shaders/world0/" or "shaders/".
std::string folder_prefix(std::string_view folder);

/// The paths of the files directly in a dimension's folder that Iris takes for programs.
std::vector<std::string> program_files(const PackFiles& files, std::string_view folder,
                                       bool with_colorwheel = false);

}  // namespace shaderpack
