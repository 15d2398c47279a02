#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/backend/statement_filter.h"
#include "compiler/backend/whole_compile.h"

namespace shaderpack {

/// A small shader made of chosen declarations of a stage and the signatures of what they need.
class Excerpt {
public:
    explicit Excerpt(const StageTree& tree) : tree_(tree) {}

    /// `check_clashes` also brings in, whole, the earlier declarations of the same names.
    void add(std::uint32_t item, bool check_clashes) { chosen_[item] = {check_clashes, {}}; }
    void add(std::uint32_t item, bool check_clashes, FilteredFunction function) {
        chosen_[item] = {check_clashes, std::move(function)};
    }

    bool empty() const { return chosen_.empty(); }
    std::string print() const;
    /// The same without its header, for `compile_part`.
    std::vector<PlacedToken> tokens() const;

private:
    struct Choice {
        bool check_clashes;
        FilteredFunction filtered;  ///< Has no tokens if all of the declaration is wanted.
    };

    struct Part {
        std::uint32_t item;
        bool is_whole;  ///< Otherwise only its signature is wanted.
        const FilteredFunction* filtered;
    };

    std::vector<Part> parts() const;
    /// Calls `visit(symbol, site)` for each token in order.
    template <typename Visit>
    void for_each_token(Visit visit) const;

    const StageTree& tree_;
    std::map<std::uint32_t, Choice> chosen_;
};

}  // namespace shaderpack
