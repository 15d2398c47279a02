#pragma once

#include <map>
#include <set>
#include <vector>

#include "editors/lsp/stage_index.h"

namespace shaderpack::lsp {

/// The places that spell one name and must keep the same spelling, for the pack to mean the same
/// under any settings.
struct NameGroup {
    std::vector<Location> places;
    std::set<const GraphFile*> files;  ///< Those with a place, or with a function that has one.
    std::set<Location> functions;      ///< The first token of each function that has one.
    bool is_declared = false;
    bool is_global = false;
    bool is_member = false;
    bool is_macro = false;
    bool is_uniform = false;
    /// Some macro may join it to another word with `##`, or make it from two.
    bool is_pasted = false;
};

/// Sorts every use of a name into groups. Unlike `find_occurrences`, which asks the chosen
/// profile's stages, this reads each file once with every branch taken. Where branches disagree on
/// what a name means, it takes all that it can mean. Throws `Failure` past the limits on input.
std::vector<NameGroup> group_name(const Pack& pack, StageIndex& stages, Symbol name);

}  // namespace shaderpack::lsp
