#pragma once

#include <span>
#include <string>

#include "validator/rules/catalogue.h"

namespace shaderpack {

/// One line for each rule.
std::string rule_list(std::span<const RuleInfo> rules);

/// A rule in full, for a terminal.
std::string rule_as_text(const RuleInfo& rule);

/// A rule in full, as a section of docs/rules.md.
std::string rule_as_markdown(const RuleInfo& rule);

/// The whole of docs/rules.md.
std::string rule_reference();

std::string rules_as_json(std::span<const RuleInfo> rules);

}  // namespace shaderpack
