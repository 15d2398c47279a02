#pragma once

#include <string>

#include "compiler/cost/cost_diff.h"
#include "validator/report/json.h"

namespace shaderpack {

std::string cost_as_text(const PackCost& cost);
std::string cost_as_text(const CostDiff& diff);

Json work_json(const Work& work);
std::string cost_as_json(const PackCost& cost);
std::string cost_as_json(const CostDiff& diff);

/// One page that needs no other file and runs no script.
std::string cost_as_html(const PackCost& cost);
std::string cost_as_html(const CostDiff& diff);

}  // namespace shaderpack
