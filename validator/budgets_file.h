#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/cost/frame_cost.h"

namespace shaderpack {

struct Limit {
    double most;
    Place place;  ///< In shaderpack.toml, as below.
};

/// A function that must be absent, or present.
struct FunctionBudget {
    std::string name;
    Place place;
    std::vector<std::string> assignments;  ///< `NAME=VALUE`, applied over the profile.
};

/// What one profile may cost, in each dimension.
struct Budget {
    Resolution screen;
    std::optional<Limit> estimate_ms;
    std::optional<Limit> memory_mib;
    std::optional<Limit> shadow_texels;
    std::optional<Limit> samplers;  ///< In one pass, like `fetches`.
    std::optional<Limit> fetches;
    std::vector<FunctionBudget> compiled_out;
    std::vector<FunctionBudget> compiled_in;
};

/// By profile, with "default" for the defaults: `[budgets]`, and `[budgets.<profile>]` over it.
/// Empty if the pack has none. Throws `Failure` if they are malformed.
std::map<std::string, Budget> read_budgets(const Pack& pack);

}  // namespace shaderpack
