#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/game/registries.h"
#include "compiler/pack/pack.h"

namespace shaderpack {

/// One word of an ID map: `[%][namespace:]name[:property=value]...`. The views point into the map.
struct IdEntry {
    int id = 0;
    bool is_tag = false;
    bool has_bad_filter = false;  ///< Iris drops a filter that is not `property=value`.
    std::string_view space = "minecraft";
    std::string_view name;
    BlockStates states;  ///< A value may list several, with commas.

    std::string_view word;
    std::size_t property = 0;  ///< In `IdMap::properties`.
};

/// block.properties, item.properties or entity.properties under one set of settings.
class IdMap {
public:
    using Kind = Registry;

    /// Empty if the pack has no such file.
    IdMap(Kind map_kind, const Pack& pack, const Settings& settings, Diagnostics& diagnostics);
    IdMap(const IdMap&) = delete;
    IdMap(IdMap&&) = default;

    /// The ID of a block, item or entity. `tags` are those that the block is in. Only a mod's names
    /// have a namespace.
    std::optional<int> find(std::string_view name, const BlockStates& states = {},
                            std::span<const std::string_view> tags = {}) const;

    /// "block", "item" or "entity".
    std::string_view prefix() const;

    Location location_of(const IdEntry& entry) const;
    /// The place of a view into an entry's word.
    Place place_of(const IdEntry& entry, std::string_view part, const SourceMap& sources) const;

    Kind kind;
    const LexedFile* file;  ///< Null if the pack has none.
    Properties properties;  ///< Also holds the `layer.*` entries.
    std::vector<IdEntry> entries;
    Preprocessed preprocessed;  ///< Less its tokens.
};

}  // namespace shaderpack
