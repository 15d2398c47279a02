#pragma once

#include <functional>
#include <optional>

#include "compiler/spirv/memo.h"
#include "validator/cache/cache_entry.h"

namespace shaderpack {

/// Gives `work` a memo with the results that `entry` holds, and then keeps there those that it
/// used. With no entry the memo starts empty.
void with_kept_memo(const std::optional<CacheEntry>& entry, const std::function<void(Memo&)>& work);

}  // namespace shaderpack
