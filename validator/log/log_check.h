#pragma once

#include "validator/log/player_log.h"
#include "validator/pack_check.h"

namespace shaderpack {

/// Checks a pack as the log's player had it, where the request does not choose otherwise. Each of
/// the log's errors is tied to a finding, and those come first. One that no rule explains, under
/// any settings that the player may have had, is a `driver-error` at the author's line.
Report check_with_log(const PackFiles& files, Request request, const PlayerLog& log,
                      const CheckHooks& hooks = {});

}  // namespace shaderpack
