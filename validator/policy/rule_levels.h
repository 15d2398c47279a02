#pragma once

#include <map>
#include <optional>
#include <string>

#include "compiler/findings/diagnostic.h"
#include "compiler/source/pack_files.h"

namespace shaderpack {

/// The level that a pack gives each rule; empty for one that is off.
using RuleLevels = std::map<Rule, std::optional<Severity>>;

/// Reads `[rules]` from shaderpack.toml. Throws `Failure` for an unknown rule or level.
RuleLevels read_rule_levels(const PackFiles& files);

}  // namespace shaderpack
