#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/backend/statement_filter.h"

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
    /// Its tokens in order, with the chosen functions uncut, for `compile_part`.
    std::vector<Site> sites() const;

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

    std::vector<Part> parts(bool cuts_functions) const;

    const StageTree& tree_;
    std::map<std::uint32_t, Choice> chosen_;
};

}  // namespace shaderpack
