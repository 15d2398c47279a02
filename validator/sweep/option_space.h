#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "compiler/pack/pack.h"
#include "validator/sweep/player_choices.h"
#include "validator/sweep/value_set.h"

namespace shaderpack {

/// One value of one option, by their positions in an `OptionSpace`.
struct Change {
    std::uint32_t option;
    std::uint32_t value;

    auto operator<=>(const Change&) const = default;
};

/// A pack's options and their distinct values, numbered.
class OptionSpace {
public:
    struct Axis {
        Symbol name;
        std::vector<Setting> values;  ///< The default is first.
        bool is_fixed = true;         ///< No player can change it.
        /// For each value, its position in `kinds`.
        std::vector<std::uint32_t> kind_of;
        /// Numbers of one type and sign make one kind. Any other value is a kind of its own.
        std::vector<ValueSet> kinds;
        ValueSet all;
        /// Its number among those that have a choice of values, by which shards share them out.
        std::uint32_t turn = 0;
    };

    /// Values in `extra` that the lists lack, as a player's file can hold, are added.
    OptionSpace(const Pack& pack, const PlayerChoices& choices, const Settings& extra);

    std::span<const Axis> axes() const { return axes_; }
    std::optional<std::uint32_t> find(Symbol name) const;

    std::uint32_t value_in(const Settings& settings, std::uint32_t option) const;
    /// What makes these settings from the defaults.
    std::vector<Change> changes_in(const Settings& settings) const;
    Settings with(Settings settings, std::span<const Change> changes) const;

private:
    std::vector<Axis> axes_;
    SymbolMap<std::uint32_t> positions_;  ///< Plus one.
};

}  // namespace shaderpack
