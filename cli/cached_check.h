#pragma once

#include "cli/pack_arguments.h"
#include "validator/check.h"

namespace shaderpack {

/// As `LoadedPack::check`, but an unchanged pack is not even loaded.
Report cached_check(const PackArguments& arguments, const Console& console, ProgramCheck further);

}  // namespace shaderpack
