#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/pack_arguments.h"
#include "validator/cache/cache_entry.h"

namespace shaderpack {

Hash hash_of_lists(std::initializer_list<std::vector<std::string>> lists);

/// Where this build keeps one kind of result for the pack, targets and selection of `arguments`.
/// Empty if no cache is to be used.
std::optional<CacheEntry> cache_entry(const PackArguments& arguments, const Console& console,
                                      Hash kind);

}  // namespace shaderpack
