#pragma once

#include <cstdint>
#include <vector>

#include <tsl/robin_map.h>

#include "compiler/source/hash.h"

namespace shaderpack {

/// Boolean functions as reduced ordered binary decision diagrams (Bryant, 1986). Equal functions
/// have equal handles, so "never true" is a comparison.
class DecisionDiagrams {
public:
    using Function = std::uint32_t;
    static constexpr Function never = 0;
    static constexpr Function always = 1;

    /// Variables are tested in the order of their numbers.
    Function variable(std::uint32_t number) { return node(number, never, always); }

    Function choose(Function condition, Function then, Function otherwise);
    Function both(Function a, Function b) { return choose(a, b, never); }
    Function either(Function a, Function b) { return choose(a, always, b); }
    Function negated(Function a) { return choose(a, never, always); }
    Function without(Function a, Function b) { return choose(b, never, a); }

    /// The fewest variables that make a function true when only they are. It must not be `never`.
    std::vector<std::uint32_t> cheapest_solution(Function function) const;

    std::size_t size() const { return nodes_.size() + chosen_.size(); }

private:
    struct Node {
        std::uint32_t variable;
        Function low;
        Function high;
        std::uint32_t cost;  ///< The size of its cheapest solution.
    };
    static constexpr std::uint32_t far = UINT32_MAX / 2;

    Function node(std::uint32_t number, Function low, Function high);

    std::vector<Node> nodes_ = {{far, never, never, far}, {far, always, always, 0}};
    tsl::robin_map<Hash, Function> by_content_;
    tsl::robin_map<Hash, Function> chosen_;
};

}  // namespace shaderpack
