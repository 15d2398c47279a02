#pragma once

#include <map>
#include <set>

#include "editors/lsp/analysis.h"

namespace shaderpack::lsp {

/// What a name means at one place, over all the stages that hold that place.
struct Meaning {
    /// Every overload and prototype, since telling them apart takes types.
    std::set<Location> definitions;
    bool is_local = false;  ///< A local, a parameter or a member.
    bool is_uniform = false;
    std::set<const Program*> varying_of;

    /// Uniforms are one thing in the whole pack, and varyings in one program, wherever declared.
    bool overlaps(const Meaning& other) const;
};

/// Every place where the pack's GLSL spells a name, in directives and inactive branches too.
std::map<Location, Meaning> find_occurrences(Analysis& analysis, Symbol name);

}  // namespace shaderpack::lsp
