#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// All that other code can learn about a name from its declarations so far.
struct Signature {
    Hash type = 0;   ///< What matters wherever it is used.
    Hash value = 0;  ///< Also covers a constant's value.
};

using Globals = SymbolMap<Signature>;

/// Keys of one declaration at its place in a stage. Where two keys are equal, glslang's verdict is
/// too.
struct ItemKeys {
    Hash whole;
    /// For the signature alone, with any earlier declarations that it may clash with.
    Hash signature;
    Hash environment;  ///< The stage's kind, version and extensions, and the defaults set so far.
};

/// An input, output, uniform or buffer, for matching against other stages.
struct InterfaceEntry {
    Symbol name;
    Symbol storage;
    std::uint32_t item;
    Hash key;  ///< The same for `in` as for `out`.
};

struct StageSummary {
    std::vector<InterfaceEntry> interface;  ///< Sorted by name.
    /// It does something that ties its functions together, so it cannot be checked in pieces.
    bool indivisible = false;
    Hash key = 0;  ///< For the stage as a whole.
};

/// Calls `visit` for each declaration in order. The globals include the declaration's own.
StageSummary compute_keys(
    const StageTree& tree,
    const std::function<void(std::uint32_t item, const ItemKeys&, const Globals&)>& visit);

/// Whether a declaration changes the meaning of later ones that do not name it.
bool sets_defaults(const Declaration& declaration);

/// Whether it takes a location or offset that another could have taken.
bool claims_location(const Declaration& declaration);

}  // namespace shaderpack
