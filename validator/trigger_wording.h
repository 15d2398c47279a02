#pragma once

#include "validator/findings.h"

namespace shaderpack {

/// As one word of a POSIX shell, and of Windows's where one spelling suits both.
std::string shell_word(const std::string& word);

/// "shaderpack check PATH".
std::string check_command(const Pack& pack);

/// The mods, target and versions by which a pack's installation differs from the usual one.
Conditions installation_conditions(const Pack& pack);

/// The finding for a fault: its simplest trigger as `when` and as a command, and all that it shows
/// in.
Finding describe_fault(const Fault& fault);

}  // namespace shaderpack
