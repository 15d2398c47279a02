#pragma once

#include "cli/pack_arguments.h"

namespace shaderpack {

/// Where the programs' outcomes for these arguments are kept; empty if no cache is to be used.
std::optional<CacheEntry> program_cache_entry(const PackArguments& arguments,
                                              const Console& console);

/// As `LoadedPack::check`, but an unchanged pack is not even loaded.
Report cached_check(const PackArguments& arguments, const Console& console, ProgramCheck further);

}  // namespace shaderpack
