#pragma once

#include "validator/request.h"

namespace shaderpack {

/// Has the request's first target that can be drawn played through the game's states, and adds what
/// that shows to the report.
void add_drawn_findings(std::span<const Plan* const> plans, const Request& request,
                        const CheckHooks& hooks, Report& report);

}  // namespace shaderpack
