#pragma once

#include <string>
#include <string_view>

#include "validator/finding.h"

/// Text for the formats that other programs display.
namespace shaderpack {

/// A finding without its place: the message, then a line each for what triggers it, the programs
/// and the help. Those line breaks are its only control characters.
std::string finding_in_words(const Finding& finding);

}  // namespace shaderpack
