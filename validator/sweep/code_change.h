#pragma once

#include <cstdint>
#include <vector>

#include <tsl/robin_map.h>

#include "compiler/syntax/stage_tree.h"
#include "validator/sweep/footprint.h"

namespace shaderpack {

/// A stage as a flat list of statements, for finding what a change did to it. The tree must outlive
/// it.
class Outline {
public:
    explicit Outline(const StageTree& tree);

    /// Adds the statements that differ in `after`, with the names that they declare and use.
    void add_change(const Outline& after, std::uint32_t stage, Footprint& footprint) const;

private:
    /// A global declaration, or a function's text up to and including a `;`, `{` or `}`.
    struct Unit {
        std::uint32_t item;
        TokenRange tokens;
        std::uint32_t partner;  ///< The unit with the matching brace; itself if it has none.
        bool is_dead;           ///< In a function that Iris deletes.
        Hash key;
    };
    class Comparison;

    void add_function(std::uint32_t item, bool is_dead);
    void add_unit(std::uint32_t item, TokenRange tokens, bool is_dead);
    void find_resources();

    const StageTree& tree_;
    std::vector<Unit> units_;
    tsl::robin_map<Hash, std::uint32_t> by_key_;
    /// What `main` reaches of the things that a GPU has few of; sorted.
    std::vector<Symbol> resources_;
    bool has_prototypes_ = false;
};

}  // namespace shaderpack
