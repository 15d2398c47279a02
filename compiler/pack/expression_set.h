#pragma once

#include <span>

#include "compiler/pack/environment.h"
#include "compiler/pack/expression.h"

namespace shaderpack {

/// One `uniform.<type>.<name>` or `variable.<type>.<name>` entry.
struct ExpressionSource {
    std::string name;
    UniformType type = UniformType::Float;
    std::string text;
};

/// A pack's custom uniforms and variables, resolved against each other and the built-in uniforms.
struct ExpressionSet {
    struct Entry {
        std::size_t source;  ///< Index into the sources.
        Expression expression;
    };
    struct Fault {
        std::size_t source;
        ExpressionError error;
    };

    std::vector<Entry> entries;  ///< Those that work, each after the ones it reads.
    std::vector<Fault> faults;   ///< One for each entry that Iris drops.
};

/// Of two sources with one name the first is used, as in Iris.
ExpressionSet resolve_expressions(std::span<const ExpressionSource> sources,
                                  const Environment& environment);

}  // namespace shaderpack
