#pragma once

#include "renderer/debug/expression_watch.h"
#include "renderer/debug/pixel_history.h"
#include "renderer/scene/math.h"
#include "validator/report/json.h"

/// What `debug` prints.
namespace shaderpack {

/// A uniform that is the same in every pass is listed once, at the end.
std::string history_text(std::span<const PixelEvent> events, const vec3& shown);
Json history_json(std::span<const PixelEvent> events);

std::string watch_text(std::span<const WatchedInvocation> invocations, const WatchPoint& point);
Json watch_json(std::span<const WatchedInvocation> invocations, const WatchPoint& point);

/// JSON has no NaN or infinity, so those are the strings "nan", "inf" and "-inf".
Json numbers_json(std::span<const double> numbers);

}  // namespace shaderpack
