#pragma once

#include "validator/findings.h"

namespace shaderpack {

/// The finding for a fault: its simplest trigger as `when` and as a command, and all that it shows
/// in.
Finding describe_fault(const Fault& fault);

}  // namespace shaderpack
