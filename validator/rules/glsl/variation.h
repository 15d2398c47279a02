#pragma once

#include <functional>
#include <map>
#include <set>

#include "validator/rules/glsl/stage_view.h"

namespace shaderpack {

/// A condition that decides whether some code of the same function runs.
struct Guard {
    Node condition;
    bool holds;                 ///< Which way it must go.
    std::uint32_t first_token;  ///< Of the branch or loop that it belongs to.
    bool ends_loop = false;     ///< It decides how often a loop around the code turns.
};

/// The branches and loops around it, then those that can jump past it. A `discard` is left out,
/// since drivers keep such a pixel running for its neighbours' sake.
std::vector<Guard> guards_of(Code code);

/// Tells which values can differ between the invocations of a stage. It follows assignments
/// backwards from what it is asked, so a stage that raises no question costs nothing.
class Variation {
public:
    /// `is_source` names the globals and built-ins that differ to begin with.
    Variation(const StageView& stage, std::function<bool(Symbol)> is_source)
        : stage_(stage), is_source_(std::move(is_source)) {}

    bool varies(Code expression);
    bool varies(Symbol global);

private:
    bool search();
    void follow(Code code);
    void follow_local(const StageView::Function& function, std::uint32_t local, std::uint32_t end);
    void follow_global(Symbol name);
    void follow_write(Code write, std::uint32_t declared);
    bool takes_effect(Code write, Node variable) const;

    const StageView& stage_;
    std::function<bool(Symbol)> is_source_;
    std::vector<Code> pending_code_;
    std::vector<Symbol> pending_globals_;
    // What a search has met. If it finds no source, they are known not to vary.
    std::set<Symbol> globals_;
    /// By item and name: the token before which its assignments are followed.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> locals_;
};

}  // namespace shaderpack
