#pragma once

#include <cstdint>
#include <set>

#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// After an error glslang carries on with made-up types and declarations. This tells the errors
/// that follow only from those, within one stage.
class Echoes {
public:
    explicit Echoes(const StageTree& tree) : tree_(tree) {}

    /// Takes the stage's errors in order. Returns whether this one has nothing true to add.
    bool add(const Diagnostic& diagnostic, Site site);

private:
    bool is_echo(const Diagnostic& diagnostic, Site site, TokenRange statement) const;
    void spoil(const Diagnostic& diagnostic, Site site, TokenRange statement);

    const StageTree& tree_;
    std::set<Site> failed_statements_;
    std::set<Symbol> spoilt_names_;
    std::set<Symbol> undeclared_names_;
    std::set<std::uint32_t> spoilt_items_;
};

}  // namespace shaderpack
