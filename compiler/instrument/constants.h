#pragma once

#include <span>
#include <vector>

#include "compiler/syntax/stage_tree.h"

/// For rewrites that put something which varies where the author had a constant.
namespace shaderpack {

/// The tokens of a stage whose values a compiler needs: those of `Declaration::constant_ranges`,
/// the initial values of uniforms, and every `const` declaration behind them. Functions that the
/// loader will delete need nothing.
class NeededConstants {
public:
    explicit NeededConstants(const StageTree& tree);

    bool has(Site site) const;

private:
    std::vector<std::vector<TokenRange>> ranges_;  ///< By item.
};

/// Takes `const` off each variable whose initial value names one of `varying`, which are global
/// variables or functions, or a variable that has lost its own `const` in this way. None of them
/// may be among the `NeededConstants`.
void drop_false_constants(StageTree& tree, std::span<const Symbol> varying, SyntaxStore& store);

}  // namespace shaderpack
