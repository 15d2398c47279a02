#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "validator/rules/glsl/function_notes.h"

namespace shaderpack {

/// A bit for each slot.
using SlotSet = std::bitset<128>;

/// The variables of a function that may be without a value, each with a slot: locals with no
/// initial value, `out` and `inout` parameters, and in `main` the globals that it writes. Those
/// past the last slot are not followed.
class FollowedVariables {
public:
    struct Slot {
        std::uint32_t token;
        bool is_global = false;
        std::uint32_t inout_parameter = no_index;  ///< Its position.
    };

    /// Needs `notes.written_globals`, and notes which plain parameters are read.
    FollowedVariables(const IndexedFunction& function, FunctionNotes& notes);

    /// For a Name node, or none; `no_index` if it is not followed.
    std::uint32_t slot_of(Node variable) const;

    std::vector<Slot> slots;
    SlotSet results;  ///< Those that should have a value when the function ends.

private:
    std::uint32_t add_parameter(const Name& name, std::uint32_t position);
    std::uint32_t add(Slot slot, bool is_result = false);

    const IndexedFunction& function_;
    std::vector<std::uint32_t> slot_of_name_;
};

}  // namespace shaderpack
