#pragma once

#include <cstdint>
#include <vector>

#include "compiler/syntax/declaration.h"

namespace shaderpack {

/// Fills in a declaration's index of names while the parser reads it.
class NameIndexer {
public:
    explicit NameIndexer(Declaration& declaration);

    /// Records a name, resolving a use against the open scopes. Returns its position in `names`.
    std::uint32_t add(Name::Role role, std::uint32_t token);

    /// Brings a recorded name into the innermost scope, or makes it a global.
    void declare(std::uint32_t name);
    /// Does so for the members of a block that has no instance name.
    void declare_members(std::size_t first_name);

    /// Makes a finished node the owner of its declarators, and returns it.
    std::uint32_t own(std::uint32_t node);

    void open_scope() { scope_starts_.push_back(locals_.size()); }
    void close_scope();
    bool in_function() const { return !scope_starts_.empty(); }

    /// Derives the summaries once the tree is complete.
    void finish();

private:
    struct Local {
        Symbol symbol;
        std::uint32_t shadowed;  ///< What `visible_` held before.
    };

    void index_mentions();
    void find_signature();

    Declaration& declaration_;
    SymbolMap<std::uint32_t>& visible_;  ///< One more than the position of each local in scope.
    std::vector<Local> locals_;
    std::vector<std::size_t> scope_starts_;
};

}  // namespace shaderpack
